import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { indexEdges } from "@/lib/causal/review/edge-ends";
import { stakesOf } from "@/lib/causal/review/stakes";
import type { EdgeStatistics } from "@/lib/causal/statistics/types";
import { edgeKey } from "@/lib/causal/structure";
import { rankProposals } from "@/lib/causal/tau";
import type { Edge, EdgeStatus } from "@/lib/causal/types";
import type { HeldOutQuality } from "@/lib/retrieval/held-out";
import type { ShownGraph } from "../shown-graph";
import { askAnalyst, askSecondAnalyst } from "./ask-analyst";
import type { Analyst } from "./graph-analyst.bundle";

const WORKED_OUT = { staleTime: "static", gcTime: 20_000, structuralSharing: false } as const;
/** Lets a quick run of keys pass before the slower figures are started. */
const SETTLE_MS = { preview: 60, curve: 1500 };
const TAU_STEPS = 10;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A query key for objects that are too large to hash, and that are replaced whenever they change. */
function serialOf(object: object): number {
  if (!serials.has(object)) serials.set(object, ++lastSerial);
  return serials.get(object)!;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export function useStatistics({ graph, table }: ShownGraph): UseQueryResult<Map<string, EdgeStatistics>> {
  return useQuery({
    ...WORKED_OUT,
    queryKey: ["edge-statistics", serialOf(table), serialOf(graph.edges)],
    queryFn: async ({ signal }) => indexEdges(await askAnalyst(table, signal, (analyst) => analyst.statistics(graph))),
    placeholderData: keepPreviousData,
  });
}

/** Worked out anew for other proposals or another τ, but not for a decision, so the queue never shuffles underfoot. */
export function useStakes(
  { graph, table }: ShownGraph,
  storedTau: number,
  enabled: boolean,
): UseQueryResult<Map<string, number>> {
  const proposals = useMemo(
    () =>
      rankProposals(graph.edges, 0)
        .ranked.map(({ support }) => support)
        .join(),
    [graph.edges],
  );
  return useQuery({
    ...WORKED_OUT,
    enabled,
    queryKey: ["edge-stakes", serialOf(table), proposals, storedTau],
    queryFn: async ({ signal }) => {
      const stored = { ...graph, tau: storedTau };
      const [swings, statistics] = await Promise.all([
        askSecondAnalyst(table, signal, (analyst) => analyst.swings(stored)),
        askAnalyst(table, signal, (analyst) => analyst.statistics(stored)),
      ]);
      const stakes = stakesOf(stored, swings, statistics);
      return new Map(graph.edges.map((edge, index) => [edgeKey(edge), stakes[index]!]));
    },
    placeholderData: keepPreviousData,
  });
}

export function usePreview(
  { graph, table }: ShownGraph,
  edge: Edge,
  status: EdgeStatus,
): UseQueryResult<ReturnType<Analyst["preview"]>> {
  return useQuery({
    ...WORKED_OUT,
    queryKey: ["edge-preview", serialOf(table), serialOf(graph), edgeKey(edge), status],
    queryFn: async ({ signal }) => {
      await pause(SETTLE_MS.preview);
      return askAnalyst(table, signal, (analyst) => analyst.preview(graph, { ...edge, status }));
    },
  });
}

export type QualityCurve = (HeldOutQuality & { tau: number })[];

export function useQualityCurve({ graph, table }: ShownGraph): UseQueryResult<QualityCurve> {
  return useQuery({
    ...WORKED_OUT,
    queryKey: ["quality-curve", serialOf(table), serialOf(graph.edges)],
    queryFn: async ({ signal }) => {
      await pause(SETTLE_MS.curve);
      const curve: QualityCurve = [];
      // A point at a time, so that a preview never waits for more than one.
      for (let step = 0; step <= TAU_STEPS; step++) {
        const tau = step / TAU_STEPS;
        curve.push({ tau, ...(await askAnalyst(table, signal, (analyst) => analyst.quality({ ...graph, tau }))) });
      }
      return curve;
    },
    placeholderData: keepPreviousData,
  });
}
