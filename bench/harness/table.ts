import type { Absent, Figure } from "./timing";
import type { Result } from "./verdict";

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

function amount(value: number, unit: Figure["unit"]): string {
  if (unit === "ms" && value >= 1000) return `${digits(value / 1000)} s`;
  if (unit === "ms" && value < 0.1) return `${digits(value * 1000)} µs`;
  return `${digits(value)} ${unit}`;
}

const shown = (figure: Figure | Absent): string => ("absent" in figure ? "–" : amount(figure.value, figure.unit));

function target({ ours, atMost, beside }: Result): string {
  const limit = atMost !== undefined && `≤ ${amount(atMost, "unit" in ours ? ours.unit : "ms")}`;
  return [limit, beside?.timesFaster && `${beside.timesFaster}× faster`].filter(Boolean).join(", ");
}

function comparison({ beside, ratio }: Result): string {
  if (!beside) return "";
  // A baseline is a floor, so its ratio would say nothing.
  const times = ratio !== undefined && (ratio > 1 || beside.timesFaster) ? ` (${digits(ratio)}×)` : "";
  return `${beside.name}: ${shown(beside.figure)}${times}`;
}

const remarks = ({ ours, beside, note }: Result): string[] =>
  [note, ...[ours, beside?.figure].map((figure) => figure && "absent" in figure && figure.absent)].filter(
    (remark) => typeof remark === "string",
  );

/** One table, with notes and whatever was absent as footnotes, and a count of the verdicts. */
export function printTable(results: Result[]): string {
  const notes = [...new Set(results.flatMap(remarks))];
  const rows = results.map((result) => {
    const { suite, via, what, ours, verdict = "" } = result;
    const marks = remarks(result).map((remark) => ` [${notes.indexOf(remark) + 1}]`);
    return [suite, via, what + marks.join(""), shown(ours), target(result), verdict, comparison(result)];
  });
  const cells = [["Suite", "Through", "What", "Median", "Target", "Verdict", "Beside"], ...rows];
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  const lines = cells.map((row) =>
    row
      .map((cell, column) => (column === 3 ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!)))
      .join("  ")
      .trimEnd(),
  );
  const counts = (["met", "missed", "not measured"] as const).map(
    (verdict) => `${results.filter((result) => result.verdict === verdict).length} ${verdict}`,
  );
  return [...lines, "", ...notes.map((note, index) => `[${index + 1}] ${note}`), `${counts.join(", ")}.`].join("\n");
}
