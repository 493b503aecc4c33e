import os from "node:os";
import { setTimeout } from "node:timers/promises";
import { and, desc, eq, inArray, ne } from "drizzle-orm";
import { UserError } from "@/lib/errors";
import type { Context } from "@/server/context";
import type { Database } from "@/server/db/database";
import { lockUntilCommit } from "@/server/db/locks";
import type { Postgres } from "@/server/db/postgres";
import { jobs, UNFINISHED, type JobRow } from "@/server/db/schema/jobs";
import { claimOn, localDispatcher, sharedDispatcher } from "./dispatcher";
import type { JobKind, JobState } from "./job";
import { createJobRunner } from "./job-runner";
import { RESUMABLE } from "./resumable";

/** The jobs table is the record of every job, on both stores. Only who runs a job differs: see `Dispatcher`. */
export interface JobQueue {
  /** Resolves to the job's id at once. An unfinished job with the same input is continued instead of repeated. */
  start<Input>(kind: JobKind<Input>, input: Input): Promise<string>;
  get(id: string): Promise<JobState>;
  latest(kind: string): Promise<JobState | null>;
  /** Whether some process is running it, or is about to. */
  isRunning(id: string): Promise<boolean>;
  /** Waits until the job has ended, or this process stops. */
  settled(id: string): Promise<JobState>;
  cancel(id: string): Promise<void>;
  /** Continues a failed, cancelled or interrupted job from its checkpoint. */
  resume(id: string): Promise<void>;
  /** Takes up the jobs that other processes left unfinished: now, and on PostgreSQL from now on. */
  resumeInterrupted(): Promise<void>;
  /** Makes this process a worker, to which servers and commands leave their jobs. */
  work(): Promise<void>;
  /** Interrupts every job, leaving it to be resumed. */
  stop(): Promise<void>;
}

const SETTLE_POLL_MS = 100;

export function createJobQueue(db: Database, context: () => Context, postgres?: Postgres): JobQueue {
  const runner = createJobRunner(db, context, postgres && claimOn(postgres));
  const dispatcher = postgres ? sharedDispatcher(postgres, runner) : localDispatcher(db, runner);

  function toState({ id, kind, stage, done, total, result, ...row }: JobRow): JobState {
    const error = runner.unrecorded.get(id) ?? row.error;
    const status = runner.unrecorded.has(id) ? "failed" : row.status;
    return { id, kind, status, stage, done, total, result, error, ended: !UNFINISHED.includes(status) };
  }

  async function get(id: string): Promise<JobState> {
    const [row] = await db.select().from(jobs).where(eq(jobs.id, id));
    if (!row) throw new UserError(`There is no job ${id}. Start it again.`);
    return toState(row);
  }

  return {
    async start(kind, input) {
      const host = kind.readsThisDisk?.(input) ? os.hostname() : null;
      const id = await db.transaction(async (transaction) => {
        await lockUntilCommit(transaction, "starting a job");
        const same = and(eq(jobs.kind, kind.kind), eq(jobs.input, input), inArray(jobs.status, UNFINISHED));
        const [unfinished] = await transaction.update(jobs).set({ host }).where(same).returning({ id: jobs.id });
        const fresh = { kind: kind.kind, input, host, status: "queued" } as const;
        return (unfinished ?? (await transaction.insert(jobs).values(fresh).returning({ id: jobs.id }))[0]!).id;
      });
      dispatcher.follow(kind, id);
      return id;
    },
    get,
    async latest(kind) {
      const [row] = await db.select().from(jobs).where(eq(jobs.kind, kind)).orderBy(desc(jobs.createdAt)).limit(1);
      return row ? toState(row) : null;
    },
    isRunning: async (id) => runner.active.has(id) || dispatcher.runsElsewhere(id),
    async settled(id) {
      for (;;) {
        await runner.active.get(id)?.settled;
        const job = await get(id);
        if (job.ended || !postgres || runner.stopping.aborted) return job;
        // The process that has it may die, and then this one must see to it.
        const kind = await RESUMABLE[job.kind]?.();
        if (kind) dispatcher.follow(kind, id);
        await setTimeout(SETTLE_POLL_MS);
      }
    },
    async cancel(id) {
      await db
        .update(jobs)
        .set({ status: "cancelled" })
        .where(and(eq(jobs.id, id), inArray(jobs.status, UNFINISHED)));
      runner.active.get(id)?.cancel.abort();
    },
    async resume(id) {
      if (runner.active.get(id)?.cancel.signal.aborted) await runner.active.get(id)?.settled;
      const job = await get(id);
      if (job.status === "done" || runner.active.has(id)) return;
      const kind = await RESUMABLE[job.kind]?.();
      if (!kind) throw new UserError("This job cannot be resumed. Start it again.");
      await db
        .update(jobs)
        .set({ status: "queued", error: null })
        .where(and(eq(jobs.id, id), ne(jobs.status, "done"), ne(jobs.status, "running")));
      dispatcher.follow(kind, id);
    },
    resumeInterrupted: () => dispatcher.followAll(),
    work: () => dispatcher.work(),
    async stop() {
      await Promise.all([runner.stop(), dispatcher.stop()]);
    },
  };
}
