import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { UserError } from "@/lib/errors";

/** Raise it with any change to the home that an earlier MCRAG would misread, a new migration included. */
export const FORMAT_VERSION = 2;
export const FORMAT_FILE = "format-version";
export const DATABASE_FOLDER = "database";
/** In a folder or bucket whose database is on PostgreSQL. */
export const INSTALLATION_FILE = "installation";
/** What the site itself has put in the home. */
export const SITE_FILES = ["vocabulary.json", "retriever"];

/** Where archives and backups are unpacked. It is in the home, so that patients' files are nowhere else. */
export const scratchFolder = (home: string): string => path.join(home, "scratch");

/** A name for data that is set aside, and never deleted unasked. */
export const replacedName = (): string => `replaced-${new Date().toISOString().replaceAll(":", "")}`;

/** Refuses a home that a newer MCRAG wrote, before anything in it is touched; marks any other as ours. */
export async function claimFormat(home: string, name = home): Promise<void> {
  const file = path.join(home, FORMAT_FILE);
  const stored = existsSync(file) ? Number(await readFile(file, "utf8")) : 0;
  if (!(stored <= FORMAT_VERSION)) {
    throw new UserError(`${name} is in format ${stored}, and this MCRAG reads up to ${FORMAT_VERSION}. Update MCRAG.`);
  }
  if (stored < FORMAT_VERSION) await writeFileAtomic(file, `${FORMAT_VERSION}\n`);
}

export function refuseSharedHome(home: string): void {
  if (!existsSync(path.join(home, INSTALLATION_FILE))) return;
  throw new UserError(`${home} belongs to a database on PostgreSQL. Set DATABASE_URL, or another MCRAG_HOME.`);
}
