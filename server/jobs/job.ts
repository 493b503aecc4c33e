import type { Context } from "@/server/context";
import type { jobs } from "@/server/db/schema/jobs";

export interface Progress {
  /** What is being done, for people: "Reading reports". */
  stage: string;
  done: number;
  /** Null where it is not known. */
  total: number | null;
}

export interface JobRun<Checkpoint> {
  id: string;
  /** Aborted on cancel and on shutdown. */
  signal: AbortSignal;
  /** What an earlier, interrupted run last saved. */
  checkpoint: Checkpoint | undefined;
  /** Stores progress, lets waiting requests through, and throws if the job should stop. */
  report(progress: Progress, checkpoint?: Checkpoint): Promise<void>;
}

/** Input, checkpoint and result are stored as JSON. */
export interface JobKind<Input = unknown, Result = unknown, Checkpoint = unknown> {
  kind: string;
  /** Lets several processes each run one at a time. Otherwise only one runs anywhere. */
  sideBySide?: boolean;
  /** True where the input names a path, which means nothing on another machine. */
  readsThisDisk?(input: Input): boolean;
  run(context: Context, input: Input, run: JobRun<Checkpoint>): Promise<Result>;
}

export interface JobState<Result = unknown> extends Progress {
  id: string;
  kind: string;
  status: (typeof jobs.$inferSelect)["status"];
  /** True once it is done, failed or cancelled. */
  ended: boolean;
  result: Result | null;
  error: string | null;
}
