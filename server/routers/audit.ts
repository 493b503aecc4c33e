import { z } from "zod";
import { auditFilterSchema } from "@/lib/accounts/audit";
import { AUDIT_PAGE_SIZE } from "@/lib/accounts/limits";
import { browseAudit } from "@/server/audit/browse";
import { adminProcedure, router } from "@/server/trpc";

export const auditRouter = router({
  list: adminProcedure
    .meta({ audit: "viewed" })
    .input(auditFilterSchema.extend({ cursor: z.int().optional() }))
    .query(({ ctx, input }) => browseAudit(ctx, input, AUDIT_PAGE_SIZE)),
  export: adminProcedure
    .meta({ audit: "exported" })
    .input(auditFilterSchema.extend({ format: z.enum(["csv", "json"]) }))
    .mutation(async function* ({ ctx, input }) {
      yield* (await import("@/server/audit/export-audit")).exportAudit(ctx, input, input.format);
    }),
});
