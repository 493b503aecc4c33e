import { formatProbability } from "@/lib/format-probability";
import { correctSpelling } from "@/lib/reports/spelling";
import { checkDraft } from "../check-draft";
import { BUILT_IN_GENERATOR } from "../compose-draft";
import { rankDiagnoses } from "../differential";
import { groundOf } from "../grounds";
import { isStated, ownSign, stanceOn } from "../stance";
import { statedConcepts } from "../stated-concepts";
import type { Answer, FilmCase } from "../types";
import { listOf, nameOf } from "../wording";
import { conceptsIn } from "./clauses";
import { explainSeverity, explainWhere, explainWhy } from "./explain";
import { parseQuestion, type Question } from "./parse-question";
import { OUTSIDE_VOCABULARY, statementWithOdds, type Reply } from "./reply";
import { answerWhatIf } from "./what-if";
import { answerIfAbsent, answerYesNo } from "./yes-no";

const MOST_CONCEPTS = 3;
const EXPLAINERS = { where: explainWhere, severity: explainSeverity, why: explainWhy, open: (): string[] => [] };
const YES_NO_FORM = /(^|, ?)(would|will|is|are|does|do|could|can)\b/i;

/** Answers by the same decision rule as the draft, and in the draft's own sentences. */
export function answerQuestion(filmCase: FilmCase, asked: string): Answer {
  const { text, corrections } = correctSpelling(asked, filmCase.vocabulary);
  const { sentences, concepts, probability } = reply(filmCase, text);
  const takenAs = corrections.map(([typed, meant]) => `"${typed}" was read as "${meant}".`);
  const grounds = concepts.map((id) => groundOf(filmCase, id));
  const deciding = grounds.find(({ stance }) => stance !== "unknown");
  const evidence = filmCase.evidence.map(({ report: { id }, score, causal, similarity }) => ({
    id,
    score,
    causal,
    similarity,
    agrees: deciding?.reports.includes(id),
  }));
  return {
    answer: [...sentences, ...takenAs].join(" "),
    generator: BUILT_IN_GENERATOR,
    probability,
    evidence,
    grounds,
    flags: [],
  };
}

function reply(filmCase: FilmCase, asked: string): Reply {
  const question = parseQuestion(filmCase, asked);
  const { kind, clauses, beyond } = question;
  if (beyond) {
    // What is not there is not new either.
    const plain = beyond.needsPresence && kind === "yes-no" && answerIfAbsent(filmCase, clauses);
    if (plain) return plain;
    const concepts = subjectsOf(filmCase, question);
    return { sentences: [beyond.reason, ...concepts.map((id) => statementWithOdds(filmCase, id))], concepts };
  }
  if (kind === "what-if") return answerWhatIf(filmCase, question, YES_NO_FORM.test(asked.trim()));
  if (kind === "diagnosis") return listDiagnoses(filmCase);
  if (clauses.length === 0) return OUTSIDE_VOCABULARY;
  if (kind === "yes-no") return answerYesNo(filmCase, clauses);

  const concepts = subjectsOf(filmCase, question);
  if (concepts.length === 0) return answerYesNo(filmCase, clauses);
  return {
    sentences: concepts.flatMap((id) => [statementWithOdds(filmCase, id), ...EXPLAINERS[kind](filmCase, id)]),
    concepts,
    probability: stanceOn(filmCase, concepts[0]!) === "unknown" ? undefined : filmCase.probabilities[concepts[0]!],
  };
}

/** Of an organ's concepts, those worth a sentence: the stated ones, or else the likeliest that have a sign. */
function subjectsOf(filmCase: FilmCase, { clauses }: Question): string[] {
  const ids = conceptsIn(clauses);
  const byProbability = (a: string, b: string): number => filmCase.probabilities[b]! - filmCase.probabilities[a]!;
  if (!clauses.some(({ wholesale }) => wholesale)) return ids.slice(0, MOST_CONCEPTS);
  const stated = statedConcepts(filmCase, "finding").filter((id) =>
    [id, ...filmCase.vocabulary.ancestors(id)].some((above) => ids.includes(above)),
  );
  return stated.length > 0
    ? stated
    : ids
        .filter((id) => ownSign(filmCase, id))
        .sort(byProbability)
        .slice(0, MOST_CONCEPTS);
}

function listDiagnoses(filmCase: FilmCase): Reply {
  const concepts = rankDiagnoses(filmCase).slice(0, MOST_CONCEPTS);
  if (concepts.length === 0)
    return { sentences: ["The current graph leads from the film to none of the diagnoses."], concepts };
  const ranked = concepts.map(
    (id) => `${nameOf(filmCase.vocabulary, id)} (${formatProbability(filmCase.probabilities[id]!)})`,
  );
  const isAnyStated = concepts.some((id) => isStated(stanceOn(filmCase, id)));
  const opening = isAnyStated ? "In order of probability:" : "Every diagnosis is unlikely. The least unlikely are";
  return {
    sentences: [`${opening} ${listOf(ranked, "and")}.`],
    concepts,
    probability: filmCase.probabilities[concepts[0]!],
  };
}

const openingOf = (answer: string): string | undefined => /^\W*(yes|no)\b/i.exec(answer)?.[1]?.toLowerCase();

/** Holds a language model's answer against the film: each of its claims, and its yes or no. */
export function checkAnswer(filmCase: FilmCase, asked: string, answer: string, generator: string): Answer {
  const own = answerQuestion(filmCase, asked);
  // To the labeller, the "No," of "No, there is an effusion" would deny what follows.
  const statements = answer.replace(/^\W*(yes|no) ?[,.:;]/i, "");
  const { findings } = checkDraft(filmCase, { findings: statements, impression: "" }, generator).sentences;
  const [said, expected] = [openingOf(answer), openingOf(own.answer)];
  const disagreement = said && said !== expected ? [`The film and the graph answer otherwise: "${own.answer}"`] : [];
  const grounds = [...own.grounds, ...findings.flatMap(({ claims }) => claims.map(({ ground }) => ground))];
  return {
    answer,
    generator,
    probability: own.probability,
    evidence: disagreement.length > 0 ? own.evidence.map((report) => ({ ...report, agrees: undefined })) : own.evidence,
    grounds: [...new Map(grounds.map((ground) => [ground.concept, ground])).values()],
    flags: [...new Set([...disagreement, ...findings.flatMap(({ flags }) => flags)])],
  };
}
