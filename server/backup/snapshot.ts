// A snapshot is an embedded home, whichever store it is of. So a backup has one format, and restores onto either.
import { cpSync, existsSync, linkSync, mkdirSync, readdirSync } from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import type { Context } from "@/server/context";
import { checkpoint } from "@/server/db/checkpoint";
import { copyTables, listTables } from "@/server/db/copy-tables";
import { openEmbedded } from "@/server/db/embedded";
import { lockUntilCommit } from "@/server/db/locks";
import { BACKUP_LOCK, FILMS, FILMS_LOCK, neededFilms } from "@/server/films/film-store";
import { DATABASE_FOLDER, FORMAT_FILE, SITE_FILES } from "@/server/store/format";

export type Source = Pick<Context, "db" | "home" | "bucket">;

const DOWNLOADS_AT_ONCE = 4;

export async function snapshotEmbedded({ db, home }: Source, snapshot: string): Promise<void> {
  await checkpoint(db);
  // The embedded database has one connection, so nothing is written while this transaction lasts.
  await db.transaction(async () => {
    copyFromHome(home, snapshot, [FORMAT_FILE, ...SITE_FILES, DATABASE_FOLDER]);
    if (existsSync(path.join(home, FILMS))) linkFilms(home, snapshot, readdirSync(path.join(home, FILMS)));
  });
}

export async function snapshotShared({ db, home, bucket }: Source, snapshot: string): Promise<void> {
  copyFromHome(home, snapshot, [FORMAT_FILE, ...SITE_FILES]);
  await db.transaction(async (keeping) => {
    await lockUntilCommit(keeping, BACKUP_LOCK, "shared");
    // A deletion that began before that lock must end before the tables are read.
    await db.transaction((waiting) => lockUntilCommit(waiting, FILMS_LOCK, "shared"));

    const copy = await openEmbedded(path.join(snapshot, DATABASE_FOLDER));
    const keys = await listTables(copy.db)
      .then((tables) => copyTables(db, copy.db, tables))
      .then(() => neededFilms(copy.db))
      .finally(() => copy.close());
    if (!bucket) return linkFilms(home, snapshot, keys);
    await pLimit(DOWNLOADS_AT_ONCE).map(keys, async (key) => {
      const name = `${FILMS}/${key}`;
      if (await bucket.has(name)) await bucket.download(name, path.join(snapshot, name));
    });
  });
}

function copyFromHome(home: string, snapshot: string, names: string[]): void {
  for (const name of names.filter((kept) => existsSync(path.join(home, kept))))
    cpSync(path.join(home, name), path.join(snapshot, name), { recursive: true, dereference: true });
}

/** A film never changes, so a link keeps it, even if it is deleted while the backup is written. */
function linkFilms(home: string, snapshot: string, keys: string[]): void {
  mkdirSync(path.join(snapshot, FILMS));
  for (const key of keys) {
    const [from, to] = [path.join(home, FILMS, key), path.join(snapshot, FILMS, key)];
    try {
      linkSync(from, to);
    } catch (error) {
      // Unless it has just gone, the folder is on a disk that takes no such link.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") cpSync(from, to);
    }
  }
}
