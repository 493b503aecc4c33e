import type { Mention } from "@/lib/reports/types";
import { ABNORMAL, conceptsCovered, conceptsUnseen, NORMAL } from "../organs";
import { isStated, stanceOn } from "../stance";
import type { FilmCase } from "../types";
import { conceptsNamed } from "./concepts-named";

export interface Subject extends Pick<Mention, "concept" | "side" | "zone" | "severity"> {
  /** True where the question names only its organ, or the whole film. */
  byOrgan?: boolean;
  /** True where it asks for one beyond doubt: "a definite effusion". */
  definite?: boolean;
  /** True where the asker describes one, by its place or its look, and so may be seeing it. */
  described?: boolean;
}

/** A part of a question that is asked one way round. */
export interface Clause {
  about: Subject[];
  /** True where it asks about an organ or the whole film. */
  wholesale: boolean;
  /** What an answer on the other organs would pass over, having no sign for it. */
  unseen: string[];
  /** Whether "yes" needs all of `about`, or one. */
  needsAll: boolean;
  /** True where "yes" means that they are absent: "is it normal?", "is there no effusion?". */
  negative: boolean;
}

const ASKS_ABSENCE =
  /\b(no|not|without|absent|absence|lack of|(free|clear|devoid) (of|from)|negative for|rul(e|ed) (\w+ ){0,3}out|excluded?)\b/i;
/** These hold the word "normal" or "clear" and ask the opposite. */
const PAST_NORMAL =
  /\b(outside|beyond|above|exceed\w*|than|deviat\w+ from|departure from)( (of|the|its|upper|limits?))* (normal|midline)\b/gi;
const CLEAR_SIGNS = /\bclear (?=(evidence|signs?|indications?)\b)/gi;
/** "On an AP projection" and "in the otherwise clear lungs" say where to look. */
const SETTING =
  /\b(on|for|in) (the |an? |this )?AP projection\b|(?<=\b(in|on) (the|an?|this) )(otherwise )?(normal|clear) (?=lung|frontal|view|film|chest)/gi;
const OTHERWISE = /\b(otherwise|any other|anything else|aside from|apart from|besides|except|remaining|rest of)\b/i;
const DEFINITE = /\b(definit(e|ive)|obvious|convincing|significant(ly)?|frank|overt|gross|sizable)\b/i;
const DESCRIBED =
  /\b(old|healed|remote|chronic|patchy|streaky|bandlike|linear|scattered|multiple|numerous|innumerable|diffuse|vague|hazy|dense|borderline|possible|\d+(st|nd|rd|th)|project\w+|overl(y|ie)\w*)\b/i;
const ALL_OF = /\b(and|both|with|suggest\w*|represent\w*)\b/i;
/** Where a question may turn round: "enlarged, without edema", "hyperinflated but clear". */
const TURN = /\bbut\b|(?=\bwithout\b|\b(?:with|and) no\b)|\band (?=(?:[\w-]+ ){0,3}(?:is|are) )/i;
/** "Is there crowding without edema?" is about the crowding, whether or not that is understood. */
const ASKS_FOR_SOMETHING = /^(is|are) there \w/i;

export const conceptsIn = (clauses: Clause[]): string[] => [
  ...new Set(clauses.flatMap(({ about }) => about.map(({ concept }) => concept))),
];

/** `needsSubject` is for a question such as "how big is the heart?", where an organ alone is enough. */
export function clausesOf(filmCase: FilmCase, question: string, needsSubject: boolean): Clause[] {
  const text = question.replace(CLEAR_SIGNS, "definite ").replace(SETTING, "");
  const [head, ...tails] = text.split(TURN).map((part) => ({ part, clause: clauseOf(filmCase, part, false) }));
  const subject = /\blungs?\b|\bheart\b/i.exec(head!.part)?.[0] ?? "";
  const parts = [
    head!.clause,
    ...tails.map(({ part, clause }) => clause ?? clauseOf(filmCase, `${subject} ${part}`, false)),
  ];
  if (tails.length > 0 && parts.every((clause) => clause !== undefined)) return parts;
  if (tails.length > 0 && !head!.clause && ASKS_FOR_SOMETHING.test(head!.part)) return [];
  const whole = tails.length > 0 || needsSubject ? clauseOf(filmCase, text, needsSubject) : head!.clause;
  return whole ? [whole] : [];
}

function clauseOf(filmCase: FilmCase, asked: string, needsSubject: boolean): Clause | undefined {
  const mentions = conceptsNamed(asked.replace(PAST_NORMAL, "$& abnormal"), filmCase.vocabulary);
  const text = asked.replace(PAST_NORMAL, "abnormal");
  const asksNormal = NORMAL.test(text.replace(/\bclear (of|from)\b/gi, ""));
  // "Not normal" is a double negative; "clear, with no effusion" is not.
  const negative = asksNormal ? !/\bnot\b/i.test(text) : ASKS_ABSENCE.test(text);
  const asksOrgan = asksNormal || (mentions.length === 0 && (needsSubject || ABNORMAL.test(text)));
  const covered = asksOrgan ? conceptsCovered(filmCase, text) : [];

  const named = mentions.map(({ concept, side, zone, severity }): Subject => {
    // The labeller reads "clear lungs" as a list of findings, which the asker did not name.
    if (asksNormal && (covered.includes(concept) || covered.includes(filmCase.vocabulary.get(concept)!.isA!)))
      return { concept, side: side === "bilateral" ? undefined : side, zone, byOrgan: true };
    const described = !negative && (!!side || !!zone || (!!severity && severity !== "severe") || DESCRIBED.test(text));
    return { concept, side, zone, severity, described, definite: severity === "severe" || DEFINITE.test(text) };
  });
  const setsAside = OTHERWISE.test(text);
  const others = covered
    .filter((id) => !named.some(({ concept }) => concept === id))
    .map((concept): Subject => ({ concept, byOrgan: true }));
  const about = [...named, ...others].filter(
    ({ concept, byOrgan }) => !(setsAside && byOrgan && isStated(stanceOn(filmCase, concept))),
  );
  if (about.length === 0) return undefined;
  const wholesale = covered.length > 0;
  return {
    about,
    wholesale,
    unseen: wholesale ? conceptsUnseen(filmCase, text) : [],
    negative,
    needsAll: !negative && !wholesale && ALL_OF.test(text) && !/\bor\b/i.test(text),
  };
}
