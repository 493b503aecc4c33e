import { setTimeout } from "node:timers/promises";
import { UserError } from "@/lib/errors";
import type { Context } from "@/server/context";
import type { JobRun, JobState } from "@/server/storage/jobs/job";

const POLL_MS = 200;

/** The job that scores the library's films with a new model, until it is done. Films that it has not reached have no signs. */
export async function unfinishedRescoring({ jobs }: Context): Promise<JobState | undefined> {
  const job = await jobs.latest("rescore");
  return job && job.status !== "done" ? job : undefined;
}

/** For a job that needs every film's signs, and would otherwise take a part of the library for the whole. */
export async function finishRescoring(context: Context, run: Pick<JobRun<unknown>, "report">): Promise<void> {
  const { jobs } = context;
  let job = await unfinishedRescoring(context);
  if (!job) return;
  if (job.ended || !(await jobs.isRunning(job.id))) await jobs.resume(job.id);
  while (!(job = await jobs.get(job.id)).ended) {
    await run.report({ stage: job.stage, done: job.done, total: job.total });
    await setTimeout(POLL_MS);
  }
  if (job.status !== "done") {
    throw new UserError(
      `The library's films must first be scored with the new model. ${job.error ?? "That was cancelled."}`,
    );
  }
}
