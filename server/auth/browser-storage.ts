import { createHash } from "node:crypto";
import type { Request, Response } from "express";
import type { User } from "@/server/context";
import type { AccessSettings } from "./settings";

/** Marks whose studies and edits this browser holds. It outlives the session, so that their work does too. */
const KEEPER = "mcrag.keeper";
/** The longest that browsers keep a cookie. */
const KEEPER_MS = 400 * 24 * 3600 * 1000;

/** The browser itself empties every store of this site: IndexedDB, localStorage and whatever else a page has used. */
export const clearBrowser = (response: Response): Response => response.set("Clear-Site-Data", '"storage"');

/** Called as a page is sent, so the browser has dropped what someone else left before any script can read it. */
export function handOverBrowser(request: Request, response: Response, user: User, { url }: AccessSettings): void {
  if (!user.account) return;
  const mark = createHash("sha256").update(user.account.id).digest("hex");
  const kept = request.headers.cookie?.split("; ").find((cookie) => cookie.startsWith(`${KEEPER}=`));
  // What the machine's owner left from before there were accounts stays for an administrator.
  const inherits = !kept && !url && user.role === "admin";
  if (kept !== `${KEEPER}=${mark}` && !inherits) clearBrowser(response);
  response.cookie(KEEPER, mark, {
    maxAge: KEEPER_MS,
    httpOnly: true,
    sameSite: "lax",
    secure: url?.startsWith("https:"),
  });
}
