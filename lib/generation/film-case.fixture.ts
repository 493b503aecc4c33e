import { infer } from "@/lib/causal/infer";
import { logit } from "@/lib/causal/variables";
import { buildModel } from "@/lib/causal/build-model";
import { labelStudy } from "@/lib/reports/label";
import { builtInVocabulary as vocabulary } from "@/lib/reports/vocabulary";

export const SIGNS = vocabulary.concepts.filter(({ signOf }) => signOf);

/** Each finding is as probable as its sign (within its parent); three diagnoses follow from findings. */
const EQUATIONS = {
  ...Object.fromEntries(SIGNS.map(({ id, signOf }) => [signOf, { intercept: 0, weights: { [id]: 1 } }])),
  heart_failure: { intercept: -4, weights: { cardiomegaly: 2, edema: 3, effusion: 1 } },
  pneumonia: { intercept: -3, weights: { consolidation: 3, fever: 2 } },
  tuberculosis: { intercept: -6, weights: { nodule: 1 } },
};

/** A model whose answers can be worked out by hand. `pruned` names the concepts that lose their edges. */
export function handModel(pruned = [], rate = 0.02) {
  const equations = Object.fromEntries(
    vocabulary.concepts.map(({ id }) => [
      id,
      (!pruned.includes(id) && EQUATIONS[id]) || { intercept: logit(rate), weights: {} },
    ]),
  );
  const edges = Object.entries(equations).flatMap(([to, { weights }]) =>
    Object.keys(weights).map((from) => ({ from, to, status: "accepted", support: 1, origins: [] })),
  );
  return { ...buildModel({ nodes: [...vocabulary.concepts], edges, tau: 0 }, { rows: 0, columns: {} }), equations };
}

const MODEL = handModel();

export function rankedReport(id, findings, reliesOnPruned = []) {
  const { present, possible } = labelStudy({ findings, impression: "" });
  const report = { id, indication: "", findings, impression: "", asserted: [...present, ...possible] };
  return { report, score: 0, causal: 0, similarity: 0, similarityRank: 1, reliesOnPruned };
}

/** A film whose signs are all quiet but `shown`, which is keyed by finding. */
export function filmCaseOf(shown = {}, { seen, supposed, model = MODEL, ...rest } = {}) {
  const signs = Object.fromEntries(SIGNS.map(({ id, signOf }) => [id, shown[signOf] ?? 0.01]));
  const observation = { signs: { ...signs, sign_abnormal: Math.max(...Object.values(signs)) }, seen, supposed };
  return {
    vocabulary,
    model,
    observation,
    probabilities: infer(model, observation),
    evidence: [],
    regions: {},
    ...rest,
  };
}

export const at = (side, zone) => ({ peak: { x: 0.5, y: 0.5 }, side, zone });
