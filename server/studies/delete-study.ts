import { eq } from "drizzle-orm";
import { requireAccess } from "@/server/auth/access";
import type { Context } from "@/server/context";
import { studies } from "@/server/db/schema/studies";
import { removeReports } from "@/server/library/remove-reports";
import { holderOf } from "./holder";
import { listStudies } from "./list-studies";

/**
 * Deletes a study with its films, its report, and the library's copy of that report, which has the study's id.
 * The row goes last, so that a deletion cut short can be seen and repeated. Only an administrator may delete a signed one.
 */
export async function deleteStudy(context: Context, id: string): Promise<void> {
  const [study] = await listStudies(context, id);
  if (study?.report === "signed") await requireAccess(context, "admin", "study.delete");
  await removeReports(context, [id]);
  await context.films.release(holderOf(id));
  await context.db.delete(studies).where(eq(studies.id, id));
}
