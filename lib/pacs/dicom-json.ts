import { z } from "zod";
import { UserError } from "@/lib/errors";
import { uidSchema } from "./search";

/** The attributes that are read, from PS3.6. */
export const JsonTag = {
  studyDate: "00080020",
  studyTime: "00080030",
  accession: "00080050",
  modalities: "00080061",
  description: "00081030",
  warningReason: "00081196",
  failureReason: "00081197",
  failed: "00081198",
  stored: "00081199",
  patientName: "00100010",
  patientId: "00100020",
  birthDate: "00100030",
  sex: "00100040",
  studyUid: "0020000D",
} as const;

/** PS3.18 §F.2. An attribute that is empty has no Value. */
const attributeSchema = z.object({ Value: z.array(z.unknown()) });
const nameSchema = z.object({ Alphabetic: z.string(), Ideographic: z.string(), Phonetic: z.string() }).partial();

function valuesOf(dataSet: unknown, tag: string): unknown[] {
  const attributes = dataSet as Record<string, unknown> | null | undefined;
  return attributeSchema.safeParse(attributes?.[tag] ?? attributes?.[tag.toLowerCase()]).data?.Value ?? [];
}

function textsOf(dataSet: unknown, tag: string): string[] {
  return valuesOf(dataSet, tag).flatMap((value) => {
    if (typeof value === "string" || typeof value === "number") return String(value).trim() || [];
    const name = nameSchema.safeParse(value).data;
    return (name?.Alphabetic || name?.Ideographic || name?.Phonetic) ?? [];
  });
}

export interface PacsStudy {
  studyUid: string;
  /** With DICOM's ^ between its parts. */
  patientName: string;
  patientId: string;
  /** As 2025-03-31, or empty. */
  birthDate: string;
  sex: string;
  date: string;
  /** As 14:05, or empty. */
  time: string;
  accession: string;
  description: string;
  modalities: string[];
}

export const NOT_DICOMWEB =
  "The PACS answered, but not in DICOMweb. Check that its address is that of the DICOMweb service, such as …/dicom-web.";

/** One entry for each match, in the order given. A match without a usable UID is undefined, but keeps its place. */
export function readMatches(reply: unknown): (PacsStudy | undefined)[] {
  if (!Array.isArray(reply)) throw new UserError(NOT_DICOMWEB);
  return reply.map((match: unknown) => {
    const text = (name: keyof typeof JsonTag): string => textsOf(match, JsonTag[name])[0] ?? "";
    const iso = (date: string): string => /^(\d{4})[.-]?(\d\d)[.-]?(\d\d)/.exec(date)?.slice(1).join("-") ?? "";
    if (!uidSchema.safeParse(text("studyUid")).success) return undefined;
    return {
      studyUid: text("studyUid"),
      patientName: text("patientName"),
      patientId: text("patientId"),
      birthDate: iso(text("birthDate")),
      sex: text("sex"),
      date: iso(text("studyDate")),
      time: /^(\d\d):?(\d\d)/.exec(text("studyTime"))?.slice(1).join(":") ?? "",
      accession: text("accession"),
      description: text("description"),
      modalities: textsOf(match, JsonTag.modalities).flatMap((modality) => modality.split("\\")),
    };
  });
}

/** By their code in hexadecimal: PS3.18 §I.2.2 and, for warnings, PS3.4 §B.2.3. */
const REASONS: [RegExp, string][] = [
  [/^A7/, "it is out of space or other resources"],
  [/^(?:A9|B007)/, "it finds the report unlike a Basic Text SR"],
  [/^C122/, "it does not take the report's transfer syntax"],
  [/^C/, "it cannot understand the report"],
  [/^0122/, "it does not take Basic Text SR"],
  [/^B000/, "it changed some of the report's attributes"],
  [/^B006/, "it discarded some of the report's attributes"],
];

function reasonIn(items: unknown[], tag: string): string | undefined {
  const [code] = items.flatMap((item) => textsOf(item, tag));
  if (!code || !Number.isInteger(Number(code))) return undefined;
  const hex = Number(code).toString(16).toUpperCase().padStart(4, "0");
  return `${REASONS.find(([pattern]) => pattern.test(hex))?.[1] ?? "it gave no plain reason"} (DICOM status ${hex})`;
}

/** The Store Instances Response Module (PS3.18 Annex I), for a request that held one instance. */
export function readStoreReply(reply: unknown): { failure?: string; warning?: string } {
  const module: unknown = Array.isArray(reply) ? reply[0] : reply;
  const failed = valuesOf(module, JsonTag.failed);
  return {
    failure: failed.length > 0 ? (reasonIn(failed, JsonTag.failureReason) ?? "it gave no reason") : undefined,
    warning: reasonIn(valuesOf(module, JsonTag.stored), JsonTag.warningReason),
  };
}
