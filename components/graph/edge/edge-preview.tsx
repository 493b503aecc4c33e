import type { ReactNode } from "react";
import type { Namer } from "@/lib/causal/review/edge-ends";
import type { ModelEdge } from "@/lib/causal/review/edge-state";
import { checkEdge } from "@/lib/causal/structure";
import { shownId } from "@/lib/masking/shown-id";
import { mean } from "@/lib/metrics/ranking";
import type { EvidenceChange } from "@/lib/retrieval/held-out";
import { usePreview } from "../analysis/use-analysis";
import type { Review } from "../use-review";

const CASES_SHOWN = 10;
/** A smaller change in a case's nDCG is a reshuffle of like reports. */
const NOTICEABLE = 0.005;

const signed = (change: number): string => `${change < 0 ? "−" : "+"}${Math.abs(change).toFixed(2)}`;

/** The held-out cases whose evidence would change if the edge were switched on or off. */
export function EdgePreview({
  review: { live, name },
  edge,
}: {
  review: Pick<Review, "live" | "name">;
  edge: ModelEdge;
}): ReactNode {
  const violation = edge.active ? undefined : checkEdge(live.model, edge);
  if (violation) return <p>{violation.message}</p>;
  return (
    <>
      <Changes live={live} name={name} edge={edge} />
      {!edge.active && edge.status === "proposed" && (
        <p className="text-faint">
          It is not in use now. Pruning keeps it out at any τ, and marks down reports that have no other support.
        </p>
      )}
    </>
  );
}

function Changes({ live, name, edge }: Pick<Review, "live" | "name"> & { edge: ModelEdge }): ReactNode {
  const { data, error } = usePreview(live, edge, edge.active ? "pruned" : "accepted");
  if (!data) return <p className="text-faint">{error?.message ?? "Ranking the held-out cases…"}</p>;
  const { cases, changed } = data;
  if (changed.length === 0) return <p>No change to the evidence of any of the {cases} held-out cases.</p>;
  const better = changed.filter(({ qualityChange }) => qualityChange > NOTICEABLE).length;
  const worse = changed.filter(({ qualityChange }) => qualityChange < -NOTICEABLE).length;
  return (
    <details>
      <summary>
        Evidence changes for {changed.length} of {cases} held-out cases: {better} better, {worse} worse; their mean
        quality {signed(mean(changed.map(({ qualityChange }) => qualityChange)))}.
      </summary>
      <ul className="mt-1.5 space-y-1.5">
        {changed.slice(0, CASES_SHOWN).map((change) => (
          <Case key={change.row} change={change} id={live.reportIds?.[change.row]} name={name} />
        ))}
        {changed.length > CASES_SHOWN && (
          <li className="text-faint">And {changed.length - CASES_SHOWN} that change less.</li>
        )}
      </ul>
    </details>
  );
}

function Case({ change, id, name }: { change: EvidenceChange; id?: string | null; name: Namer }): ReactNode {
  const { row, asserted, replaced, lost, gained, qualityChange } = change;
  const list = (ids: readonly string[]): string => ids.map(name).join(", ");
  return (
    <li>
      <p>
        {id ? shownId(id) : `Reference case ${row + 1}`}: {list(asserted) || "normal"}
      </p>
      <p className="text-faint">
        {replaced} {replaced === 1 ? "report" : "reports"} replaced
        {lost.length > 0 && `; loses ${list(lost)}`}
        {gained.length > 0 && `; gains ${list(gained)}`}; quality {signed(qualityChange)}
      </p>
    </li>
  );
}
