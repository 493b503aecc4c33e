// The drafts' wording against the radiologists', beside a blind control. Usage: tsx bench/draft-wording.measure.ts OPEN_I SIGNS.json
import { textStatistics } from "@/lib/evaluation/wording-statistics";
import { composeDraft } from "@/lib/generation/compose-draft";
import type { FilmCase } from "@/lib/generation/types";
import { percentages, readFilmCases, type JudgedCase } from "./open-i-film-cases";

const { train, val, blind } = readFilmCases(process.argv[2], process.argv[3]);
const SYSTEMS: Record<string, (filmCase: FilmCase) => FilmCase> = {
  film: (filmCase) => filmCase,
  "film, no library": (filmCase) => ({ ...filmCase, candidates: [] }),
  blind: () => blind,
};

function score(cases: JudgedCase[], shown: (filmCase: FilmCase) => FilmCase): Record<string, number> {
  const studies = cases.map(({ study }) => ({
    ...study,
    films: [],
    labels: null,
    questions: [],
    reference: study.findings,
  }));
  const outcomes = cases.map(({ filmCase }) => ({ draft: composeDraft(shown(filmCase)) }));
  return percentages(textStatistics(studies, outcomes), studies.length);
}

const sets = { train, val, "normal reports": [...train, ...val].filter(({ study }) => study.gold.length === 0) };
console.table(
  Object.fromEntries(
    Object.entries(sets).flatMap(([set, cases]) =>
      Object.entries(SYSTEMS).map(([system, shown]) => [`${set}, ${system}`, score(cases, shown)]),
    ),
  ),
);
