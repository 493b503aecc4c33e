import type { Concept } from "@/lib/report/labeller/types";
import { isAcute, isIncidental } from "./gravity";
import { isStated } from "./stance";
import type { Entry, Place } from "./types";

/** An effusion or a consolidation can cover these. */
const EASILY_HIDDEN = ["nodule", "mass"];
/** A report that lists doubtful trifles hides what matters. */
const MOST_DOUBTFUL_TRIFLES = 1;

export type Held = [concept: Concept, entry: Entry];

/** Takes back what the film would say of one finding, but not beside the others. `held` is gravest first. */
export function reviseInCompany(held: Held[], placeOf: (id: string, entry: Entry) => Place): void {
  const isSick = held.some(([one, { stance }]) => one.kind === "finding" && isAcute(one) && isStated(stance));
  // An effusion is excluded by a sharp angle at the base, which an opacity there takes away.
  const isBaseObscured = held.some(
    ([{ id }, entry]) => id === "opacity" && isStated(entry.stance) && (placeOf(id, entry).zone ?? "lower") === "lower",
  );
  const hidden = [...(isSick ? EASILY_HIDDEN : []), ...(isBaseObscured ? ["effusion"] : [])];
  const hasGraverKind = (id: string): boolean =>
    held.some(([one, { stance }]) => one.isA === id && !isIncidental(one) && isStated(stance));
  const withdrawn = new Set<string>();
  let room = isSick ? 0 : MOST_DOUBTFUL_TRIFLES;

  for (const [concept, entry] of held.filter(([, { source }]) => source === "film")) {
    const { id, isA } = concept;
    if (entry.stance === "possible" && isIncidental(concept)) {
      if (isA ? withdrawn.has(isA) : !hasGraverKind(id) && room-- <= 0) withdrawn.add(id);
    }
    if (withdrawn.has(id)) entry.stance = "unknown";
    if (entry.stance === "absent" && hidden.some((one) => one === id || one === isA)) {
      entry.stance = entry.sign ? "to-check" : "unknown";
    }
  }
}
