import { endpointSettingsSchema } from "@/lib/generation/endpoint-settings";
import { describeEndpoint, removeEndpoint, saveEndpoint } from "@/server/generation/endpoint-store";
import { testEndpoint } from "@/server/generation/test-endpoint";
import { adminProcedure, readerProcedure, router } from "@/server/trpc";

export const endpointRouter = router({
  get: readerProcedure.query(({ ctx }) => describeEndpoint(ctx)),
  save: adminProcedure.input(endpointSettingsSchema).mutation(({ ctx, input }) => saveEndpoint(ctx, input)),
  test: adminProcedure
    .input(endpointSettingsSchema)
    .mutation(({ ctx, input, signal }) => testEndpoint(ctx, input, signal)),
  remove: adminProcedure.mutation(({ ctx }) => removeEndpoint(ctx)),
});
