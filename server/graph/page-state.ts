import { randomUUID } from "node:crypto";
import { packTable, type PackedTable } from "@/lib/causal/packed-table";
import type { DecisionRecord, ReviewedGraph } from "@/lib/causal/review/types";
import type { Step } from "@/lib/causal/review/undo";
import type { CaseTable } from "@/lib/causal/types";
import type { Context } from "@/server/context";
import { caseTable } from "@/server/discovery/case-table";
import { ownSteps, readHistory, recordOf, type History } from "./history";
import type { Recorded } from "./record-change";

export interface GraphState {
  version: number;
  graph: ReviewedGraph;
  who: string;
  last: DecisionRecord;
  undo?: Step;
  redo?: Step;
}

export function graphState(context: Context, { version, graph, changes }: History): GraphState {
  return { version, graph, who: context.user.name, last: recordOf(changes.at(-1)!), ...ownSteps(context, changes) };
}

export type ChangedState = GraphState & { outcome: string };

export async function stateAfter(context: Context, change: Promise<Recorded>): Promise<ChangedState> {
  const { history, outcome } = await change;
  return { ...graphState(context, history), outcome };
}

const tableIds = new WeakMap<CaseTable, string>();

function tableId(table: CaseTable): string {
  if (!tableIds.has(table)) tableIds.set(table, randomUUID());
  return tableIds.get(table)!;
}

/** What a page polls to learn that its graph or its table is out of date. */
export async function graphHead(context: Context): Promise<{ version: number; tableId: string }> {
  return { version: (await readHistory(context)).version, tableId: tableId(await caseTable(context)) };
}

export async function packedCases(
  context: Context,
): Promise<{ id: string; packed: PackedTable; reportIds: (string | null)[] }> {
  const table = await caseTable(context);
  return { id: tableId(table), packed: packTable(table), reportIds: table.reportIds };
}
