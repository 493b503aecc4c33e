import { columnOf, predictorOf } from "@/lib/causal/fitting/cases";
import { fitEquation } from "@/lib/causal/fitting/fit-equation";
import type { EdgeStatistics, Verdict } from "@/lib/causal/statistics/types";
import { applyTau } from "@/lib/causal/tau";
import type { CaseTable, Equation, Graph } from "@/lib/causal/types";
import { conceptsById, gateOf, sigmoid } from "@/lib/causal/variables";
import type { ModelEdge } from "./edge-state";

const MOST_CASES = 500;

/** A rough chance that a review switches the edge on or off, by what the statistics suggest. */
const DOUBT: Record<"active" | "inactive", Record<Verdict["suggestion"], number>> = {
  active: { prune: 1, none: 0.7, accept: 0.1 },
  inactive: { accept: 0.5, none: 0.1, prune: 0.02 },
};

/**
 * How much each edge's review matters, in the graph's order: its swing, times its target's clinical urgency, times
 * the chance that the review switches it.
 */
export function stakesOf(graph: Graph, swings: readonly number[], statistics: readonly EdgeStatistics[]): number[] {
  const concepts = conceptsById(graph.nodes);
  return applyTau(graph).edges.map(({ from, to, active }, index) => {
    // The film's own reading of a finding is hardly ever pruned, however few cases there are to test it on.
    const suggestion = concepts.get(from)!.signOf === to ? "accept" : statistics[index]!.verdict.suggestion;
    return swings[index]! * (1 + (concepts.get(to)!.urgency ?? 0)) * DOUBT[active ? "active" : "inactive"][suggestion];
  });
}

/** How far switching each edge on or off moves its target's probability over the cases. */
export function swingsOf(graph: Graph, table: CaseTable): number[] {
  const concepts = conceptsById(graph.nodes);
  const { edges } = applyTau(graph);
  const active = edges.filter((edge) => edge.active);
  const stride = Math.ceil(table.rows / MOST_CASES);

  /** Fitting only the target's own family keeps this linear in the number of edges. */
  function fit(target: string, incoming: ModelEdge[], near?: Equation): { equation: Equation; chances: Float64Array } {
    const [child, parents] = [concepts.get(target)!, incoming.map(({ from }) => concepts.get(from)!)];
    const gate = gateOf(child, concepts);
    const equation = fitEquation(table, child, gate, parents, near);
    const logits = new Float64Array(Math.floor(table.rows / stride) || 0).fill(equation.intercept);
    for (const parent of parents) {
      const [values, weight] = [predictorOf(table, parent)?.values, equation.weights[parent.id]!];
      if (values) for (let step = 0; step < logits.length; step++) logits[step]! += weight * values[step * stride]!;
    }
    const open = gate === undefined ? undefined : (columnOf(table, gate) ?? new Float32Array());
    return { equation, chances: logits.map((logit, step) => (!open || open[step * stride] ? sigmoid(logit) : 0)) };
  }

  const standing = new Map<string, ReturnType<typeof fit>>();
  return edges.map((edge) => {
    const incoming = active.filter(({ to }) => to === edge.to);
    if (!standing.has(edge.to)) standing.set(edge.to, fit(edge.to, incoming));
    const { equation, chances } = standing.get(edge.to)!;
    const switched = fit(edge.to, edge.active ? incoming.filter((one) => one !== edge) : [...incoming, edge], equation);
    return movement(chances, switched.chances);
  });
}

/** Between the absolute and the relative change, so that neither common findings nor rare diagnoses fill the queue. */
function movement(before: Float64Array, after: Float64Array): number {
  const moved = before.reduce((sum, p, row) => sum + Math.abs(p - after[row]!), 0);
  return moved && moved / Math.sqrt(before.length * before.reduce((sum, p, row) => sum + p + after[row]!, 0));
}
