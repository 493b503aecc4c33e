// A database and its films must stay together: with another database, a sweep would take every film for unused.
import { isNotNull } from "drizzle-orm";
import { UserError } from "@/lib/errors";
import type { Sharing } from "@/server/context";
import type { Database } from "@/server/db/database";
import { filmHolds } from "@/server/db/schema/film-holds";
import { libraryState } from "@/server/db/schema/library-state";
import { reports } from "@/server/db/schema/reports";
import { isEmpty, type FileStore } from "@/server/files/file-store";
import { folderStore } from "@/server/files/folder-store";
import { FILMS } from "@/server/films/film-store";
import { readLibraryState } from "@/server/library/revision";
import { INSTALLATION_FILE } from "./format";

export async function installationOf(db: Database): Promise<string> {
  await db.insert(libraryState).values({}).onConflictDoNothing();
  return (await readLibraryState(db)).installation;
}

export async function markFiles(files: FileStore, installation: string): Promise<void> {
  await files.put(INSTALLATION_FILE, new TextEncoder().encode(`${installation}\n`));
}

/** Resolves to whether `files` is marked as one of these installations', and refuses another's films. */
export async function checkMark(files: FileStore, installations: string[]): Promise<boolean> {
  const mark = new TextDecoder().decode(await files.get(INSTALLATION_FILE)).trim();
  if (installations.includes(mark)) return true;
  if (!mark || (await isEmpty(files, FILMS))) return false;
  throw new UserError(
    `The films in ${files.name} belong to another database. Check DATABASE_URL, or give this one a folder or bucket of its own.`,
  );
}

export async function claimFiles({ postgres: { db, name }, bucket }: Sharing, home: string): Promise<void> {
  const files = bucket ?? folderStore(home);
  const installation = (await readLibraryState(db)).installation || (await installationOf(db));
  if (await checkMark(files, [installation])) return;
  const [film] = [
    ...(await db.select({ key: filmHolds.key }).from(filmHolds).limit(1)),
    ...(await db.select({ key: reports.filmKey }).from(reports).where(isNotNull(reports.filmKey)).limit(1)),
  ];
  if (film && !(await files.has(`${FILMS}/${film.key}`))) {
    throw new UserError(
      `The films of ${name} are not in ${files.name}. Give every process the same MCRAG_HOME, or the same MCRAG_S3_URL.`,
    );
  }
  await markFiles(files, installation);
}
