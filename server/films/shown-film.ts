import { and, eq, like } from "drizzle-orm";
import { filmFormat } from "@/lib/imaging/format";
import type { Context } from "@/server/context";
import { filmHolds } from "@/server/db/schema/film-holds";
import { holderOf } from "@/server/studies/holder";

/**
 * A stored film as a page gets it. One of the library or of an evaluation is another patient's, and loses its header.
 * It stays whole in a saved study, and for whoever names its study's UID, which the PACS tells and the library does not.
 */
export async function shownFilm({ db, films }: Context, key: string, studyUid?: string): Promise<Uint8Array> {
  const bytes = await films.get(key);
  const inStudy = and(eq(filmHolds.key, key), like(filmHolds.holder, holderOf("%")));
  if (filmFormat(bytes) !== "dicom" || (await db.$count(filmHolds, inStudy)) > 0) return bytes;

  const { readFilmHeader } = await import("@/lib/imaging/dicom/read-header");
  if (studyUid && studyUid === (await readFilmHeader(bytes)).studyUid) return bytes;
  const { pictureOnly } = await import("@/lib/imaging/dicom/picture-only");
  return new Uint8Array(await pictureOnly(bytes).arrayBuffer());
}
