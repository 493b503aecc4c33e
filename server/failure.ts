import { z } from "zod";
import { UserError } from "@/lib/errors";
import { readEnv } from "./env";

/** The database or the bucket did not answer. Not a `UserError`, which an import would blame on the row in hand. */
export class Outage extends Error {
  override name = "Outage";
}

export const DISK_FULL = "The disk is full. Free some space and try again.";

function causes(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causes(error.cause)] : [];
}

export const isOutage = (error: unknown): boolean => causes(error).some((cause) => cause instanceof Outage);

/** The message for a failure that is no fault of the program's, if this is one. */
export function expectedMessage(error: unknown): string | undefined {
  for (const cause of causes(error)) {
    if (cause instanceof UserError || cause instanceof Outage) return cause.message;
    if (cause instanceof z.ZodError) return `The request was not valid.\n${z.prettifyError(cause)}`;
    const { code } = cause as { code?: unknown };
    // 53100 is PostgreSQL's disk_full.
    if (code === "ENOSPC" || code === "53100") return DISK_FULL;
  }
  return undefined;
}

/** What to tell the person whose action failed. */
export function failureMessage(error: unknown): string {
  const detail = causes(error).at(-1)?.message ?? String(error);
  return expectedMessage(error) ?? `MCRAG failed unexpectedly: ${detail}. Try again; if it recurs, please report it.`;
}

/** Logs where a fault arose, but not its message, which may quote a query's parameters and so a patient's data. */
export function logFault(where: string, error: unknown): void {
  if (expectedMessage(error) || causes(error).some(({ name }) => name === "AbortError")) return;
  if (readEnv().MCRAG_DEBUG) return console.error(`Fault in ${where}:`, error);
  const fault = causes(error).at(-1);
  const frames = fault?.stack?.replace(fault.message, "").match(/^ +at .*$/gm) ?? [];
  console.error([`Fault in ${where}: ${fault?.name}. MCRAG_DEBUG=1 logs its message too.`, ...frames].join("\n"));
}
