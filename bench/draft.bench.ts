// The built-in draft with its check, an answer and the differential, on the reference films under the starter graph.
import { buildModel } from "@/lib/causal/build-model";
import { infer } from "@/lib/causal/infer";
import { composeDraft } from "@/lib/generation/compose-draft";
import { rankDiagnoses, weighDiagnosis } from "@/lib/generation/differential";
import { STYLE } from "@/lib/generation/house-style";
import { answerQuestion } from "@/lib/generation/questions/answer-question";
import type { FilmCase } from "@/lib/generation/types";
import { builtInVocabulary as vocabulary } from "@/lib/reports/vocabulary";
import { referenceTable } from "@/server/discovery/reference";
import { starterGraph } from "@/server/retrieval/first-run";
import { libraryReports } from "./harness/inputs";
import { time, type BenchOptions, type Row } from "./harness/timing";
import { referenceFilms } from "./harness/reference-films";

const WORK: Record<string, (filmCase: FilmCase) => unknown> = {
  "Built-in draft, with its check": composeDraft,
  "Answer a question": (filmCase) => answerQuestion(filmCase, "Are the lungs clear?"),
  "Differential, first three weighed": (filmCase) =>
    rankDiagnoses(filmCase)
      .slice(0, 3)
      .map((id) => weighDiagnosis(filmCase, id)),
};

export default async function* draftSuite({ data }: BenchOptions): AsyncGenerator<Row> {
  const model = buildModel(starterGraph, referenceTable);
  const library = libraryReports(data)
    .slice(0, STYLE.mostReports)
    .map((report) => ({ ...report, asserted: [], similarity: 0, teaching: false, filmKey: null }));
  /** Includes inference, as after a correction. */
  const caseOf = (turn: number): FilmCase => {
    const observation = { signs: referenceFilms[turn]! };
    const probabilities = infer(model, observation);
    // A new list each time, so that the house style is learned anew, as for a new film.
    return { vocabulary, model, observation, probabilities, evidence: [], candidates: [...library], regions: {} };
  };
  for (const [what, work] of Object.entries(WORK)) {
    yield { what, via: "code", ours: await time((turn) => work(caseOf(turn)), { repeats: 100 }) };
  }
}
