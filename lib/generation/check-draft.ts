import { PLACEHOLDER } from "@/lib/masking/types";
import { labelStudy, studyText } from "@/lib/reports/label";
import type { Labels, Span } from "@/lib/reports/types";
import { judgeClaim, reasonsAgainst, type Said } from "./judge-claim";
import { deniedWholesale } from "./organs";
import { isStated, ownSign, stanceOn } from "./stance";
import type { CheckedSentence, Draft, DraftText, FilmCase } from "./types";
import { nameOf } from "./wording";

/** Wording that one film cannot support, and that language models copy from other patients' reports. */
const BORROWED = [
  { pattern: new RegExp(`X{3,}|_{3,}|${PLACEHOLDER.source}`), flag: "Holds a placeholder from another report." },
  {
    pattern: /\d ?-?(mm|cm|millimet|centimet)/i,
    flag: "Gives a measurement, which the automatic reading did not make.",
  },
  {
    pattern:
      /\b(stable|unchanged|interval|compar(ed|ison)|since|again|previously|persist\w+|improv\w+|worsen\w+|resolved|redemonstrat\w+|new|(prior|previous|earlier|last) (\w+ )?(study|studies|exam\w*|film|radiograph|x-?ray|CT|imaging))\b/i,
    flag: "Compares with an earlier study, which the automatic reading has not seen.",
  },
  {
    pattern: /\b(history of|status post|s\/p|years?[- ]old)\b/i,
    flag: "Gives a history, which the film cannot show.",
  },
];

const SEGMENTER = new Intl.Segmenter("en", { granularity: "sentence" });

function sentencesOf(text: string): (Span & { text: string })[] {
  return [...SEGMENTER.segment(text)]
    .map(({ segment, index }) => ({ text: segment.trimEnd(), start: index, end: index + segment.trimEnd().length }))
    .filter((sentence) => /\p{L}/u.test(sentence.text));
}

/** Judges each sentence, whoever wrote it, against the film and the graph. Of two that conflict, one is always flagged. */
export function checkDraft(filmCase: FilmCase, text: DraftText, generator: string): Draft {
  const { findings, impression } = text;
  const labels = labelStudy(text, filmCase.vocabulary);
  const impressionStart = studyText(text).length - impression.length;
  return {
    findings,
    impression,
    generator,
    stated: [...labels.present, ...labels.possible],
    sentences: {
      findings: checkSentences(filmCase, findings, labels, 0),
      impression: checkSentences(filmCase, impression, labels, impressionStart),
    },
  };
}

function checkSentences(filmCase: FilmCase, text: string, labels: Labels, offset: number): CheckedSentence[] {
  const { mentions, present, possible } = labels;
  const denied = new Set(
    mentions
      .filter(({ assertion, side, severity }) => assertion === "absent" && !side && !severity)
      .map(({ concept }) => concept),
  );
  const matters = (id: string): boolean => !!ownSign(filmCase, id) || isStated(stanceOn(filmCase, id));

  return sentencesOf(text).map((sentence) => {
    const own = mentions.filter(({ start }) => start - offset >= sentence.start && start - offset < sentence.end);
    const wholesale = deniedWholesale(filmCase, sentence.text, [...present, ...possible])
      .filter((id) => matters(id) && !own.some(({ concept }) => concept === id))
      .map((concept): Said => ({ concept, assertion: "absent" }));
    const said = [...new Map([...own, ...wholesale].map((one) => [keyOf(one), one])).values()];
    const claims = said.map((one) => judgeClaim(filmCase, one));

    const disputed = claims.filter(({ verdict }) => verdict !== "supported" && verdict !== "unchecked");
    const borrowed = BORROWED.filter(({ pattern }) => pattern.test(sentence.text));
    const conflicts = disputed
      .filter(({ assertion, ground }) => assertion !== "absent" && denied.has(ground.concept))
      .map(({ ground }) => `Another sentence denies ${nameOf(filmCase.vocabulary, ground.concept)}.`);
    const flags = [...reasonsAgainst(filmCase, disputed), ...conflicts, ...borrowed.map(({ flag }) => flag)];
    return { ...sentence, claims, flags: [...new Set(flags)] };
  });
}

const keyOf = ({ concept, assertion, side }: Said): string => [concept, assertion, side].join();
