import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { extract } from "tar";
import { UserError } from "@/lib/errors";
import type { Env } from "@/server/env";
import { expectedMessage } from "@/server/failure";
import { flushToDisk, flushTree } from "@/server/flush";
import { claimFormat, FORMAT_FILE, refuseSharedHome, replacedName, scratchFolder } from "@/server/store/format";
import { tryLockHome } from "@/server/store/lock";
import { fillSharedStore, type Moved } from "@/server/store/move";
import { refuseEmbeddedHome, whileSharedStoreClosed } from "@/server/store/shared-store";
import { KEPT } from "./write-backup";

/** Resolves to the folder that the home's earlier data was moved to, if it had any. */
export async function restoreBackup(file: string, home: string, replace: boolean): Promise<string | undefined> {
  refuseSharedHome(home);
  const unlock = tryLockHome(home);
  if (!unlock) throw new UserError(`MCRAG is using ${home}. Stop it, then restore.`);
  const unpacked = path.join(scratchFolder(home), "restore");
  try {
    const hasData = KEPT.some((name) => existsSync(path.join(home, name)));
    if (hasData && !replace) {
      throw new UserError(`${home} already holds data. Set MCRAG_HOME to a new folder, or add --replace.`);
    }
    await unpack(file, unpacked);

    const aside = hasData ? path.join(home, replacedName()) : undefined;
    if (aside) await moveKept(home, aside, KEPT.toReversed());
    await moveKept(unpacked, home, KEPT);
    return aside;
  } finally {
    await rm(unpacked, { recursive: true, force: true });
    unlock();
  }
}

export async function restoreToPostgres(file: string, env: Env, replace: boolean): Promise<Moved> {
  refuseEmbeddedHome(env.MCRAG_HOME);
  const unpacked = path.join(scratchFolder(env.MCRAG_HOME), "restore");
  return whileSharedStoreClosed(env, "restore", (sharing) =>
    unpack(file, unpacked)
      .then(() => fillSharedStore(unpacked, env.MCRAG_HOME, sharing, replace))
      .finally(() => rm(unpacked, { recursive: true, force: true })),
  );
}

async function unpack(file: string, folder: string): Promise<void> {
  if (!existsSync(file)) throw new UserError(`There is no backup at ${file}. Check its path.`);
  const unusable = new UserError(`${file} is damaged, or is not an MCRAG backup. Nothing was changed.`);
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    extract({
      file,
      cwd: folder,
      sync: true,
      strict: true,
      preserveOwner: false,
      filter: (name, entry) =>
        KEPT.includes(name.split("/")[0]!) && "type" in entry && /^(File|Directory)$/.test(entry.type),
    });
  } catch (error) {
    throw expectedMessage(error) ? error : unusable;
  }
  if (![FORMAT_FILE, "database/PG_VERSION"].every((name) => existsSync(path.join(folder, name)))) throw unusable;
  await claimFormat(folder, file);
  flushTree(folder);
}

async function moveKept(from: string, to: string, names: string[]): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const name of names)
    if (existsSync(path.join(from, name))) await rename(path.join(from, name), path.join(to, name));
  flushToDisk(to);
}
