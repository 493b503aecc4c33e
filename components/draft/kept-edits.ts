import { editsSchema, type Edits } from "@/lib/generation/report";

/** Edits stay in this browser until the server has them, so that neither a reload nor an outage loses any. */
const editsKey = (studyId: string): string => `mcrag.edits.${studyId}`;
export const addendumKey = (studyId: string): string => `mcrag.addendum.${studyId}`;

export function keptEdits(studyId: string): Edits | undefined {
  return editsSchema.safeParse(JSON.parse(localStorage.getItem(editsKey(studyId)) ?? "null")).data;
}

export function keepEdits(studyId: string, edits: Edits | undefined): void {
  if (edits) localStorage.setItem(editsKey(studyId), JSON.stringify(edits));
  else localStorage.removeItem(editsKey(studyId));
}

export function forgetEdits(studyId: string): void {
  for (const key of [editsKey(studyId), addendumKey(studyId)]) localStorage.removeItem(key);
}

export function holdsEdits(): boolean {
  return Object.keys(localStorage).some((key) => key.startsWith(editsKey("")) || key.startsWith(addendumKey("")));
}
