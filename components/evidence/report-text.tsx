import { memo, type ReactNode } from "react";
import { LabelledText } from "@/components/ui/labelled-text";
import { labelStudy, studyText } from "@/lib/reports/label";
import type { Mention, ReportText, Span, Vocabulary } from "@/lib/reports/types";

interface ReportTextProps {
  report: ReportText;
  vocabulary: Vocabulary;
}

const labelled = new WeakMap<ReportText, { vocabulary: Vocabulary; mentions: Mention[] }>();

/** Kept, since a slider sends the same reports out of the list and back. */
function mentionsOf(report: ReportText, vocabulary: Vocabulary): Mention[] {
  if (labelled.get(report)?.vocabulary !== vocabulary) {
    labelled.set(report, { vocabulary, mentions: labelStudy(report, vocabulary).mentions });
  }
  return labelled.get(report)!.mentions;
}

function Passage({
  text,
  mentions,
  span: { start, end },
}: {
  text: string;
  mentions: Mention[];
  span: Span;
}): ReactNode {
  const within = mentions
    .filter((mention) => mention.start >= start && mention.end <= end)
    .map((mention) => ({ ...mention, start: mention.start - start, end: mention.end - start }));
  return <LabelledText text={text.slice(start, end)} mentions={within} />;
}

function sectionsOf(report: ReportText): Record<"Findings" | "Impression", Span> {
  const { length } = studyText(report);
  return {
    Findings: { start: 0, end: report.findings.length },
    Impression: { start: length - report.impression.length, end: length },
  };
}

/** The first sentence that asserts each finding; for a report that asserts none, its conclusion. */
export const ReportExcerpt = memo(function ReportExcerpt({ report, vocabulary }: ReportTextProps): ReactNode {
  const stated = mentionsOf(report, vocabulary).filter(({ assertion }) => assertion !== "absent");
  const firsts = stated.filter((mention) => stated.find(({ concept }) => concept === mention.concept) === mention);
  const sentences = [...new Map(firsts.map(({ sentence }) => [sentence.start, sentence])).values()];
  const spans = sentences.length > 0 ? sentences : [sectionsOf(report)[report.impression ? "Impression" : "Findings"]];
  return (
    <p className="line-clamp-4 wrap-break-word">
      {spans.map((span) => (
        <span key={span.start}>
          <Passage text={studyText(report)} mentions={stated} span={span} />{" "}
        </span>
      ))}
    </p>
  );
});

export function ReportInFull({ report, vocabulary }: ReportTextProps): ReactNode {
  const mentions = mentionsOf(report, vocabulary);
  const sections = Object.entries(sectionsOf(report)).filter(([, { start, end }]) => end > start);
  return (
    <div className="space-y-1 wrap-break-word whitespace-pre-line">
      {report.indication && (
        <p>
          <span className="text-faint">Indication: </span>
          {report.indication}
        </p>
      )}
      {sections.map(([name, span]) => (
        <p key={name}>
          <span className="text-faint">{name}: </span>
          <Passage text={studyText(report)} mentions={mentions} span={span} />
        </p>
      ))}
    </div>
  );
}
