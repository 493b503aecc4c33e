import { composeDraft } from "@/lib/generation/compose-draft";
import type { AssessedReading } from "./assess-candidates";

export interface ReadingSummary {
  probabilities: Record<string, number>;
  evidence: { id: string; score: number; causal: number; similarity: number }[];
  nothingFits: boolean;
  draft: { findings: string; impression: string; stated: string[]; generator: string };
  graphVersion: number;
}

/** A whole reading, as `mcrag read` prints it. */
export function summariseReading(reading: AssessedReading): ReadingSummary {
  const { findings, impression, stated, generator } = composeDraft(reading);
  return {
    probabilities: reading.probabilities,
    evidence: reading.evidence.map(({ report, score, causal, similarity }) => ({
      id: report.id,
      score,
      causal,
      similarity,
    })),
    nothingFits: reading.nothingFits,
    draft: { findings, impression, stated, generator },
    graphVersion: reading.graphVersion,
  };
}
