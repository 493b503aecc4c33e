import { eq } from "drizzle-orm";
import { UserError } from "@/lib/errors";
import type { SignedReport } from "@/lib/generation/report";
import { readStoreReply } from "@/lib/pacs/dicom-json";
import { uidSchema } from "@/lib/pacs/search";
import type { Context } from "@/server/context";
import { pacsDeliveries } from "@/server/db/schema/pacs";
import { latestSignature } from "@/server/reporting/export/sections";
import { readSignedReport } from "@/server/reporting/read-report";
import { requireConnection, type Connection } from "./connection";
import { asOnePart } from "./multipart";
import { askPacs, DICOM_JSON, readJson, refusal } from "./request";
import { findStudies } from "./search-studies";

export interface Delivery {
  /** Of the version that was sent. An addendum makes a later one. */
  signatureId: string;
  sentAt: string;
  warning: string | null;
}

/** STOW-RS, into a study that the PACS already has for this patient. Resolves to any warning. */
export async function storeReport(connection: Connection, report: SignedReport): Promise<string | undefined> {
  const [{ studyUid: stated, patientId = "" }] = report.signed.headers;
  const studyUid = uidSchema.safeParse(stated).data;
  if (!studyUid) throw new UserError("This film has no DICOM study for the report to join. Export the report instead.");
  // A PACS would otherwise make a new study, with a report and no film.
  const { studies } = await findStudies(connection, { StudyInstanceUID: studyUid }, 0);
  const same = studies.filter((study) => study.studyUid === studyUid);
  if (same.length === 0) throw new UserError("The PACS does not have this study. Send its films there first.");
  if (!same.some((study) => study.patientId === patientId)) {
    throw new UserError("The PACS has this study under another patient ID. Open it from the PACS, and report on that.");
  }

  const { reportAsDicomSr } = await import("@/server/reporting/export/dicom-sr");
  const { headers, body } = asOnePart(reportAsDicomSr(report));
  const request = { path: `/studies/${studyUid}`, headers: { ...headers, accept: DICOM_JSON }, body };
  // PS3.18 §10.5.3.1: 200 is stored, 202 is stored with warnings or in part, and 409 is not stored.
  return askPacs(connection, request, async (response) => {
    if (![200, 202, 409].includes(response.status)) throw refusal(response);
    const isRefused = response.status === 409;
    const reply = await (isRefused ? readJson(response).catch(() => undefined) : readJson(response));
    const { failure, warning } = readStoreReply(reply);
    if (failure || isRefused) {
      throw new UserError(
        `The PACS did not store the report: ${failure ?? "it gave no reason"}. Tell its administrator.`,
      );
    }
    if (warning) return `The PACS stored the report, but ${warning}.`;
    return response.status === 202
      ? "The PACS took the report, with a warning that it did not explain. Check it there."
      : undefined;
  });
}

/** Sending again is harmless: one version of a report always has one UID. */
export async function sendReport(context: Context, studyId: string): Promise<Delivery> {
  const connection = await requireConnection(context);
  const report = await readSignedReport(context, studyId);
  const warning = (await storeReport(connection, report)) ?? null;
  const row = { studyId, signatureId: latestSignature(report).id, sentAt: new Date(), warning };
  await context.db.insert(pacsDeliveries).values(row).onConflictDoUpdate({ target: pacsDeliveries.studyId, set: row });
  return { ...row, sentAt: row.sentAt.toISOString() };
}

export async function lastDelivery({ db }: Context, studyId: string): Promise<Delivery | null> {
  const [row] = await db.select().from(pacsDeliveries).where(eq(pacsDeliveries.studyId, studyId));
  return row ? { ...row, sentAt: row.sentAt.toISOString() } : null;
}
