import { TRPCError } from "@trpc/server";
import { covers, roleRefusal, type Role } from "@/lib/accounts/roles";
import type { User } from "@/server/context";

/** The least role that may use a route, or "command" for what only the machine's owner may. */
export type Access = Role | "command";

export function requireAccess(user: User, access: Access): void {
  if (access === "command" ? user.via === "command" : covers(user.role, access)) return;
  const message = access === "command" ? "Use the command line for this." : roleRefusal(access);
  throw new TRPCError({ code: "FORBIDDEN", message });
}
