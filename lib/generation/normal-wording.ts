import { spellPhrases, type Phrases } from "@/lib/reports/wording/phrases";
import { sentenceCase } from "@/lib/sentence-case";
import type { Choice } from "./house-style";
import { listOf } from "./wording";

const sentences = (phrases: Phrases): Choice => spellPhrases(phrases).map((one) => [`${sentenceCase(one)}.`]);

/** Ways to say that a part is normal. Within an entry they all mean the same, and the plainest comes first. */
export const NORMAL_WORDING = {
  heart: sentences(`the_heart|heart size is within_normal_limits|normal, the heart is normal in size,
    the heart is normal in size and contour, normal heart size, the cardiac silhouette is normal in size`),
  heartHedged: sentences(`the heart size appears within_normal_limits|normal, the heart appears normal in size`),
  mediastinum: sentences(`the mediastinum is normal|unremarkable|within_normal_limits,
    the mediastinal contours are within_normal_limits|normal`),
  heartAndMediastinum: sentences(`the heart size and mediastinal contours are within normal limits,
    the_heart_and_mediastinum|heart_size_and_mediastinal_contours are normal|within_normal_limits,
    the cardiomediastinal silhouette is normal|within_normal_limits [in_size_and_contour]`),
  heartAndVessels: sentences(`the heart size and pulmonary vascularity are|appear within normal limits`),
  allThree: sentences(
    `the cardiomediastinal silhouette and pulmonary vasculature|vascularity are within normal limits [in_size]`,
  ),
  vessels: sentences(`pulmonary vascularity|vasculature is within_normal_limits|normal`),
  lungs: sentences(`the lungs are clear [bilaterally], lungs are clear, both lungs are clear`),
  lungsHedged: sentences(`the lungs are grossly clear, the lungs appear clear`),
  lungsOtherwise: sentences(`the lungs are otherwise clear`),
  lungsOtherwiseHedged: sentences(`the lungs are otherwise grossly clear`),
  ribs: sentences(`no acute bony|osseous abnormality, there are no acute bony findings|abnormalities,
    there is no acute bony abnormality, the [visualized] osseous structures are without acute abnormality`),
  bones: sentences(`the [visualized] osseous|bony structures are intact|unremarkable`),
};

/** Other names that a denial may use. */
const SYNONYMS: Record<string, string[] | undefined> = {
  "focal consolidation": ["focal airspace consolidation"],
};

const FRAMES = {
  absent: ["There is no _.", "No _.", "No _ is seen.", "There is no evidence of _."],
  unlikely: ["No definite _.", "There is no definite _."],
};

export const UNSAID: Choice = [[]];

/** One wording from each choice in turn. */
export const inTurn = (...choices: Choice[]): Choice =>
  choices.reduce((starts, choice) => starts.flatMap((start) => choice.map((next) => [...start, ...next])), UNSAID);

/** Ways to deny some findings in one sentence. The last two may change places. */
export function denials(nouns: string[], stance: keyof typeof FRAMES): Choice {
  if (nouns.length === 0) return UNSAID;
  const orders = nouns.length > 1 ? [nouns, [...nouns.slice(0, -2), ...nouns.slice(-2).reverse()]] : [nouns];
  const lists = orders.flatMap((order) => [
    order,
    ...order.flatMap((noun, at) => (SYNONYMS[noun] ?? []).map((other) => order.with(at, other))),
  ]);
  return lists
    .map((list) => listOf(list, "or"))
    .flatMap((list) => FRAMES[stance].map((frame) => [frame.replace("_", () => list)]));
}
