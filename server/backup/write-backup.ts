import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { UserError } from "@/lib/errors";
import { isEmbedded } from "@/server/db/checkpoint";
import { FILMS } from "@/server/films/film-store";
import { flushToDisk } from "@/server/flush";
import { DATABASE_FOLDER, FORMAT_FILE, SITE_FILES, scratchFolder } from "@/server/store/format";
import type { Source } from "./snapshot";

/** All that a home keeps for good. The database is last: a restore is complete once it is in place. */
export const KEPT = [FORMAT_FILE, ...SITE_FILES, FILMS, DATABASE_FOLDER];

/** Writes the whole store to one gzipped tar, as it was at one moment, while it stays in use. */
export async function writeBackup(source: Source, file: string): Promise<void> {
  const { db, home } = source;
  if (existsSync(file)) throw new UserError(`${file} already exists. Give the backup another name.`);
  if (!statSync(path.dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`The folder ${path.dirname(file)} does not exist. Create it first.`);
  }
  const [{ create }, { snapshotEmbedded, snapshotShared }] = await Promise.all([import("tar"), import("./snapshot")]);
  mkdirSync(scratchFolder(home), { recursive: true });
  const snapshot = await mkdtemp(path.join(scratchFolder(home), "backup-"));
  const unfinished = `${file}.part`;
  try {
    await (isEmbedded(db) ? snapshotEmbedded : snapshotShared)(source, snapshot);
    await create({ file: unfinished, cwd: snapshot, mode: 0o600, gzip: { level: 3 } }, readdirSync(snapshot));
    flushToDisk(unfinished);
    await rename(unfinished, file);
    flushToDisk(path.dirname(file));
  } finally {
    await rm(unfinished, { force: true });
    await rm(snapshot, { recursive: true, force: true });
  }
}
