import { formatProbability } from "@/lib/format-probability";
import { stanceOn } from "../stance";
import type { FilmCase } from "../types";
import { statementOn } from "../wording";

/** An answer before its grounds are attached. */
export interface Reply {
  sentences: string[];
  /** The concepts that it rests on, the deciding one first. */
  concepts: string[];
  probability?: number;
}

export const OUTSIDE_VOCABULARY: Reply = {
  sentences: [
    "That cannot be answered: it names nothing in the vocabulary of findings and diagnoses.",
    'Ask about a finding, an organ or the whole film: "Is there an effusion?", "Is it normal?".',
  ],
  concepts: [],
};

/** The draft's own sentence on a concept, with its probability. */
export function statementWithOdds(filmCase: FilmCase, id: string): string {
  const p = filmCase.probabilities[id];
  const statement = statementOn(filmCase, id);
  if (p === undefined || p === 0 || p === 1 || stanceOn(filmCase, id) === "unknown") return statement;
  return `${statement.slice(0, -1)} (probability ${formatProbability(p)}).`;
}
