import { readerProcedure, router } from "@/server/trpc";

export const accountRouter = router({
  me: readerProcedure.query(({ ctx }) => ctx.user),
});
