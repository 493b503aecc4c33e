import { z } from "zod";
import { MAX_QUESTION_LENGTH } from "@/lib/generation/limits";
import { sentFilmSchema } from "@/lib/generation/sent-film";
import { readingQuerySchema } from "@/lib/retrieval/query";
import { ask, draftWithModel } from "@/server/generation/generate";
import { commandProcedure, readerProcedure, router } from "@/server/trpc";

const question = z
  .string()
  .trim()
  .min(1, "The question is empty. Ask one.")
  .max(MAX_QUESTION_LENGTH, `A question can be ${MAX_QUESTION_LENGTH} characters at most. Shorten it.`);

export const draftRouter = router({
  write: readerProcedure
    .meta({ audit: "exported" })
    .input(z.object({ query: readingQuerySchema, film: sentFilmSchema }))
    .mutation(({ ctx, input, signal }) => draftWithModel(ctx, input, signal)),
  ask: readerProcedure
    .meta({ audit: "viewed" })
    .input(z.object({ query: readingQuerySchema, question, film: sentFilmSchema.optional() }))
    .mutation(({ ctx, input, signal }) => ask(ctx, input, signal)),
  preferences: commandProcedure
    .meta({ audit: "exported" })
    .input(z.object({ limit: z.int().min(0) }))
    .mutation(async function* ({ ctx, input }) {
      yield* (await import("@/server/generation/preferences")).preferencePairs(ctx, input.limit);
    }),
});
