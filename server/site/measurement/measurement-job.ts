import { UserError } from "@/lib/errors";
import { shortfallOf } from "@/lib/site/measurement/wording";
import type { Context } from "@/server/context";
import { unfinishedRescoring } from "@/server/library/finish-rescoring";
import type { JobKind } from "@/server/storage/jobs/job";
import { countCases } from "./library-cases";
import type { Checkpoint } from "./measure-library";
import { countSigned } from "./signed-drafts";

/** The run is stored under the job's id. */
export const measurementJob: JobKind<object, null, Checkpoint> = {
  kind: "measurement",
  run: async (context, _input, run) => (await import("./measure-library")).measureLibrary(context, run),
};

export interface Readiness {
  /** Why the films cannot be measured. */
  shortfall: string | null;
  /** Signed reports are tallied however few the films are. */
  canStart: boolean;
}

export async function readiness(context: Context): Promise<Readiness> {
  const { db } = context;
  // The films cannot be counted until then, and the job waits for it.
  if (await unfinishedRescoring(context)) return { shortfall: null, canStart: true };
  const shortfall = shortfallOf({ ...(await countCases(db)), leftOut: 0 });
  return { shortfall, canStart: !shortfall || (await countSigned(db)) > 0 };
}

/** Resolves to the job's id. While one is going, it is that one's. */
export async function startMeasurement(context: Context): Promise<string> {
  const { shortfall, canStart } = await readiness(context);
  if (!canStart) throw new UserError(shortfall!);
  return context.jobs.start(measurementJob, {});
}
