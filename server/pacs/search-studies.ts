import { UserError } from "@/lib/errors";
import { JsonTag, readMatches, type PacsStudy } from "@/lib/pacs/dicom-json";
import { STUDIES_PER_PAGE } from "@/lib/pacs/limits";
import { matchingKeys, type PacsSearch } from "@/lib/pacs/search";
import type { Connection } from "./connection";
import { askPacs, DICOM_JSON, readJson, refusal } from "./request";

export interface StudyPage {
  studies: PacsStudy[];
  /** The offset of the next page, if there is one. */
  next: number | null;
}

/** A slash is legal in a query (RFC 3986 §3.4) and common in ids, and some servers never unescape. */
const escape = (value: string | number): string =>
  encodeURIComponent(String(value).toWellFormed()).replaceAll("%2F", "/");

/** QIDO-RS, paged as in PS3.18 §8.3.4.4. */
export function findStudies(
  connection: Connection,
  keys: Record<string, string>,
  offset: number,
  signal?: AbortSignal,
): Promise<StudyPage> {
  // Not every PACS warns of further matches, as it should. One more than a page finds out.
  const parameters = { ...keys, includefield: JsonTag.description, limit: STUDIES_PER_PAGE + 1, offset };
  const query = Object.entries(parameters).map(([name, value]) => `${name}=${escape(value)}`);
  const request = { path: `/studies?${query.join("&")}`, headers: { accept: DICOM_JSON }, signal };
  return askPacs(connection, request, async (response) => {
    if (!response.ok) throw refusal(response);
    // No match is a 204 or, in later editions of the standard, an empty list.
    const matches = readMatches((await readJson(response)) ?? []);
    const page = matches.slice(0, STUDIES_PER_PAGE);
    // A PACS may cap a page below the limit, and then only this warning tells.
    const warned = /\b299\b.*(?:additional results|exceeded the maximum)/i.test(response.headers.get("warning") ?? "");
    const hasMore = page.length > 0 && (warned || matches.length > page.length);
    return { studies: page.filter((study) => study !== undefined), next: hasMore ? offset + page.length : null };
  });
}

export function searchStudies(connection: Connection, search: PacsSearch, signal?: AbortSignal): Promise<StudyPage> {
  if (search.from && search.to && search.from > search.to) {
    throw new UserError("The first day is after the last. Swap them.");
  }
  return findStudies(connection, matchingKeys(search), search.offset ?? 0, signal);
}
