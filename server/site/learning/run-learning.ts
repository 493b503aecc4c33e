import { like, sql } from "drizzle-orm";
import { UserError } from "@/lib/errors";
import type { Backbone } from "@/lib/film/vision/backbone";
import { learn } from "@/lib/site/learning/learn";
import { FEWEST_PATIENTS } from "@/lib/site/learning/limits";
import type { Learned } from "@/lib/site/learning/types";
import type { Context } from "@/server/context";
import { activePoints, activeRetriever } from "@/server/film/active-retriever";
import { retrieverId } from "@/server/film/retriever";
import { currentModel } from "@/server/graph/current";
import { finishRescoring } from "@/server/library/finish-rescoring";
import { adaptations } from "@/server/storage/db/schema/adaptations";
import { filmHolds } from "@/server/storage/db/schema/film-holds";
import type { JobRun } from "@/server/storage/jobs/job";
import { paceOf } from "@/server/storage/jobs/pace";
import { siteModel, storeRun } from "./adaptation-store";
import { backboneHolder, installBackbone } from "./backbone-store";
import { labelledFilms, type LabelledFilm } from "./labelled-films";
import { inputTable, siteCases } from "./site-cases";
import { completeInputs, keepInputsOf, sourceOf } from "./stored-inputs";

const nothingLearned = (backbone?: Backbone): Learned => ({
  signs: activeRetriever().manifest.signs,
  backbone,
  heads: {},
  withoutFold: {},
  points: {},
});

function requireEnough(films: LabelledFilm[]): void {
  const patients = new Set(films.map(({ patient }) => patient)).size;
  if (patients >= 2 * FEWEST_PATIENTS) return;
  throw new UserError(
    `Learning needs reports that are understood, with their frontal films: for each finding, ${FEWEST_PATIENTS} patients with it and ${FEWEST_PATIENTS} without. ` +
      `This site has films of ${patients}. Import at least ${2 * FEWEST_PATIENTS - patients} more, with their films.`,
  );
}

/** A job that is resumed goes on with the backbone that it began with. */
async function backboneFrom(context: Context, source: string, run: JobRun<Backbone>): Promise<Backbone> {
  if (run.checkpoint && (await context.films.has(run.checkpoint.key))) return run.checkpoint;
  const progress = { stage: "Fetching the backbone", done: 0, total: null };
  await run.report(progress);
  const backbone = await installBackbone(context, source, run.signal);
  await run.report(progress, backbone);
  return backbone;
}

/** Deletes the backbones, and their features, that no stored run has. */
async function dropUnusedBackbones({ db, films }: Context): Promise<void> {
  const stored = await db
    .select({ backbone: sql<Backbone | null>`${adaptations.learned} -> 'backbone'` })
    .from(adaptations);
  const kept = stored.flatMap(({ backbone }) => backbone ?? []);
  await keepInputsOf(db, kept);
  for (const { holder, key } of await db
    .select()
    .from(filmHolds)
    .where(like(filmHolds.holder, backboneHolder("%")))) {
    if (!kept.some((backbone) => backbone.key === key)) await films.release(holder);
  }
}

export async function runLearning(context: Context, source: string | undefined, run: JobRun<Backbone>): Promise<null> {
  const { db, vocabulary } = context;
  await finishRescoring(context, run);
  const pace = paceOf(run);
  let films = await labelledFilms(context, pace);
  requireEnough(films);

  const { version: replaces, learned: current = nothingLearned() } = await siteModel(db);
  const backbone = source === undefined ? current.backbone : await backboneFrom(context, source, run);
  const isSameSource = sourceOf(backbone) === sourceOf(current.backbone);
  for (const needed of isSameSource ? [backbone] : [current.backbone, backbone]) {
    const keys = films.map(({ filmKey }) => filmKey);
    const usable = await completeInputs(context, keys, needed, pace);
    films = films.filter(({ filmKey }) => usable.has(filmKey));
  }
  requireEnough(films);

  const table = await inputTable(db, films, backbone, pace);
  const inUse = { learned: current, table: isSameSource ? table : await inputTable(db, films, current.backbone, pace) };
  const site = { vocabulary, model: (await currentModel(context)).model, points: activePoints() };
  const base = isSameSource ? current : nothingLearned(backbone);
  const result = await learn(site, await siteCases(context, films, table), { base, inUse }, pace);
  await storeRun(db, { id: run.id, retriever: retrieverId(), replaces, ...result });
  await dropUnusedBackbones(context);
  return null;
}
