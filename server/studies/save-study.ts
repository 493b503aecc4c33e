import { eq, sql } from "drizzle-orm";
import { UserError } from "@/lib/errors";
import { fileKeys, type SavedStudy, type Study } from "@/lib/studies/study";
import type { Context } from "@/server/context";
import { studies } from "@/server/db/schema/studies";
import { readReport } from "@/server/reporting/read-report";
import { holderOf } from "./holder";
import { listStudies } from "./list-studies";

export class StaleStudyError extends UserError {
  constructor() {
    super("This study was saved somewhere else after you opened it. Replace that version, or discard your changes.");
  }
}

export interface SaveRequest {
  study: Study;
  graphVersion: number;
  /** Saves even over a version that the reader has not seen. */
  overwrite: boolean;
}

/** The study's files must be in the film store already. */
export async function saveStudy(
  context: Context,
  { study, graphVersion, overwrite }: SaveRequest,
): Promise<SavedStudy> {
  const { id, films, work, synthetic, revision } = study;
  const [before] = await listStudies(context, id);
  if (!before && revision > 0) throw new UserError("This study has been deleted from the server. Delete it here too.");
  const signed = (await readReport(context, id))?.signed;
  // Whether or not the reader means to overwrite, this would delete the film.
  if (signed && !fileKeys(study).includes(signed.filmKey)) {
    if (!overwrite) throw new StaleStudyError();
    throw new UserError("This study's report was signed on a film that your version lacks. Discard your changes.");
  }

  // Both versions' films are held while it is open which of the two will stand.
  await context.films.hold(holderOf(id), [...fileKeys(study), ...(before ? fileKeys(before) : [])]);
  const content = { films, work, synthetic, graphVersion, savedAt: new Date() };
  const written = await context.db
    .insert(studies)
    .values({ id, revision: 1, addedAt: new Date(study.addedAt), ...content })
    .onConflictDoUpdate({
      target: studies.id,
      set: { ...content, revision: sql`${studies.revision} + 1` },
      setWhere: overwrite ? undefined : eq(studies.revision, revision),
    })
    .returning({ id: studies.id });

  const saved = (await listStudies(context, id))[0]!;
  await context.films.hold(holderOf(id), fileKeys(saved));
  if (written.length === 0) throw new StaleStudyError();
  return saved;
}
