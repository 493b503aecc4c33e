import { gatesAbove, conceptsById, isInput } from "@/lib/causal/variables";
import type { Concept } from "@/lib/reports/types";
import type { FilmCase, Stance } from "./types";

/**
 * The one decision rule behind drafts, answers and checks. For calibrated probabilities, F1 peaks at a threshold
 * near half the best F1; bench/draft-threshold.measure.ts confirms `possible` on training cases.
 */
export const THRESHOLDS = {
  present: 0.7,
  probable: 0.5,
  possible: 0.2,
  /** `possible` for a concept with no sign of its own, which is only inferred from others. */
  inferred: 0.35,
  /** From here, an answer does not rule out a finding that the image model often misses. */
  open: 0.05,
  /** Only below this is a concept denied outright. */
  negligible: 0.1,
  negligibleIfAcute: 0.05,
};

const ACUTE_URGENCY = 2;
const CRITICAL_URGENCY = 3;

/** An effusion or a consolidation can cover these. */
const EASILY_HIDDEN = ["nodule", "mass"];

/** Of two that exclude each other, only the likelier is stated. */
const OPPOSITES: Record<string, string | undefined> = { hyperinflation: "low_volume", low_volume: "hyperinflation" };

/** True where a draft names the concept, and a question about it gets "yes". */
export const isStated = (stance: Stance): boolean => ["present", "probable", "possible"].includes(stance);

export const isUrgent = (concept: Concept): boolean => (concept.urgency ?? 0) >= ACUTE_URGENCY;

export const isCritical = (concept: Concept): boolean => concept.urgency === CRITICAL_URGENCY;

export const isIncidental = (concept: Concept): boolean => concept.urgency === 0;

/** The sign that was trained to show a concept, if this film has it. */
export function ownSign({ vocabulary, observation }: FilmCase, id: string): string | undefined {
  return vocabulary.concepts.find((sign) => sign.signOf === id && sign.id in observation.signs)?.id;
}

const decided = new WeakMap<FilmCase, Map<string, Stance>>();

export function stanceOn(filmCase: FilmCase, id: string): Stance {
  if (!decided.has(filmCase)) decided.set(filmCase, decideAll(filmCase));
  return decided.get(filmCase)!.get(id) ?? "unknown";
}

function decideAll(filmCase: FilmCase): Map<string, Stance> {
  const { model, observation, probabilities } = filmCase;
  const concepts = conceptsById(model.nodes);
  const corrections = { ...observation.seen, ...observation.supposed };
  const informed = informedConcepts(filmCase, Object.keys(corrections));
  const stances = new Map<string, Stance>();

  function decide(concept: Concept): Stance {
    const p = probabilities[concept.id];
    if (p === undefined) return "unknown";
    if (concept.id in corrections && (p === 0 || p === 1)) return p ? "present" : "absent";
    if (concept.kind === "symptom") return "unknown";
    if (p === 1) return "present";

    const sign = isInput(concept) ? concept.id : ownSign(filmCase, concept.id);
    const broader = stances.get(gatesAbove(concept.id, concepts)[0] ?? "");
    // A pacemaker goes with a large heart, but only a sign of its own can show one.
    const isInferable = informed.has(concept.id) && (!!sign || concept.kind !== "context");
    const canState = (isInput(concept) || isInferable) && (!broader || isStated(broader));
    const opposite = probabilities[OPPOSITES[concept.id] ?? ""] ?? 0;
    if (canState && p > opposite && p >= (sign ? THRESHOLDS.possible : THRESHOLDS.inferred)) {
      return p >= THRESHOLDS.present ? "present" : p >= THRESHOLDS.probable ? "probable" : "possible";
    }

    // Rarity alone is no ground for a denial: something must have looked for the concept.
    const ruledOutAbove = broader === "absent" || broader === "unlikely";
    const lookedFor = sign || ruledOutAbove || (concept.kind === "diagnosis" && informed.has(concept.id));
    if (!lookedFor) return "unknown";
    if (p === 0) return "absent";
    const shown = sign ? (probabilities[sign] ?? 0) : 0;
    if (!canState && !ruledOutAbove && shown >= THRESHOLDS.possible) return "unknown";
    const negligible = isUrgent(concept) ? THRESHOLDS.negligibleIfAcute : THRESHOLDS.negligible;
    return Math.max(p, shown) < negligible ? "absent" : "unlikely";
  }

  const inferred = model.order.map((id) => concepts.get(id)!);
  for (const concept of [...model.nodes.filter(isInput), ...inferred]) stances.set(concept.id, decide(concept));

  // An acute finding has a cause, and a diagnosis is too rare in any library for its low odds to rule that one out.
  if (
    model.nodes.some((one) => one.kind === "finding" && isUrgent(one) && isStated(stances.get(one.id) ?? "unknown"))
  ) {
    for (const { id, kind } of model.nodes) {
      const staysOpen = kind === "diagnosis" || EASILY_HIDDEN.includes(id);
      if (staysOpen && stances.get(id) === "absent" && !(id in corrections)) stances.set(id, "unlikely");
    }
  }
  return stances;
}

/** The concepts that an active path reaches from a specific sign or from something that the reader set. */
function informedConcepts({ model, vocabulary, observation }: FilmCase, corrected: string[]): Set<string> {
  const signs = Object.keys(observation.signs).filter((id) => vocabulary.get(id)?.signOf);
  const informed = new Set([...signs, ...corrected]);
  // A diagnosis that is a kind of a finding follows from it through the hierarchy, which τ never cuts.
  const kinds = model.nodes.flatMap(({ id, kind, isA = "" }) =>
    kind === "diagnosis" && vocabulary.get(isA)?.kind === "finding" ? { from: isA, to: id } : [],
  );
  const links = [...model.edges.filter((edge) => edge.active), ...kinds];
  for (const id of informed) for (const { from, to } of links) if (from === id) informed.add(to);
  return informed;
}
