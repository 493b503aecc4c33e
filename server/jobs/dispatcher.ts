import os from "node:os";
import { asc, inArray } from "drizzle-orm";
import pLimit from "p-limit";
import type { Database } from "@/server/db/database";
import { heldLocks } from "@/server/db/locks";
import type { Postgres } from "@/server/db/postgres";
import { jobs, UNFINISHED, type JobRow } from "@/server/db/schema/jobs";
import { logFault } from "@/server/failure";
import type { JobKind } from "./job";
import type { Claim, JobRunner } from "./job-runner";
import { RESUMABLE } from "./resumable";
import { openWorkerQueues, queueOf, type WorkerQueues } from "./worker-queues";

/** Sees to it that some process runs a job. */
export interface Dispatcher {
  follow(kind: JobKind, id: string): void;
  followAll(): Promise<void>;
  work(): Promise<void>;
  runsElsewhere(id: string): Promise<boolean>;
  stop(): Promise<void>;
}

const LOOK_EVERY_MS = 1000;

const jobLock = (id: string): string => `job ${id}`;
const kindLock = (kind: string): string => `jobs of kind ${kind}`;

function unfinishedJobs(db: Database): Promise<Pick<JobRow, "id" | "kind" | "host">[]> {
  const { id, kind, host, status, createdAt } = jobs;
  return db.select({ id, kind, host }).from(jobs).where(inArray(status, UNFINISHED)).orderBy(asc(createdAt));
}

/** The embedded store has one process, which runs everything. */
export function localDispatcher(db: Database, runner: JobRunner): Dispatcher {
  async function followAll(): Promise<void> {
    for (const { id, kind } of await unfinishedJobs(db))
      if (RESUMABLE[kind]) void runner.run(await RESUMABLE[kind](), id);
  }
  return {
    follow: (kind, id) => void runner.run(kind, id),
    followAll,
    work: followAll,
    runsElsewhere: async () => false,
    stop: async () => undefined,
  };
}

/**
 * A job runs only under its lock. pg-boss 10 has no heartbeat, so it learns of a dead worker only when the job's
 * time is up; a lock is free at once, and the job is then offered again.
 */
export const claimOn =
  (postgres: Postgres): Claim =>
  ({ kind, sideBySide }, id) =>
    postgres.lease(sideBySide ? [jobLock(id)] : [kindLock(kind), jobLock(id)]);

/** A job that nobody is running goes to the workers through pg-boss, or, if there are none, runs here. */
export function sharedDispatcher(postgres: Postgres, runner: JobRunner): Dispatcher {
  const followed = new Map<string, JobKind>();
  let followsAll = false;
  let queues: Promise<WorkerQueues> | undefined;
  const inTurn = pLimit(1);
  let timer: NodeJS.Timeout | undefined;

  function workerQueues(): Promise<WorkerQueues> {
    queues ??= openWorkerQueues(postgres).catch((error: unknown) => {
      queues = undefined;
      throw error;
    });
    return queues;
  }

  async function look(): Promise<void> {
    const known = [...followed.keys(), ...runner.active.keys()];
    const rows = await unfinishedJobs(postgres.db);
    for (const id of known.filter((one) => !rows.some((row) => row.id === one))) {
      followed.delete(id);
      runner.active.get(id)?.cancel.abort();
    }
    if (rows.length === 0) return;
    const isHeld = await heldLocks(postgres.db);
    for (const { id, kind: name, host } of rows) {
      const kind = followed.get(id) ?? (followsAll ? await RESUMABLE[name]?.() : undefined);
      if (!kind || isHeld(jobLock(id)) || isHeld(kindLock(name))) continue;
      if (isHeld(queueOf(name, host))) await (await workerQueues()).offer(queueOf(name, host), id);
      else if (host === null || host === os.hostname()) void runner.run(kind, id);
    }
  }

  function lookNow(): Promise<void> {
    return inTurn(async () => {
      clearTimeout(timer);
      if (runner.stopping.aborted) return;
      await look().catch((error: unknown) => logFault("the job queue", error));
      if (followsAll || followed.size > 0) timer = setTimeout(() => void lookNow(), LOOK_EVERY_MS);
    });
  }

  function followAll(): Promise<void> {
    followsAll = true;
    return lookNow();
  }

  return {
    follow(kind, id) {
      if (followed.has(id)) return;
      followed.set(id, kind);
      void lookNow();
    },
    followAll,
    async work() {
      await (await workerQueues()).work(async (kind, id) => runner.run(await RESUMABLE[kind]!(), id));
      await followAll();
    },
    runsElsewhere: async (id) => (await heldLocks(postgres.db))(jobLock(id)),
    async stop() {
      await lookNow();
      await (await queues)?.close();
    },
  };
}
