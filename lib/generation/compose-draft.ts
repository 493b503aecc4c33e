import { sentenceCase } from "@/lib/sentence-case";
import { checkDraft } from "./check-draft";
import { inHouseStyle } from "./house-style";
import { acuteConcepts } from "./organs";
import { PHRASES } from "./phrases";
import { planFindings } from "./plan-findings";
import { isCritical, stanceOn } from "./stance";
import { areRuledOut, statedConcepts } from "./stated-concepts";
import type { Draft, FilmCase, Stance } from "./types";
import { describe, statementOn, statementsOn } from "./wording";

export const BUILT_IN_GENERATOR = "Built-in composer";

/** The decision rule alone says what is written. Other patients' reports only choose among equal wordings. */
export function composeDraft(filmCase: FilmCase): Draft {
  const findings = inHouseStyle(planFindings(filmCase), filmCase.candidates).join(" ");
  return checkDraft(filmCase, { findings, impression: writeImpression(filmCase).join(" ") }, BUILT_IN_GENERATOR);
}

function writeImpression(filmCase: FilmCase): string[] {
  const { vocabulary } = filmCase;
  const stance = (id: string): Stance => stanceOn(filmCase, id);
  const notable = statedConcepts(filmCase, "finding").filter(
    (id) => vocabulary.get(id)!.urgency || (PHRASES[id]?.summarised && stance(id) !== "possible"),
  );
  // These lead however doubtful; the rest go by how sure they are.
  const critical = notable.filter((id) => isCritical(vocabulary.get(id)!));
  const others = (wanted: Stance): string[] => notable.filter((id) => stance(id) === wanted && !critical.includes(id));
  const summarise = (id: string): string =>
    stance(id) === "present" ? `${sentenceCase(describe(filmCase, id))}.` : statementOn(filmCase, id);
  const sentences = [
    ...[...critical, ...others("present")].map(summarise),
    ...statementsOn(filmCase, [...others("probable"), ...others("possible")]),
    ...statedConcepts(filmCase, "diagnosis").map((id) => statementOn(filmCase, id)),
  ];

  const acute = acuteConcepts(filmCase);
  if (areRuledOut(filmCase, acute, "absent")) return [...sentences, "No acute cardiopulmonary abnormality."];
  if (areRuledOut(filmCase, acute, "absent", "unlikely")) {
    return [...sentences, "No definite acute cardiopulmonary abnormality."];
  }
  return sentences.length > 0 ? sentences : ["Indeterminate on automatic reading."];
}
