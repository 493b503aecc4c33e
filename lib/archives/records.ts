import type { Identifiers } from "@/lib/masking/types";
import { assertingSections, splitReport } from "@/lib/reports/sections";
import type { ReportText } from "@/lib/reports/types";
import type { Columns } from "./columns";
import { MAX_FILMS_PER_REPORT, MAX_ID_LENGTH, MAX_REPORT_LENGTH } from "./limits";
import type { Role } from "./mapping";

/** A report as one file gives it, before its films are looked for. */
export interface ReportRecord extends ReportText {
  id: string;
  filmNames: string[];
  identifiers?: Identifiers;
  /** From a DICOM header, to find the films of the same study. */
  studyUid?: string;
  patientId?: string;
}

export type Row = { line?: number } & ({ record: ReportRecord } | { fault: string });

/** What databases, pandas, R and Excel write for an empty cell. */
const EMPTY = /^(?:null|nan|na|#?n\/a|\\n)$/i;
const ROUNDED_BY_EXCEL = /^\d[.,]\d+E\+\d+$/i;

export function cleanCell(cell: string): string {
  const text = cell
    .replace(/\0|\x1b\[[\d;]*m/g, "")
    .replaceAll("\u00a0", " ")
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd())
    .join("\n")
    .trim()
    // Excel is made to keep leading zeros with ="007".
    .replace(/^="([^"]*)"$/, "$1");
  return EMPTY.test(text) ? "" : text;
}

/** Names parted by `;`, `|`, new lines or a comma after an extension, or written as a Python or JSON list. */
function splitFilmNames(cell: string): string[] {
  const names = /^\[.*\]$/s.test(cell) ? cell.slice(1, -1).split(",") : cell.split(/[;|\n]|(?<=\.\w{3,5}),/);
  return names.map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
}

export function checkRecord(record: ReportRecord, line?: number): Row {
  const { id, indication, findings, impression, filmNames } = record;
  const faults: [boolean, string][] = [
    [!findings && !impression, "It has no findings and no impression."],
    [
      indication.length + findings.length + impression.length > MAX_REPORT_LENGTH,
      `Its text is longer than ${MAX_REPORT_LENGTH.toLocaleString("en")} characters. Give each report its own row or file.`,
    ],
    [id.length > MAX_ID_LENGTH, `Its id is longer than ${MAX_ID_LENGTH} characters.`],
    [ROUNDED_BY_EXCEL.test(id), "A spreadsheet has rounded its id. Format the id column as text and export it again."],
    [filmNames.length > MAX_FILMS_PER_REPORT, `It names more than ${MAX_FILMS_PER_REPORT} films.`],
  ];
  const fault = faults.find(([applies]) => applies)?.[1];
  return fault ? { line, fault } : { line, record };
}

/** Findings and an impression, twice over, and not as an addendum. */
function holdsSeveralReports(text: string): boolean {
  const kinds = assertingSections(text).map(({ kind }) => kind);
  const conclusions = kinds.filter((kind, at) => kind === "impression" && kinds[at - 1] === "findings");
  return conclusions.length > 1 && !/addend/i.test(text);
}

export function recordFromText(id: string, text: string): Row {
  const report = cleanCell(text);
  if (holdsSeveralReports(report))
    return { fault: "It holds several reports. Give each its own file, or its own row of a table." };
  return checkRecord({ id, ...splitReport(report), filmNames: [] });
}

export function reportInCells(cells: string[], columns: Columns): ReportRecord {
  const values = (role: Role): string[] => (columns[role] ?? []).flatMap((at) => cleanCell(cells[at] ?? "") || []);
  const value = (role: Role): string => values(role).join("\n");
  // A column named "Patient" may hold either a name or a number.
  const short = (role: Role): string[] => values(role).map((cell) => cell.slice(0, MAX_ID_LENGTH));
  const sections = { findings: value("findings"), impression: value("impression") };
  const whole = splitReport(sections.findings && sections.impression ? "" : value("report"));
  return {
    id: value("id"),
    indication: value("indication") || whole.indication,
    findings: sections.findings || whole.findings,
    impression: sections.impression || whole.impression,
    filmNames: [...new Set(values("image").flatMap(splitFilmNames))],
    ...((columns.name ?? columns.number) && {
      identifiers: { names: short("name"), numbers: [...short("number"), ...short("name")] },
    }),
  };
}

export const recordFromCells = (cells: string[], columns: Columns, line?: number): Row =>
  checkRecord(reportInCells(cells, columns), line);
