import { formatProbability } from "@/lib/format-probability";
import { placeOf, severityOf } from "../grounds";
import { isIncidental, ownSign, stanceOn, THRESHOLDS } from "../stance";
import type { FilmCase } from "../types";
import { listOf, nameOf, nounOf } from "../wording";
import type { Clause, Subject } from "./clauses";
import { leanOn, type Lean } from "./lean";
import { statementWithOdds, type Reply } from "./reply";

const MOST_STATEMENTS = 4;

type Leaning = Subject & { lean: Lean };

interface Verdict extends Reply {
  /** Left out where it is neither yes nor no. */
  yes?: boolean;
  opening?: string;
}

/** Of several things asked about, the one whose lean comes first decides. */
const PRECEDENCE: Record<"any" | "all" | "organ", Lean[]> = {
  any: ["there", "unknown", "open", "short", "rare", "not-there"],
  all: ["not-there", "short", "rare", "unknown", "open", "there"],
  organ: ["there", "open", "short", "not-there", "unknown", "rare"],
};

export function answerYesNo(filmCase: FilmCase, clauses: Clause[]): Reply {
  const verdicts = clauses.map((clause) => judgeClause(filmCase, clause));
  const deciding =
    verdicts.find(({ yes }) => yes === false) ??
    verdicts.find(({ yes }) => yes === undefined) ??
    verdicts.toSorted((a, b) => (a.probability ?? 0) - (b.probability ?? 0))[0]!;
  const all = [deciding, ...verdicts];
  return {
    sentences: [...new Set([deciding.opening ?? [], ...all.map(({ sentences }) => sentences)].flat())],
    concepts: [...new Set(all.flatMap(({ concepts }) => concepts))],
    probability: deciding.probability,
  };
}

/** The plain "no" to a question about findings that the film speaks against; otherwise nothing. */
export function answerIfAbsent(filmCase: FilmCase, clauses: Clause[]): Reply | undefined {
  const isAbsent = ({ about, negative }: Clause): boolean =>
    !negative && about.every((subject) => !subject.byOrgan && leanOn(filmCase, subject) === "not-there");
  return clauses.length > 0 && clauses.every(isAbsent) ? answerYesNo(filmCase, clauses) : undefined;
}

function judgeClause(filmCase: FilmCase, { about, wholesale, unseen, needsAll, negative }: Clause): Verdict {
  const { vocabulary, probabilities } = filmCase;
  const order = PRECEDENCE[wholesale ? "organ" : needsAll ? "all" : "any"];
  const byProbability = (a: Subject, b: Subject): number =>
    (needsAll ? -1 : 1) * ((probabilities[b.concept] ?? 0) - (probabilities[a.concept] ?? 0));
  const all = about.map((subject): Leaning => ({ ...subject, lean: leanOn(filmCase, subject) }));
  // Calling an organ normal does not rule out what is incidental, so the answer denies that only for want of anything else.
  const isAside = ({ concept, byOrgan, lean }: Leaning): boolean =>
    !!byOrgan && lean === "not-there" && isIncidental(vocabulary.get(concept)!);
  const hasOthers = all.some((one) => one.lean === "not-there" && !isAside(one));
  const leanings = all
    .filter((one) => !(hasOthers && isAside(one)))
    .sort((a, b) => order.indexOf(a.lean) - order.indexOf(b.lean) || byProbability(a, b));
  const deciding = leanings[0]!;
  if (deciding.lean === "short" && doubtsAddUp(filmCase, leanings)) deciding.lean = "there";
  const { concept, lean } = deciding;

  // Of an organ's many concepts, only those that were named, that the draft names or that were looked for are told.
  const isTold = (one: Leaning): boolean =>
    !one.byOrgan ||
    ["there", "short"].includes(one.lean) ||
    (one.lean === lean && (lean !== "not-there" || !!ownSign(filmCase, one.concept)));
  const told = leanings.filter((one) => one === deciding || isTold(one)).slice(0, MOST_STATEMENTS);
  const broader = told
    .flatMap((one) => (one.lean === "unknown" ? vocabulary.ancestors(one.concept) : []))
    .filter((id) => leanOn(filmCase, { concept: id }) === "there");
  const concepts = [...told.map((one) => one.concept), ...broader];
  const sentences = [
    ...told.map((one) => tell(filmCase, one)),
    ...broader.map((id) => statementWithOdds(filmCase, id)),
  ];
  const passedOver = unseen.filter((id) => !concepts.includes(id)).map((id) => nounOf(vocabulary, id));
  if (passedOver.length > 0) sentences.push(`The image model does not look for ${listOf(passedOver, "or")}.`);
  if (lean === "unknown") return { sentences, concepts };

  // The probability is that of the concept anywhere, which says nothing of a side or size that the film denies.
  const isQualifiedAway = lean === "short" && stanceOn(filmCase, concept) !== "possible";
  const p = negative ? 1 - probabilities[concept]! : probabilities[concept]!;
  const probability = isQualifiedAway ? undefined : p;
  if (lean === "open") return { opening: "Uncertain.", sentences, concepts, probability };

  const doubts = lean === "there" ? unconfirmed(filmCase, deciding) : [];
  if (doubts.length > 0)
    sentences.push(`The film leaves the ${listOf(doubts, "and")} of the ${nameOf(vocabulary, concept)} unconfirmed.`);
  const yes = (lean === "there") !== negative;
  return { yes, opening: openingOf(filmCase, deciding, yes, doubts.length > 0), sentences, concepts, probability };
}

/** Several doubtful findings in an organ can make it likelier than not that one is real. */
function doubtsAddUp(filmCase: FilmCase, leanings: Leaning[]): boolean {
  const doubtful = leanings
    .filter(({ concept, byOrgan }) => byOrgan && stanceOn(filmCase, concept) === "possible")
    .filter(({ concept }) => !isIncidental(filmCase.vocabulary.get(concept)!));
  return doubtful.reduce((none, { concept }) => none * (1 - filmCase.probabilities[concept]!), 1) < THRESHOLDS.probable;
}

function openingOf(filmCase: FilmCase, { concept, lean }: Leaning, yes: boolean, hasDoubts: boolean): string {
  const stance = stanceOn(filmCase, concept);
  const hedged = (word: string): string => (yes ? `Yes, ${word}` : `No, ${word} not`);
  if (lean === "rare") return `${hedged("probably")}, going by the library alone.`;
  if (stance === "possible" && lean === "short") return `${hedged("probably")}, but with a doubt.`;
  if (stance === "possible" || hasDoubts) return `${hedged("possibly")}.`;
  const isSure = stance === (lean === "there" ? "present" : "absent");
  return isSure ? (yes ? "Yes." : "No.") : `${hedged("probably")}.`;
}

function tell(filmCase: FilmCase, { concept, lean }: Leaning): string {
  const { vocabulary, probabilities, evidence } = filmCase;
  const [noun, odds] = [nounOf(vocabulary, concept), formatProbability(probabilities[concept] ?? 0)];
  if (lean === "open") return `The automatic reading neither finds nor rules out ${noun} (probability ${odds}).`;
  if (lean !== "rare") return statementWithOdds(filmCase, concept);
  return `The image model does not look for ${noun}, so check the film: it is rare in the library (${odds}), and in 0 of ${evidence.length} evidence reports.`;
}

/** What was asked of a concept that is there, but that the film does not confirm. */
function unconfirmed(filmCase: FilmCase, { concept, side, severity }: Subject): string[] {
  return [
    side && side !== placeOf(filmCase, concept).side ? ["side"] : [],
    severity && severity !== severityOf(filmCase, concept) ? ["size"] : [],
  ].flat();
}
