import { and, desc, eq, gte, lt, sql, type SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { AuditFilter } from "@/lib/accounts/audit";
import type { Context } from "@/server/context";
import { auditLog, type AuditRow } from "@/server/db/schema/audit-log";

export type AuditEntry = Omit<AuditRow, "at"> & { at: string };

export interface AuditPage {
  entries: AuditEntry[];
  /** The cursor of the next page, if there is one. */
  older?: number;
}

const mentions = (words: string | undefined, first: PgColumn, second: PgColumn): SQL | undefined =>
  words ? sql`strpos(lower(${first} || ' ' || ${second}), lower(${words})) > 0` : undefined;

/** Newest first. */
export async function browseAudit(
  { db }: Context,
  { who, action, about, since, before, cursor }: AuditFilter & { cursor?: number },
  size: number,
): Promise<AuditPage> {
  const matches = and(
    mentions(who, auditLog.who, auditLog.email),
    mentions(about, auditLog.route, auditLog.subject),
    action && eq(auditLog.action, action),
    since ? gte(auditLog.at, new Date(since)) : undefined,
    before ? lt(auditLog.at, new Date(before)) : undefined,
    cursor ? lt(auditLog.id, cursor) : undefined,
  );
  const rows = await db
    .select()
    .from(auditLog)
    .where(matches)
    .orderBy(desc(auditLog.id))
    .limit(size + 1);
  const entries = rows.slice(0, size).map((row) => ({ ...row, at: row.at.toISOString() }));
  return { entries, older: rows.length > size ? entries.at(-1)!.id : undefined };
}
