import { useMemo } from "react";
import { useCausalModel } from "@/components/graph/use-causal-model";
import type { FilmCase } from "@/lib/generation/types";
import { assess, observe } from "@/lib/retrieval/assess";
import type { ReadingQuery } from "@/lib/retrieval/query";
import type { Ranking } from "@/lib/retrieval/types";
import { mainFilm, type Study } from "@/lib/studies/study";
import type { ScoredFilm } from "@/lib/vision/types";
import { useCandidates } from "./use-candidates";
import { useVocabulary } from "./use-vocabulary";

export interface Assessment {
  query: ReadingQuery;
  filmCase: FilmCase;
  ranking: Ranking;
}

/** Asks the server once a film, for candidates. Whatever the reader then changes is re-ranked here. */
export function useAssessment(
  study: Study,
  reading: ScoredFilm,
): { assessment?: Assessment; error?: string; retry(): void } {
  const { model, tableId, error: graphError } = useCausalModel();
  const vocabulary = useVocabulary();
  const { filmQuery, candidates } = useCandidates(study, reading, tableId);

  const { indication, seen, supposed, settings, calipers } = study.work;
  const cardiothoracicRatio = (calipers[mainFilm(study).key] ?? reading.anatomy)?.cardiothoracicRatio;
  const signs = reading.signs;
  const observation = useMemo(
    () => observe({ signs, indication, seen, supposed }, vocabulary),
    [signs, indication, seen, supposed, vocabulary],
  );
  const assessment = useMemo((): Assessment | undefined => {
    if (!model || !candidates.data) return undefined;
    const { regions } = reading;
    const query = { ...filmQuery, regions, cardiothoracicRatio, indication, seen, supposed, settings };
    const ranking = assess(model, observation, candidates.data, settings);
    const { probabilities, evidence } = ranking;
    return {
      query,
      ranking,
      filmCase: {
        vocabulary,
        model,
        observation,
        probabilities,
        evidence,
        candidates: candidates.data,
        regions,
        cardiothoracicRatio,
      },
    };
  }, [
    filmQuery,
    reading,
    model,
    observation,
    vocabulary,
    candidates.data,
    cardiothoracicRatio,
    indication,
    seen,
    supposed,
    settings,
  ]);

  return { assessment, error: (candidates.error ?? graphError)?.message, retry: () => void candidates.refetch() };
}
