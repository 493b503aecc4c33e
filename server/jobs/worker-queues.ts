import os from "node:os";
import { setTimeout } from "node:timers/promises";
import { lockKey } from "@/server/db/locks";
import type { Postgres } from "@/server/db/postgres";
import { logFault } from "@/server/failure";
import { RESUMABLE } from "./resumable";

type Run = (kind: string, id: string) => Promise<void>;

/** pg-boss carries only a job's id. Its input, progress and result stay in the jobs table. */
export interface WorkerQueues {
  /** Offering a job that is already waiting does nothing. */
  offer(queue: string, id: string): Promise<void>;
  /** Takes one job at a time from each queue that this machine can serve. */
  work(run: Run): Promise<void>;
  close(): Promise<void>;
}

/** Also the name of a lock that the queue's workers share, by which others know that it has some. */
export const queueOf = (kind: string, host: string | null): string =>
  host === null ? kind : `${kind}-${lockKey(host)}`;

/** The longest that pg-boss allows. A longer job goes on under its lock. */
const EXPIRE_SECONDS = 23 * 60 * 60;
const FETCH_EVERY_MS = 1000;

export async function openWorkerQueues(postgres: Postgres): Promise<WorkerQueues> {
  // Both load the PostgreSQL driver, which the embedded store does without.
  const [{ default: PgBoss }, { keepLease }] = await Promise.all([import("pg-boss"), import("@/server/db/lease")]);
  const boss = new PgBoss({ db: { executeSql: postgres.query }, schedule: false });
  const log = (error: unknown): void => logFault("the job queue", error);

  /** Two processes that create pg-boss's tables at once can deadlock. */
  async function alone(create: () => Promise<unknown>): Promise<void> {
    const lease = await postgres.lease(["creating queues"], { wait: true });
    await create().finally(() => lease?.release());
  }

  await alone(() => boss.on("error", log).start());
  const closing = new AbortController();
  const serving: Promise<void>[] = [];
  let leave: (() => Promise<void>) | undefined;

  // pg-boss's own loop does not await `complete`, so a restart of the database would end the process.
  async function serve(queue: string, kind: string, run: Run): Promise<void> {
    while (!closing.signal.aborted) {
      const [job] = await boss.fetch<{ id: string }>(queue);
      if (!job) await setTimeout(FETCH_EVERY_MS, undefined, closing).catch(() => undefined);
      else
        await run(kind, job.data.id)
          .then(() => boss.complete(queue, job.id))
          .catch(log);
    }
  }

  return {
    async offer(queue, id) {
      await boss.send(queue, { id }, { singletonKey: id, retryLimit: 0, expireInSeconds: EXPIRE_SECONDS });
    },
    async work(run) {
      const served = Object.keys(RESUMABLE).flatMap((kind) =>
        [null, os.hostname()].map((host) => ({ kind, name: queueOf(kind, host) })),
      );
      const names = served.map(({ name }) => name);
      await alone(async () => {
        for (const name of names) await boss.createQueue(name, { name, policy: "short" });
      });
      serving.push(...served.map(({ kind, name }) => serve(name, kind, run)));
      leave = await keepLease(() => postgres.lease(names, { mode: "shared" }));
    },
    async close() {
      closing.abort();
      await Promise.all([leave?.(), ...serving]);
      await boss.stop();
    },
  };
}
