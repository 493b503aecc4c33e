import { judgeClaim } from "../judge-claim";
import { PHRASES } from "../phrases";
import { isCritical, isIncidental, isStated, isUrgent, ownSign, stanceOn, THRESHOLDS } from "../stance";
import type { FilmCase } from "../types";
import type { Subject } from "./clauses";

/**
 * Which way the film leans on one thing that a question asks about.
 * - `there`: as asked, by side, zone and size.
 * - `short`: the draft names it, but not as asked, or too doubtfully to call its organ abnormal.
 * - `open`: the draft does not name it, and the image model cannot rule it out.
 * - `rare`: no sign shows it, but it is rare in the library and in none of the evidence.
 */
export type Lean = "there" | "short" | "open" | "not-there" | "rare" | "unknown";

/** A concept with no sign is taken to be absent only under this probability. */
const RARE = 0.02;

export function leanOn(filmCase: FilmCase, subject: Subject): Lean {
  const stance = stanceOn(filmCase, subject.concept);
  if (isStated(stance)) return isThereAsAsked(filmCase, subject) ? "there" : "short";
  if (stance === "unknown") return isRare(filmCase, subject) ? "rare" : "unknown";
  return isOpen(filmCase, subject) ? "open" : "not-there";
}

function isThereAsAsked(filmCase: FilmCase, subject: Subject): boolean {
  const concept = filmCase.vocabulary.get(subject.concept)!;
  const mustBeProbable = subject.byOrgan ? !isUrgent(concept) : subject.definite && !isCritical(concept);
  if (mustBeProbable && stanceOn(filmCase, concept.id) === "possible") return false;
  return judgeClaim(filmCase, { ...subject, assertion: "possible" }).verdict === "supported";
}

const lineOf = ({ vocabulary }: FilmCase, id: string): string[] => [id, ...vocabulary.ancestors(id)];

const isSeldomDenied = (filmCase: FilmCase, id: string): boolean =>
  lineOf(filmCase, id).some((one) => PHRASES[one]?.seldomDenied || isIncidental(filmCase.vocabulary.get(one)!));

function isOpen(filmCase: FilmCase, { concept, byOrgan, definite, described }: Subject): boolean {
  const { probabilities } = filmCase;
  if (byOrgan || definite || probabilities[concept] === 0) return false;
  // One sign stands for all the kinds of a concept.
  const p = Math.max(...lineOf(filmCase, concept).map((id) => probabilities[id] ?? 0));
  return p >= THRESHOLDS.open && (!!described || isSeldomDenied(filmCase, concept));
}

/** Never for a critical finding: a "no" that nobody looked for could cost a life. */
function isRare(filmCase: FilmCase, { concept: id, described }: Subject): boolean {
  const { vocabulary, probabilities, evidence } = filmCase;
  const concept = vocabulary.get(id)!;
  if (concept.kind !== "finding" || isCritical(concept) || described || isSeldomDenied(filmCase, id)) return false;
  if (lineOf(filmCase, id).some((one) => ownSign(filmCase, one))) return false;
  // The library's rate is that of all films, most of which show nothing acute.
  if (vocabulary.concepts.some((one) => isUrgent(one) && isStated(stanceOn(filmCase, one.id)))) return false;
  const isInEvidence = evidence.some(({ report }) => report.asserted.includes(id));
  return evidence.length > 0 && !isInEvidence && probabilities[id]! < RARE;
}
