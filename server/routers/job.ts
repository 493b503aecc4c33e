import { z } from "zod";
import { requireAccess } from "@/server/auth/access";
import { readerProcedure, reviewerProcedure, router } from "@/server/trpc";

const byId = z.object({ id: z.uuid() });

/** A graph reviewer steers discovery. Every other job is an administrator's. */
const steering = reviewerProcedure.input(byId).use(async ({ ctx, input, path, next }) => {
  if ((await ctx.jobs.get(input.id)).kind !== "discovery") await requireAccess(ctx, "admin", path);
  return next();
});

export const jobRouter = router({
  get: readerProcedure.input(byId).query(({ ctx, input }) => ctx.jobs.get(input.id)),
  latest: readerProcedure
    .input(z.object({ kind: z.string().max(64) }))
    .query(({ ctx, input }) => ctx.jobs.latest(input.kind)),
  cancel: steering.mutation(({ ctx, input }) => ctx.jobs.cancel(input.id)),
  resume: steering.mutation(({ ctx, input }) => ctx.jobs.resume(input.id)),
});
