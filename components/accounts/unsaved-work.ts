import { holdsEdits } from "@/components/draft/kept-edits";
import { readStudies } from "@/components/worklist/browser-database";

/** In words, what this browser holds that the server does not. Null if nothing. */
export async function unsavedWork(): Promise<string | null> {
  const { length } = await readStudies().catch(() => []);
  if (length > 0) return `unsaved work on ${length === 1 ? "1 study" : `${length} studies`}`;
  return holdsEdits() ? "unsaved text of a report" : null;
}
