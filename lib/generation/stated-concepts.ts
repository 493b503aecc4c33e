import { isStated, ownSign, stanceOn } from "./stance";
import type { FilmCase, Stance } from "./types";

/** The context that is seen on a film, as against told in a history. */
const VISIBLE_CONTEXT = ["device", "sternotomy"];

/** The stated concepts of a kind, less those that an equally sure, narrower one implies. Most urgent first. */
export function statedConcepts(filmCase: FilmCase, kind: "finding" | "diagnosis"): string[] {
  const { vocabulary, probabilities } = filmCase;
  const isVisible = (id: string): boolean =>
    [id, ...vocabulary.ancestors(id)].some((above) => VISIBLE_CONTEXT.includes(above));
  const stated = vocabulary.concepts
    .filter((concept) => concept.kind === kind || (kind === "finding" && isVisible(concept.id)))
    .filter(({ id }) => isStated(stanceOn(filmCase, id)));
  const isImplied = (id: string): boolean =>
    stated.some((child) => child.isA === id && stanceOn(filmCase, child.id) === stanceOn(filmCase, id));
  return stated
    .filter(({ id }) => !isImplied(id))
    .sort((a, b) => (b.urgency ?? 0) - (a.urgency ?? 0) || probabilities[b.id]! - probabilities[a.id]!)
    .map(({ id }) => id);
}

/** True where the film has a sign for some of the concepts, and speaks against them all. */
export function areRuledOut(filmCase: FilmCase, concepts: string[], ...allowed: Stance[]): boolean {
  const judged = concepts.filter((id) => ownSign(filmCase, id) || stanceOn(filmCase, id) !== "unknown");
  return judged.length > 0 && judged.every((id) => allowed.includes(stanceOn(filmCase, id)));
}
