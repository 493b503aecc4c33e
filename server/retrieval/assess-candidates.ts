import type { FilmCase } from "@/lib/generation/types";
import { assess, type Assessment, observe } from "@/lib/retrieval/assess";
import type { ReadingQuery } from "@/lib/retrieval/query";
import type { Candidate } from "@/lib/retrieval/types";

export interface AssessedReading extends FilmCase, Assessment {
  graphVersion: number;
}

/** What the page works out for a film, worked out here by the same code. */
export function assessCandidates(
  site: Pick<AssessedReading, "vocabulary" | "model" | "graphVersion">,
  query: ReadingQuery,
  candidates: readonly Candidate[],
): AssessedReading {
  const observation = observe(query, site.vocabulary);
  const { regions, cardiothoracicRatio, settings } = query;
  return {
    ...assess(site.model, observation, candidates, settings),
    ...site,
    observation,
    candidates,
    regions,
    cardiothoracicRatio,
  };
}
