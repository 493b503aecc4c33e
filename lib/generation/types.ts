import type { CausalModel, Observation } from "@/lib/causal/types";
import type { Assertion, Span, Vocabulary } from "@/lib/reports/types";
import type { Candidate, RankedReport } from "@/lib/retrieval/types";
import type { Region } from "@/lib/vision/types";

/** One film under the current graph and its reader's corrections: all that a draft, an answer or a check rests on. */
export interface FilmCase {
  vocabulary: Vocabulary;
  model: CausalModel;
  observation: Observation;
  /** `infer(model, observation)`. */
  probabilities: Record<string, number>;
  /** Best first. */
  evidence: RankedReport[];
  /** The reports drawn for the film, from which a draft takes the site's way of wording things. */
  candidates?: readonly Candidate[];
  regions: Record<string, Region>;
  cardiothoracicRatio?: number;
}

/** What may be said of a concept on a film, from most to least sure that it is there. */
export type Stance = "present" | "probable" | "possible" | "unlikely" | "absent" | "unknown";

/** Why something is said of a concept. */
export interface Ground {
  concept: string;
  stance: Stance;
  probability?: number;
  /** Set where the reader, not the film, decided. */
  setBy?: "seen" | "supposed";
  /** The sign on the film that bears on it most. */
  sign?: string;
  /** The strongest active path to it. */
  path: string[];
  /** Ids of the evidence reports that agree. */
  reports: string[];
}

export type Verdict = "supported" | "overstated" | "unsupported" | "contradicted" | "unchecked";

/** What a sentence says of one concept, judged against the film. */
export interface Claim {
  assertion: Assertion;
  verdict: Verdict;
  /** For any verdict but `supported`. */
  reason?: string;
  ground: Ground;
}

export interface CheckedSentence extends Span {
  text: string;
  claims: Claim[];
  /** What is wrong with the sentence, in words. Empty for a sound one. */
  flags: string[];
}

export type Section = "findings" | "impression";
export type DraftText = Record<Section, string>;

export interface Draft extends DraftText {
  /** What really wrote it. */
  generator: string;
  /** What the labeller finds asserted or suspected in the text, ancestors included. */
  stated: string[];
  sentences: Record<Section, CheckedSentence[]>;
}

export interface Answer {
  answer: string;
  generator: string;
  /** For a yes/no question, the probability of "yes"; otherwise that of the concept asked about. */
  probability?: number;
  /** The film's evidence, best first. `agrees` is left out where the answer rests on no concept. */
  evidence: (Pick<RankedReport, "score" | "causal" | "similarity"> & { id: string; agrees?: boolean })[];
  grounds: Ground[];
  flags: string[];
}
