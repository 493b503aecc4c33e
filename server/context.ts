import os from "node:os";
import type { Role } from "@/lib/accounts/roles";
import type { Vocabulary } from "@/lib/reports/types";
import type { Database } from "./db/database";
import { createFilmStore, type FilmStore } from "./films/film-store";
import { createJobQueue, type JobQueue } from "./jobs/job-queue";
import { readSiteVocabulary } from "./site-vocabulary";

export interface User {
  /** Without accounts, the login name of whoever runs MCRAG. */
  name: string;
  via: "page" | "command";
  /** Whoever runs MCRAG is an administrator. */
  role: Role;
  /** Only for someone who has signed in. */
  account?: { id: string; email: string; address: string };
}

/** What every server function works with. Each call gets a shallow copy, so key caches by `db`. */
export interface Context {
  db: Database;
  /** The data folder, MCRAG_HOME. */
  home: string;
  vocabulary: Vocabulary;
  films: FilmStore;
  jobs: JobQueue;
  user: User;
}

export async function createContext(db: Database, home: string): Promise<Context> {
  const context: Context = {
    db,
    home,
    vocabulary: await readSiteVocabulary(home),
    films: createFilmStore(db, home),
    jobs: createJobQueue(db, () => context),
    user: { name: loginName(), via: "command", role: "admin" },
  };
  return context;
}

function loginName(): string {
  try {
    return os.userInfo().username;
  } catch {
    // A container may run under a user id that has no name.
    return "local user";
  }
}
