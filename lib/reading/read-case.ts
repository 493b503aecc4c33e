import { probabilitiesOf } from "@/lib/evidence/probabilities";
import { resolveObservation } from "@/lib/graph/observation";
import type { Observation } from "@/lib/graph/types";
import { isInput } from "@/lib/graph/variables";
import type { Concept } from "@/lib/report/labeller/types";
import { filmStance } from "./film-stance";
import { reviseInCompany, type Held } from "./in-company";
import { isVisible, observe, readIndication } from "./indication";
import { informedConcepts } from "./informed";
import { learnedSign, withLearnedSigns } from "./learned";
import { isPlaceDenied, placeOf } from "./place";
import type { Entry, Given, ReadCase, Site } from "./types";
import { patternsOf, wordOf } from "./word";

const gravestFirst = ([a, onA]: Held, [b, onB]: Held): number =>
  (b.urgency ?? 0) - (a.urgency ?? 0) || (onB.probability ?? 0) - (onA.probability ?? 0);

/** What a case was read from. */
export function givenIn(read: Given): Given {
  const { signs, regions, doubtful, cardiothoracicRatio, indication, seen, places, restNormal, typed, supposed } = read;
  return { signs, regions, doubtful, cardiothoracicRatio, indication, seen, places, restNormal, typed, supposed };
}

/** The one place that decides what is held of each concept. */
export function readCase(
  site: Site,
  given: Given,
  observation: Observation = observe(given, site.vocabulary),
  counterfactual?: Record<string, number>,
): ReadCase {
  const { signs } = given;
  const { vocabulary, model, points, learned } = withLearnedSigns(site, signs);
  const probabilities = counterfactual ?? probabilitiesOf(model, observation);
  const read = { ...givenIn(given), vocabulary, model, points, observation, probabilities };
  const { told, known, asked } = readIndication(given.indication, vocabulary);
  const said = wordOf(given, vocabulary);
  const word = resolveObservation(model, { signs, seen: said, supposed: given.supposed });
  const informed = informedConcepts(site, learned, {
    ...given,
    seen: { ...patternsOf(given, vocabulary), ...given.seen, ...given.typed?.seen },
  });
  const signFor = new Map(vocabulary.concepts.filter(({ id }) => id in signs).map(({ id, signOf }) => [signOf, id]));
  const entries = new Map<string, Entry>();

  function decide(concept: Concept): Entry {
    const { id, isA = "" } = concept;
    const sign = signFor.get(id) ?? (learned.has(id) ? learnedSign(id) : undefined);
    const set = (present: boolean, source: Entry["source"]): Entry => ({
      stance: present ? "present" : "absent",
      probability: Number(present),
      source,
      sign,
    });
    const [supposed, seen] = [word.supposed.get(id) ?? given.supposed[id], word.seen.get(id) ?? said[id]];
    if (supposed !== undefined) return set(supposed, "supposition");
    if (given.typed?.suspected?.includes(id)) {
      const hasOdds = seen === undefined && informed.has(id);
      return { stance: "possible", probability: hasOdds ? probabilities[id] : undefined, source: "reader", sign };
    }
    if (seen !== undefined) return set(seen, "reader");
    if (id in told) return set(told[id]!, "indication");
    if (isInput(concept)) return { stance: "unknown", probability: signs[id], source: "film" };
    const isInformed = informed.has(id);
    const entry: Entry = {
      stance: filmStance(read, concept, {
        sign,
        broader: entries.get(isA)?.stance,
        isInformed,
        isLearned: learned.has(id),
      }),
      probability: isInformed ? probabilities[id] : undefined,
      source: known.includes(id) ? "indication" : "film",
      sign,
    };
    return isPlaceDenied(read, id, entry) ? { ...entry, stance: "to-check" } : entry;
  }

  // The model's order has each concept after the one that it is a kind of.
  const concepts = [...vocabulary.concepts.filter(isInput), ...model.order.flatMap((id) => vocabulary.get(id) ?? [])];
  for (const concept of concepts) entries.set(concept.id, decide(concept));
  const held = concepts.map((concept): Held => [concept, entries.get(concept.id)!]).sort(gravestFirst);
  reviseInCompany(held, (id, entry) => placeOf(read, id, entry));
  for (const [{ id }, entry] of held) {
    if (learned.has(id)) entry.learned = true;
    if (asked.includes(id)) entry.asked = true;
    if (entry.asked && entry.stance === "unknown" && isVisible(vocabulary, id)) entry.stance = "to-check";
    Object.assign(entry, placeOf(read, id, entry));
  }
  return { ...read, reading: new Map(held.map(([{ id }, entry]) => [id, entry])) };
}
