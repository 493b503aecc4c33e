import { asserts, findHeadings } from "./labeller/headings";
import type { ReportText, Span } from "./types";
import { OBSERVATION_WORDS, type SectionKind } from "./wording/headings";
import { anyOf } from "./wording/phrases";

export interface Section extends Span {
  kind: SectionKind;
}

const BLANK_LINE = String.raw`\n[ \t\r]{0,80}\n`;

/** Where a preamble ends, in a report that runs on into its findings with no heading. */
const PREAMBLE_END: Partial<Record<SectionKind, RegExp>> = {
  indication: new RegExp(String.raw`${BLANK_LINE}|[.\n](?=[^.\n]{0,120}?\b(?:${anyOf(OBSERVATION_WORDS)})\b)`, "i"),
  other: new RegExp(String.raw`${BLANK_LINE}|\.\s|(?<=^none)\s`, "i"),
};

/** The sections of a report, without their headings. Text under no heading counts as findings. */
function splitSections(text: string): Section[] {
  const headings = findHeadings(text);
  const sections: Section[] = [{ kind: "findings", start: 0, end: headings[0]?.start ?? text.length }];
  const lastFindings = headings.findLastIndex(({ kind }) => kind === "findings");
  let concluded = false;

  headings.forEach(({ kind, end: start }, index) => {
    const next = headings[index + 1];
    const end = next?.start ?? text.length;
    concluded ||= kind === "impression";
    const runsOn = index > lastFindings && !concluded && (!next || next.kind === "impression");
    const content = text.slice(start, end).trimStart();
    const cut = runsOn ? PREAMBLE_END[kind]?.exec(content)?.index : undefined;
    const split = cut === undefined ? end : end - content.length + cut + 1;
    sections.push({ kind, start, end: split }, { kind: "findings", start: split, end });
  });
  return sections.filter(({ start, end }) => text.slice(start, end).trim());
}

/** A whole report as its three fields. Technique, comparison and signatures are left out. */
export function splitReport(text: string): ReportText {
  const sections = splitSections(text);
  const textOf = (wanted: SectionKind): string =>
    sections
      .filter(({ kind }) => kind === wanted)
      .map(({ start, end }) => text.slice(start, end).trim())
      .join("\n\n");
  return { indication: textOf("indication"), findings: textOf("findings"), impression: textOf("impression") };
}

/** The parts of a report that describe the film. */
export const assertingSections = (text: string): Section[] => splitSections(text).filter(({ kind }) => asserts(kind));
