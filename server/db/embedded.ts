import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import path from "node:path";
import v8 from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { flushToDisk, flushTree } from "@/server/flush";
import { packagePath } from "@/server/package-path";
import type { Database } from "./database";
import { DURABLE_START_PARAMS, realFsync } from "./real-fsync";
import { recoveringClient, refuseFullDisk } from "./recovering-client";

export interface EmbeddedDatabase {
  db: Database;
  close(): Promise<void>;
}

/** PGlite has no lock, and two processes on one folder lose rows: open it through `openStore` only. */
export async function openEmbedded(folder: string): Promise<EmbeddedDatabase> {
  // V8 would recompile hundreds of PostgreSQL's functions that gain nothing by it, which doubles the cost of opening.
  v8.setFlagsFromString("--wasm-tiering-budget=1000000000");
  // PGlite does not say why it failed to start.
  const explain = (error: unknown): Promise<never> =>
    refuseFullDisk(path.dirname(folder)).then(() => Promise.reject(error));
  if (!existsSync(folder)) await createCluster(folder).catch(explain);
  const open = (): Promise<PGlite> =>
    PGlite.create(folder, { extensions: { vector, realFsync }, startParams: DURABLE_START_PARAMS }).catch(explain);
  const client = recoveringClient(folder, await open(), open);
  return { db: await migrateEmbedded(client), close: client.close };
}

export async function migrateEmbedded(client: Pick<PGlite, "query">): Promise<Database> {
  await client.query("create extension if not exists vector");
  const db = drizzle({ client: client as PGlite });
  await migrate(db, { migrationsFolder: packagePath("drizzle") });
  return db;
}

/** Built aside and then renamed, so that a first run that is cut short leaves no half-made database. */
async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  flushTree(unfinished);
  await rename(unfinished, folder);
  flushToDisk(path.dirname(folder));
}
