import { z } from "zod";
import { discoverySettingsSchema } from "@/lib/causal/discovery/settings";
import { dismissConcept, listInventedConcepts } from "@/server/discovery/invented-concepts";
import { startDiscovery } from "@/server/discovery/start";
import { readerProcedure, reviewerProcedure, router } from "@/server/trpc";

export const discoveryRouter = router({
  start: reviewerProcedure
    .input(discoverySettingsSchema.prefault({}))
    .mutation(({ ctx, input }) => startDiscovery(ctx, input)),
  inventedConcepts: readerProcedure.query(({ ctx }) => listInventedConcepts(ctx)),
  dismissConcept: reviewerProcedure
    .input(z.object({ name: z.string().max(500) }))
    .mutation(({ ctx, input }) => dismissConcept(ctx, input.name)),
});
