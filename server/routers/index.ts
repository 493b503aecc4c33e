import { router } from "@/server/trpc";
import { accountRouter } from "./account";
import { backupRouter } from "./backup";
import { discoveryRouter } from "./discovery";
import { draftRouter } from "./draft";
import { endpointRouter } from "./endpoint";
import { evaluationRouter } from "./evaluation";
import { evidenceRouter } from "./evidence";
import { graphRouter } from "./graph";
import { jobRouter } from "./job";
import { libraryRouter } from "./library";
import { reportRouter } from "./report";
import { studyRouter } from "./study";

export const appRouter = router({
  account: accountRouter,
  backup: backupRouter,
  discovery: discoveryRouter,
  draft: draftRouter,
  endpoint: endpointRouter,
  evaluation: evaluationRouter,
  evidence: evidenceRouter,
  graph: graphRouter,
  job: jobRouter,
  library: libraryRouter,
  report: reportRouter,
  study: studyRouter,
});

export type AppRouter = typeof appRouter;
