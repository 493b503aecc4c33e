import { UserError } from "@/lib/errors";
import type { Edits, Signature, SignedRecord, SignedReport } from "@/lib/generation/report";
import type { ReadingQuery } from "@/lib/retrieval/query";
import { mainFilm } from "@/lib/studies/study";
import type { Context } from "@/server/context";
import { addenda } from "@/server/db/schema/study-reports";
import { assessReading } from "@/server/retrieval/assess-reading";
import { joinLibrary } from "./join-library";
import { readSignedReport } from "./read-report";
import { requireStudy, writeReport } from "./save-report";

export interface SignRequest {
  studyId: string;
  edits: Edits;
  signer: string;
  query: ReadingQuery;
  /** The version that the signer was looking at. */
  graphVersion: number;
}

/** Someone who is signed in can sign only in their own name. */
function signatureOf({ user }: Context, typed: string): Signature {
  const [name, account] = user.account ? [user.name, user.account.email] : [typed, user.name];
  return { id: crypto.randomUUID(), name, account, at: new Date().toISOString() };
}

export async function signReport(context: Context, request: SignRequest): Promise<SignedReport> {
  const { studyId, edits, signer, query } = request;
  if (!edits.text.impression.trim()) throw new UserError("The report has no impression. Write one before signing.");
  if (Object.keys(query.supposed).length > 0) {
    throw new UserError("The reading still holds a supposition. Clear it, and check the report, before signing.");
  }
  const study = await requireStudy(context, studyId);
  const { graphVersion, evidence } = await assessReading(context, query);
  if (graphVersion !== request.graphVersion) {
    throw new UserError("The graph changed while you were reading. Check the report against it, then sign again.");
  }

  const film = mainFilm(study);
  const signed: SignedRecord = {
    signature: signatureOf(context, signer),
    filmKey: film.key,
    filmName: film.name,
    headers: [film.header, ...study.films.filter((other) => other !== film).map(({ header }) => header)],
    synthetic: study.synthetic,
    query,
    graphVersion,
    evidence: evidence.map(({ report, score }) => ({ id: report.id, score })),
  };
  if (!(await writeReport(context, studyId, edits, signed))) {
    throw new UserError("This report was changed or signed somewhere else. Look at that version first.");
  }
  return readSignedReport(context, studyId);
}

export async function addAddendum(
  context: Context,
  studyId: string,
  text: string,
  signer: string,
): Promise<SignedReport> {
  if (!text.trim()) throw new UserError("The addendum is empty. Write it before signing.");
  const { inLibrary } = await readSignedReport(context, studyId);
  await context.db.insert(addenda).values({ studyId, text, signature: signatureOf(context, signer) });
  // The library must not go on offering a report without its correction.
  return inLibrary ? joinLibrary(context, studyId) : readSignedReport(context, studyId);
}
