import { readFileSync } from "node:fs";
import { z } from "zod";
import { tabulate } from "@/lib/graph/tabulate";
import type { CaseTable } from "@/lib/graph/types";
import { builtInVocabulary } from "@/lib/report/labeller/vocabulary";

const wardSchema = z.array(
  z.object({ signs: z.record(z.string(), z.number()), known: z.record(z.string(), z.boolean()) }),
);

export type WardCase = z.infer<typeof wardSchema>[number];

/** Hospital films that no network was trained on. They have no reports, and only some findings are known of each. */
export const readWardCases = (signsFile: string): WardCase[] =>
  z.object({ ward: wardSchema }).parse(JSON.parse(readFileSync(signsFile, "utf8"))).ward;

/** Fitted on outpatients alone, the graph would turn the clearest pneumothorax into a long shot. */
export function withWardCases({ rows, columns }: CaseTable, cases: WardCase[]): CaseTable {
  const concepts = builtInVocabulary.concepts.filter(({ id }) => id in columns);
  const films = cases.map(({ signs }) => ({ signs, asserted: [], indicated: null }));
  // The other signs were never labelled on such films, and discovery would take them for marks of the hospital.
  const labelled = concepts.filter(({ signOf = "" }) => cases.some(({ known }) => signOf in known));
  // Their labels do not tell a finding from its kinds, as consolidation from other opacities.
  const isKind = (id: string): boolean => !!builtInVocabulary.get(id)!.isA;
  const signs = tabulate(labelled, films).columns;
  const below = (id: string): ArrayLike<number> =>
    signs[id] ?? cases.map(({ known }) => (isKind(id) ? NaN : Number(known[id] ?? NaN)));
  const joined = concepts.map(({ id }) => [id, Float32Array.of(...columns[id]!, ...Array.from(below(id)))] as const);
  return { rows: rows + cases.length, columns: Object.fromEntries(joined) };
}
