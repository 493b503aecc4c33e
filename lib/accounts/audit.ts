export const AUDIT_ACTIONS = [
  "viewed",
  "decided",
  "signed",
  "exported",
  "deleted",
  "imported",
  "changed",
  "account",
  "signed-in",
  "signed-out",
  "refused",
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];
