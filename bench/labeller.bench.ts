// The labeller beside medspaCy on the same reports, and on long texts, where its time must grow in step.
import { labelReport, labelStudy, studyText } from "@/lib/reports/label";
import { libraryReports } from "./harness/inputs";
import { summarise, time, type BenchOptions, type Row } from "./harness/timing";
import { askMedspacy, medspacyPython, NO_MEDSPACY } from "./medspacy";

const REPORTS = 500;
const REPEATS = 3;

export default async function* labellerSuite({ data }: BenchOptions): AsyncGenerator<Row> {
  const reports = libraryReports(data).slice(0, REPORTS);
  const texts = reports.map(studyText);
  yield { what: "First report, which builds the lexicon", via: "code", ours: await time(() => labelReport("Clear.")) };
  yield {
    what: `Label ${reports.length} ${data ? "Open-i" : "synthetic"} reports`,
    via: "code",
    ours: await time(() => reports.map((report) => labelStudy(report)), { repeats: REPEATS }),
    beside: {
      name: "medspaCy",
      figure: medspacyPython ? summarise(askMedspacy(texts, REPEATS).milliseconds) : { absent: NO_MEDSPACY },
      timesFaster: 20,
    },
    note: "Neither time includes loading. medspaCy has the labeller's terms as its target rules.",
  };

  const prose = `${texts.join(" ")} `;
  const shapes = {
    prose,
    "no punctuation": prose.replace(/[^\w ]/g, " "),
    "one endless list": "effusion, normal heart and ",
    "headings only": "HISTORY: no:\n",
  };
  for (const [shape, unit] of Object.entries(shapes)) {
    for (const length of [100_000, 1_000_000]) {
      const text = "".padEnd(length, unit);
      const what = `Label ${length.toLocaleString("en")} characters: ${shape}`;
      yield { what, via: "code", ours: await time(() => labelReport(text)) };
    }
  }
}
