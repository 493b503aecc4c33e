import type { Concept } from "@/lib/reports/types";
import { shownConcepts, stakesOf } from "./decision-points";

/** What a report asserts. Many reports share one. */
export type Profile = readonly string[];

/** The log odds charged for a variable that no sign shows. */
const UNSHOWN = -0.5;

/** What asserting each variable adds to a profile's agreement with the film's signs. */
export function profileWeights(concepts: readonly Concept[], signs: Record<string, number>): (id: string) => number {
  const signFor = new Map(concepts.map(({ id, signOf }) => [signOf, signs[id]]));
  const { odds } = stakesOf(shownConcepts(concepts), (id) => signFor.get(id) ?? 0);
  return (id) => odds.get(id) ?? UNSHOWN;
}

/**
 * The profiles worth drawing reports from, best first: the `best` that agree most with the film's signs, then
 * `perVariable` for each variable, so that a rare finding, or one that the reader sets later, is in the pool.
 * The graph plays no part, so the pool stays valid through any change of τ or prune.
 */
export function chooseProfiles<Chosen extends Profile>(
  profiles: readonly Chosen[],
  concepts: readonly Concept[],
  signs: Record<string, number>,
  { best, perVariable }: { best: number; perVariable: number },
): Chosen[] {
  const weightOf = profileWeights(concepts, signs);
  const drawn = new Map<string, number>();
  return profiles
    .map((profile) => ({ profile, fit: profile.reduce((sum, id) => sum + weightOf(id), 0) }))
    .sort((a, b) => b.fit - a.fit)
    .filter(({ profile }, place) => {
      const wanted = place < best || profile.length === 0 || profile.some((id) => (drawn.get(id) ?? 0) < perVariable);
      if (wanted) for (const id of profile) drawn.set(id, (drawn.get(id) ?? 0) + 1);
      return wanted;
    })
    .map(({ profile }) => profile);
}
