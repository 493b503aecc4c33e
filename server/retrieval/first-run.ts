import { reviewedModel } from "@/lib/causal/review/reviewed-model";
import { DEFAULT_TAU } from "@/lib/causal/tau";
import { teachingReports } from "@/lib/reports/teaching";
import { builtInVocabulary as vocabulary } from "@/lib/reports/vocabulary";
import { catalogue, drawPool } from "@/lib/retrieval/pool";
import type { ReadingQuery } from "@/lib/retrieval/query";
import { referenceTable } from "@/server/discovery/reference";
import { starterEdges } from "@/server/discovery/starter";
import { indexReports } from "@/server/library/index-reports";
import { assessCandidates } from "./assess-candidates";
import { summariseReading, type ReadingSummary } from "./summarise-reading";

export const starterGraph = { nodes: [...vocabulary.concepts], edges: starterEdges, tau: DEFAULT_TAU };

const cosine = (a: number[], b: number[]): number =>
  a.reduce((sum, value, i) => sum + value * b[i]!, 0) / Math.hypot(...a) / Math.hypot(...b);

/** Reads films as a new store would, with the starter graph and the teaching library, without creating one. */
export async function firstRunReader(): Promise<(query: ReadingQuery) => ReadingSummary> {
  const site = { vocabulary, model: reviewedModel(starterGraph, referenceTable), graphVersion: 1 };
  const byId = teachingReports.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const library = await indexReports(byId, vocabulary);
  const shelf = catalogue(library);

  return (query) => {
    const nearest = library
      .filter(({ id }) => !query.own.includes(id))
      .map((report) => ({
        ...report,
        teaching: true,
        filmKey: null,
        similarity: cosine(report.embedding, query.embedding),
      }))
      .sort((a, b) => b.similarity - a.similarity);
    const ids = nearest.map(({ id }) => id);
    const pool = new Set(drawPool(shelf, ids, vocabulary.concepts, query.signs));
    const candidates = nearest.filter(({ id }) => pool.has(id));
    return summariseReading(assessCandidates(site, query, candidates));
  };
}
