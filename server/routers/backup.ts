import { z } from "zod";
import { writeBackup } from "@/server/backup/write-backup";
import { commandProcedure, router } from "@/server/trpc";

export const backupRouter = router({
  write: commandProcedure
    .meta({ audit: "exported" })
    .input(z.object({ file: z.string() }))
    .mutation(({ ctx, input }) => writeBackup(ctx, input.file)),
});
