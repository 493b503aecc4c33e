import { stat } from "node:fs/promises";
import readWorkbook from "read-excel-file/node";
import { inMebibytes, MAX_DOCUMENT_BYTES, MAX_WORKBOOK_CELLS } from "@/lib/archives/limits";
import type { Mapping } from "@/lib/archives/mapping";
import type { Row } from "@/lib/archives/records";
import { findHeader, NO_HEADER, readTable, type TableRow } from "@/lib/archives/table";
import { UserError } from "@/lib/errors";
import { zipEntries } from "./packed-entries";

const CELL_ADDRESS = /\br=["']([A-Z]*)(\d+)["']/g;

const columnNumber = (letters: string): number => [...letters].reduce((sum, c) => sum * 26 + c.charCodeAt(0) - 64, 0);

/** The reader unpacks a workbook whole and fills in every blank, so one far cell could use all memory. */
async function checkSize(file: string): Promise<void> {
  let unpacked = 0;
  let cells = 0;
  for await (const { bytes, size = 0 } of zipEntries(file)) {
    if ((unpacked += size) > MAX_DOCUMENT_BYTES) {
      throw new UserError(`it unpacks to more than ${inMebibytes(MAX_DOCUMENT_BYTES)}. Save it as CSV UTF-8.`);
    }
    let [rows, columns, tail] = [0, 1, ""];
    for await (const chunk of bytes ?? []) {
      const xml = tail + Buffer.from(chunk).toString("latin1");
      for (const [, column, row] of xml.matchAll(CELL_ADDRESS)) {
        rows = Math.max(rows, Number(row));
        columns = Math.max(columns, columnNumber(column!));
      }
      tail = xml.slice(-32);
    }
    if ((cells += rows * columns) > MAX_WORKBOOK_CELLS) {
      throw new UserError(`it spans more than ${MAX_WORKBOOK_CELLS.toLocaleString("en")} cells. Save it as CSV UTF-8.`);
    }
  }
}

async function readSheets(file: string): Promise<{ sheet: string; data: unknown[][] }[]> {
  if ((await stat(file)).size === 0) throw new UserError("it is empty.");
  try {
    await checkSize(file);
    // Numbers stay as written, since they are ids.
    return await readWorkbook(file, { parseNumber: (digits) => digits });
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError("it is damaged, has a password or is not a workbook. Save it again as .xlsx or CSV UTF-8.");
  }
}

const cellText = (cell: unknown): string => (cell instanceof Date ? cell.toISOString() : String(cell ?? ""));

export async function workbookSheets(file: string): Promise<{ sheet: string; rows: TableRow[] }[]> {
  return (await readSheets(file)).map(({ sheet, data }) => ({
    sheet,
    rows: data.map((cells, at) => ({ line: at + 1, cells: cells.map(cellText) })),
  }));
}

/** The reports on every sheet that has a header. */
export async function* workbookRows(file: string, mapping: Mapping): AsyncGenerator<Row> {
  const tables = (await workbookSheets(file)).filter(({ rows }) => findHeader(rows, mapping));
  if (tables.length === 0) throw new UserError(NO_HEADER);
  for (const { sheet, rows } of tables) {
    for await (const row of readTable(rows, mapping)) {
      yield "fault" in row && tables.length > 1 ? { ...row, fault: `Sheet "${sheet}": ${row.fault}` } : row;
    }
  }
}
