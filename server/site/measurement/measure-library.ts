import { setImmediate } from "node:timers/promises";
import { UserError } from "@/lib/errors";
import type { Pace } from "@/lib/pace";
import type { Site } from "@/lib/reading/types";
import { namedDrafts, tallyDraft } from "@/lib/site/measurement/tally-drafts";
import { judgeFilm, measuredFindings, mistakesIn, startTally, tallyPatient } from "@/lib/site/measurement/tally-films";
import type { FilmTally, JudgedFilm } from "@/lib/site/measurement/tally-films";
import type { DraftTally, FilmCounts } from "@/lib/site/measurement/types";
import { shortfallOf } from "@/lib/site/measurement/wording";
import type { Context } from "@/server/context";
import { currentModel } from "@/server/graph/current";
import { caseTable } from "@/server/graph/discovery/case-table";
import { referenceRowOf } from "@/server/graph/discovery/reference";
import { finishRescoring } from "@/server/library/finish-rescoring";
import { labellerId } from "@/server/library/index-reports";
import { SIGNED_SOURCE } from "@/server/library/teaching";
import { measurements } from "@/server/storage/db/schema/measurements";
import type { JobRun } from "@/server/storage/jobs/job";
import { paceOf } from "@/server/storage/jobs/pace";
import { siteModel } from "../learning/adaptation-store";
import { heldOutReader, type HeldOutReader } from "../learning/held-out-signs";
import { listCases, readCases, type CaseList } from "./library-cases";
import { countSigned, signedAfter } from "./signed-drafts";

const FILMS_AT_ONCE = 250;
const READING = "Reading the library's films";
const TALLYING = "Holding drafts against signed reports";

export interface Checkpoint {
  /** All that the sums depend on. A run that finds another when it resumes starts again. */
  basis: string;
  counts: FilmCounts;
  films: FilmTally;
  drafts: DraftTally;
  lastPatient?: string;
  lastStudy?: string;
}

interface Measuring {
  context: Context;
  site: Site;
  run: JobRun<Checkpoint>;
  pace: Pace;
  sums: Checkpoint;
  /** Only where the site has an adaptation. */
  readLearned?: HeldOutReader;
}

/** Whole patients, some hundreds of films at a time. */
function* inBatches(patients: CaseList["patients"]): Generator<CaseList["patients"]> {
  let [from, films] = [0, 0];
  for (const [at, [, ids]] of patients.entries()) {
    if ((films += ids.length) < FILMS_AT_ONCE && at < patients.length - 1) continue;
    yield patients.slice(from, at + 1);
    [from, films] = [at + 1, 0];
  }
}

async function tallyFilms(measuring: Measuring, list: CaseList, fitted: Set<string | null>): Promise<void> {
  const { context, site, run, pace, sums, readLearned } = measuring;
  const { counts, lastPatient = "" } = sums;
  for (const batch of inBatches(list.patients.filter(([key]) => key > lastPatient))) {
    const cases = await readCases(
      context.db,
      batch.flatMap(([, ids]) => ids),
    );
    const learned = await readLearned?.([...cases.values()].map(({ filmKey }) => filmKey!));
    for (const [, ids] of batch) {
      const judged: JudgedFilm[] = [];
      for (const film of ids.flatMap((id) => cases.get(id) ?? [])) {
        await pace(READING, counts.films++, list.films);
        // A reader's request waits for one film at most.
        await setImmediate();
        judged.push(judgeFilm(site, { ...film, signs: { ...film.signs, ...learned?.get(film.filmKey!) } }));
        if (!film.patient) counts.unidentified++;
        if (fitted.has(film.id)) counts.fitted++;
        if (referenceRowOf(film) !== undefined) counts.trained++;
        if (film.source === SIGNED_SOURCE) counts.drafted++;
      }
      tallyPatient(sums.films, judged);
      if (judged.length > 0) counts.patients++;
    }
    sums.lastPatient = batch.at(-1)![0];
    await run.report({ stage: READING, done: counts.films, total: list.films }, sums);
  }
}

async function tallyDrafts({ context: { db }, site, run, pace, sums }: Measuring): Promise<void> {
  const total = await countSigned(db);
  for (;;) {
    const batch = await signedAfter(db, sums.lastStudy);
    if (batch.length === 0) return;
    for (const report of batch) {
      await pace(TALLYING, sums.drafts.signed, total);
      tallyDraft(sums.drafts, site, report);
    }
    sums.lastStudy = batch.at(-1)!.studyId;
    await run.report({ stage: TALLYING, done: sums.drafts.signed, total }, sums);
  }
}

/** Holds the reading of each library film against its report, and each draft against what was signed. */
export async function measureLibrary(context: Context, run: JobRun<Checkpoint>): Promise<null> {
  const { db, vocabulary } = context;
  await finishRescoring(context, run);
  const [{ model, version: graphVersion }, table] = await Promise.all([currentModel(context), caseTable(context)]);
  const { id: retriever, points, learned } = await siteModel(db);
  const basis = JSON.stringify([retriever, points, graphVersion, table.revision, labellerId(vocabulary)]);
  const fresh: Checkpoint = {
    basis,
    counts: { films: 0, patients: 0, unidentified: 0, fitted: 0, trained: 0, drafted: 0 },
    films: startTally(vocabulary),
    drafts: { signed: 0, unchanged: 0, findings: {} },
  };
  const sums = run.checkpoint?.basis === basis ? run.checkpoint : fresh;
  const pace = paceOf(run);
  const readLearned = learned && (await heldOutReader(context, learned, pace));
  const measuring = { context, site: { vocabulary, model, points }, run, pace, sums, readLearned };

  const list = await listCases(context, pace);
  const shortfall = shortfallOf(list);
  if (!shortfall) await tallyFilms(measuring, list, new Set(table.reportIds));
  await tallyDrafts(measuring);
  if (shortfall && sums.drafts.signed === 0) throw new UserError(shortfall);
  if ((await siteModel(db)).id !== retriever)
    throw new UserError("The model was changed while it was measured. Try again.");

  const figures = {
    ...sums.counts,
    reports: list.reports,
    leftOut: list.leftOut,
    shortfall,
    findings: measuredFindings(sums.films, vocabulary),
    drafts: namedDrafts(sums.drafts, vocabulary),
  };
  await db
    .insert(measurements)
    .values({ id: run.id, model: retriever, graphVersion, figures, mistakes: mistakesIn(sums.films) })
    .onConflictDoNothing();
  return null;
}
