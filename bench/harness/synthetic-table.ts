import { createWriteStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify";
import { syntheticReports } from "@/server/library/synthetic-reports.fixture";
import { scratchFolder } from "./inputs";

/** A CSV file of synthetic reports, the first of which name `films`. */
export async function syntheticTable(rows: number, films: string[] = []): Promise<string> {
  const file = path.join(scratchFolder(), "synthetic.csv");
  function* records(): Generator<object> {
    let row = 0;
    for (const report of syntheticReports(rows)) yield { ...report, image: films[row++] ?? "" };
  }
  await pipeline(records, stringify({ header: true }), createWriteStream(file));
  return file;
}
