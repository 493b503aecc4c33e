import { UserError } from "@/lib/errors";
import { findColumns, headerScore, repeatedColumn } from "./columns";
import { MAX_COLUMNS, MAX_TITLE_ROWS } from "./limits";
import type { Mapping } from "./mapping";
import { recordFromCells, type Row } from "./records";

export interface TableRow {
  line: number;
  cells: string[];
  fault?: string;
}

const SEPARATORS = [",", ";", "\t", "|"];

export const NO_HEADER =
  "no header names a column of report text. Name the columns id, indication, findings, impression and image, " +
  "or say which is which: mcrag import --preview shows how.";

/** How many cells a row fills, if none is a sentence or a number, as in a header of unknown names. */
const likeness = (cells: string[]): number =>
  cells.some((cell) => cell.length > 80 || /[\t;|]|\S \S+ \S+\.\W*$|^[\d\s./:"-]*\d[\s"]*$/u.test(cell))
    ? 0
    : cells.filter((cell) => cell.trim()).length;

/** The separator under which one of the first lines reads best as a header, and how many fields that header names. */
export function findSeparator(
  head: string,
  mapping: Mapping = [],
): { separator: string; score: number; width: number } {
  const lines = head
    .split(/[\r\n]+/)
    .filter((line) => /[\p{L}\d]/u.test(line))
    .slice(0, MAX_TITLE_ROWS);
  const scored = SEPARATORS.flatMap((separator) =>
    lines.map((line) => {
      const cells = line.split(separator, MAX_COLUMNS);
      const score = headerScore(cells, mapping);
      return { separator, score, width: score > 0 ? cells.length : likeness(cells) };
    }),
  );
  const [{ separator, score, width } = { separator: "", score: 0, width: 0 }] = scored.sort(
    (a, b) => b.score - a.score || b.width - a.width,
  );
  // A table of one column has no separator, so the commas in its sentences are text.
  return { separator: width > 1 ? separator : "\x1f", score, width };
}

export const isBlank = (cells: string[]): boolean => cells.every((cell) => !cell.trim());

function bestOfTop(rows: TableRow[], score: (cells: string[]) => number): TableRow | undefined {
  const top = rows.filter(({ cells }) => !isBlank(cells)).slice(0, MAX_TITLE_ROWS);
  const scores = top.map(({ cells }) => score(cells.slice(0, MAX_COLUMNS)));
  const best = Math.max(...scores);
  return best > 0 ? top[scores.indexOf(best)] : undefined;
}

export const findHeader = (rows: TableRow[], mapping: Mapping = []): TableRow | undefined =>
  bestOfTop(rows, (cells) => headerScore(cells, mapping));

/** For a table whose columns have no known names. */
export const likelyHeader = (rows: TableRow[]): TableRow | undefined => bestOfTop(rows, likeness);

function rowReader(header: TableRow, mapping: Mapping): (row: TableRow) => Row[] {
  const repeated = repeatedColumn(header.cells, mapping);
  if (repeated) throw new UserError(`line ${header.line} has two columns named "${repeated}". Rename or remove one.`);
  const columns = findColumns(header.cells, mapping);
  const width = header.cells.length;

  return ({ line, cells, fault }) => {
    if (line <= header.line || cells.every((cell, at) => cell === header.cells[at])) return [];
    // A table that was pasted from a chat ends in a fence.
    if (cells.join("").trim() === "```") return [];
    if (fault) return [{ line, fault }];
    if (isBlank(cells.slice(width))) return [recordFromCells(cells, columns, line)];
    const advice = "Put text that holds the separator in double quotes.";
    return [{ line, fault: `It has ${cells.length} cells, but the header has ${width}. ${advice}` }];
  };
}

/** The reports under a table's header. Title rows above it, blank rows and repeats of the header are passed over. */
export async function* readTable(
  rows: AsyncIterable<TableRow> | Iterable<TableRow>,
  mapping: Mapping = [],
): AsyncGenerator<Row> {
  const top: TableRow[] = [];
  const start = (): ((row: TableRow) => Row[]) => {
    const header = findHeader(top, mapping);
    if (!header) throw new UserError(NO_HEADER);
    return rowReader(header, mapping);
  };
  let read: ReturnType<typeof start> | undefined;
  for await (const row of rows) {
    if (isBlank(row.cells)) continue;
    if (read) yield* read(row);
    else if (top.push(row) === MAX_TITLE_ROWS) yield* top.flatMap((read = start()));
  }
  if (!read) yield* top.flatMap(start());
}
