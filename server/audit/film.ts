import { eq } from "drizzle-orm";
import type { Context } from "@/server/context";
import { filmHolds } from "@/server/db/schema/film-holds";
import { audit } from "./record";

/** Names the studies that hold the film too, so that a search for a study finds who saw its films. */
export async function auditFilm(context: Context, key: string): Promise<void> {
  if (!context.user.account) return;
  const holds = await context.db.select().from(filmHolds).where(eq(filmHolds.key, key));
  const subject = [...holds.map(({ holder }) => holder.replace(":", " ")), `film ${key}`].join("; ");
  await audit(context, { action: "viewed", route: "/api/films", subject });
}
