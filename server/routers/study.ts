import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { studySchema } from "@/lib/studies/study";
import { deleteStudy } from "@/server/studies/delete-study";
import { listStudies } from "@/server/studies/list-studies";
import { saveStudy, StaleStudyError } from "@/server/studies/save-study";
import { readerProcedure, router } from "@/server/trpc";

export const studyRouter = router({
  list: readerProcedure.meta({ audit: "viewed" }).query(({ ctx }) => listStudies(ctx)),

  save: readerProcedure
    .input(z.object({ study: studySchema, graphVersion: z.int32().min(0), overwrite: z.boolean().default(false) }))
    .mutation(({ ctx, input }) =>
      saveStudy(ctx, input).catch((error: unknown) => {
        throw error instanceof StaleStudyError ? new TRPCError({ code: "CONFLICT", message: error.message }) : error;
      }),
    ),

  delete: readerProcedure
    .meta({ audit: "deleted" })
    .input(z.object({ id: z.uuid() }))
    .mutation(({ ctx, input }) => deleteStudy(ctx, input.id)),

  siteConcepts: readerProcedure.query(({ ctx }) => ctx.vocabulary.siteConcepts),
});
