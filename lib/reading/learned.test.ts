import fc from "fast-check";
import { expect, test } from "vitest";
import { buildModel } from "@/lib/graph/build-model";
import { checkDraft } from "@/lib/report/checker/check-draft";
import { composeDraft } from "@/lib/report/draft/compose-draft";
import { at, SIGNS, signsOf } from "@/lib/report/film-case.fixture";
import { groundOf } from "@/lib/report/grounds";
import { builtInVocabulary as vocabulary } from "@/lib/report/labeller/vocabulary";
import { answerQuestion } from "@/lib/report/questions/answer-question";
import { activePoints } from "@/server/film/active-retriever";
import { referenceTable } from "@/server/graph/discovery/reference";
import { starterGraph } from "@/server/graph/discovery/starter";
import { learnedSign } from "./learned";
import { unstatedFindings } from "./lists";
import { changesIn, compareCases } from "./priors/compare";
import { readCase } from "./read-case";
import { stanceOn } from "./stance";
import { scoredStudy } from "./studies/study.fixture";
import { triageOf } from "./studies/triage";

const model = buildModel(starterGraph, referenceTable);
const POINTS = { ruleIn: 0.4, ruleOut: 0.1, cases: 50, found: 0.8, falseAlarms: 0.05 };
// Below every rule-out point that the shipped network has.
const QUIET = signsOf(Object.fromEntries(SIGNS.map(({ signOf }) => [signOf, 0.002])));
const keyed = (values, value = (one) => one) =>
  Object.fromEntries(Object.entries(values).map(([id, one]) => [learnedSign(id), value(one)]));

function read(learned, more = {}, adopted = learned, own = POINTS) {
  const points = { ...activePoints(), ...keyed(adopted, () => own) };
  const signs = { ...QUIET, ...keyed(learned) };
  return readCase(
    { vocabulary, model, points },
    { signs, regions: {}, indication: "", seen: {}, supposed: {}, ...more },
  );
}

test("from the film alone, each learned concept has its sign's probability", () => {
  const p = fc.double({ min: 0.001, max: 0.97, noNaN: true });
  fc.assert(
    fc.property(fc.record({ tuberculosis: p, effusion: p, consolidation: p, pneumonia: p }), (learned) => {
      const { probabilities } = read(learned);
      for (const id in learned) expect(probabilities[id]).toBeCloseTo(learned[id], 2);
      expect(probabilities.opacity).toBeGreaterThanOrEqual(probabilities.consolidation);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a learned diagnosis moves no finding, and what follows from a learned finding moves with it", () => {
  const plain = read({}).probabilities;
  expect(read({ tuberculosis: 0.9 }).probabilities.effusion).toBeCloseTo(plain.effusion, 10);
  expect(read({ edema: 0.9 }).probabilities.heart_failure).toBeGreaterThan(2 * plain.heart_failure);
});

test("the history and the reader's word still move it, and the reader has the last word", () => {
  const learned = { tuberculosis: 0.2 };
  expect(read(learned, { indication: "Hemoptysis and weight loss" }).probabilities.tuberculosis).toBeGreaterThan(0.3);
  expect(read(learned, { seen: { cavity: true } }).probabilities.tuberculosis).toBeGreaterThan(0.3);
  expect(stanceOn(read({ tuberculosis: 0.95 }, { seen: { tuberculosis: false } }), "tuberculosis")).toBe("absent");
});

test("a learned diagnosis is stated or asked about by its own points, and is never denied", () => {
  const stances = [0.9, 0.2, 0.001].map((p) => stanceOn(read({ tuberculosis: p }), "tuberculosis"));
  expect(stances).toEqual(["present", "to-check", "unknown"]);
  const draft = composeDraft({ ...read({ tuberculosis: 0.9 }), evidence: [] });
  expect(draft.impression).toMatch(/tuberculosis/i);
  expect(draft.impression).not.toMatch(/^No /);
});

test("a sign that was never tried on other illnesses asks, and states only what would be stated without it", () => {
  const unspecific = (learned, more) => read(learned, more, learned, { ...POINTS, unspecific: true });
  const alone = unspecific({ tuberculosis: 0.95, effusion: 0.95 });
  expect(alone.probabilities.tuberculosis).toBeCloseTo(0.95, 2);
  expect(["tuberculosis", "effusion"].map((id) => stanceOn(alone, id))).toEqual(["to-check", "to-check"]);
  expect(composeDraft({ ...alone, evidence: [] }).impression).not.toMatch(/consistent with tuberculosis|^No acute/i);

  const shown = (effusion) => ({ signs: { ...signsOf({ effusion: 0.95 }), ...keyed({ effusion }) } });
  expect(stanceOn(unspecific({ effusion: 0.95 }, shown(0.95)), "effusion")).toBe(
    stanceOn(read({}, shown(0.95)), "effusion"),
  );
  expect(stanceOn(unspecific({ effusion: 0.2 }, shown(0.2)), "effusion")).toBe("to-check");
});

test("a learned finding takes the site's points in place of the retriever's", () => {
  expect([0.3, 0.08].map((p) => stanceOn(read({ pneumothorax: p }), "pneumothorax"))).toEqual(["to-check", "absent"]);
});

test("the signs of an adaptation that was undone count for nothing", () => {
  expect(read({ tuberculosis: 0.9 }, {}, {}).probabilities).toEqual(read({}).probabilities);
});

test("another film that is read against this one's site is not shifted with it", () => {
  const first = read({ tuberculosis: 0.9 });
  expect(readCase(first, { ...first, signs: QUIET }).probabilities).toEqual(read({}).probabilities);
});

test("the worklist flags a learned diagnosis, and does not clear its study", () => {
  const triage = (tuberculosis) => {
    const { points, signs } = read({ tuberculosis });
    return triageOf({ vocabulary, model, points, retriever: "by-hand" }, scoredStudy("film", signs));
  };
  expect([0.9, 0.2, 0.001].map((p) => triage(p).headline)).toEqual([
    "Tuberculosis 90%",
    "Not ruled out: tuberculosis",
    "Cleared",
  ]);
  expect(triage(0.9)).toMatchObject({ state: "stated", isAcute: true, finding: "tuberculosis" });
  expect(triage(0.9).priority).toBeGreaterThan(triage(0.2).priority);
});

const otherwiseNormal = (learned) => ({
  ...read(learned, { restNormal: unstatedFindings(read(learned)) }),
  evidence: [],
});

test("a draft that states a learned, acute diagnosis gives no all-clear, even where the rest is normal", () => {
  expect([0.95, 0.001].map((tuberculosis) => composeDraft(otherwiseNormal({ tuberculosis })).impression)).toEqual([
    "Findings are consistent with tuberculosis.",
    "No acute cardiopulmonary abnormality.",
  ]);
});

test("the checker says when a report leaves out a learned diagnosis", () => {
  const film = { ...read({ tuberculosis: 0.9 }), evidence: [] };
  const omissions = (impression) => checkDraft(film, { findings: "", impression }, "a model").omissions;
  expect(omissions("Normal chest.")).toEqual([
    "The automatic reading finds tuberculosis, which the report does not mention.",
  ]);
  expect(omissions("Tuberculosis.")).toEqual([]);
});

test("a film that shows a learned diagnosis is not called normal in an answer", () => {
  const film = { ...read({ tuberculosis: 0.9 }), evidence: [] };
  const told = "Findings are consistent with tuberculosis (probability 90%).";
  expect(answerQuestion(film, "Is this film normal?").answer).toBe(`No. ${told}`);
  expect(answerQuestion(film, "Is there any acute abnormality?").answer).toBe(`Yes. ${told}`);
  expect(answerQuestion(film, "What do you see?").answer).toBe(told);
  expect(answerQuestion(film, "Is the heart normal?").answer).not.toContain("tuberculosis");
  expect(answerQuestion(otherwiseNormal({ tuberculosis: 0.95 }), "Is this film normal?").answer).toMatch(/^No\./);
});

test("what a learned sign gives is not explained by a path that plays no part in it", () => {
  const film = { ...read({ tuberculosis: 0.9, effusion: 0.8 }), evidence: [] };
  expect(groundOf(film, "tuberculosis")).toMatchObject({ path: ["tuberculosis"], sign: undefined });
  expect(groundOf(film, "effusion")).toMatchObject({ path: ["effusion"], sign: "sign_effusion" });
  expect(answerQuestion(film, "Why tuberculosis?").answer).toBe(
    "Findings are consistent with tuberculosis (probability 90%). It is read from the film by a sign that was learned at this site.",
  );
});

test("a learned finding takes a side only from a heat map whose own sign is not quiet", () => {
  const points = {
    effusion: { ...POINTS, ruleOut: 0.05 },
    [learnedSign("effusion")]: { ...POINTS, ruleOut: 0.002 },
  };
  const sideAt = (effusion) => {
    const signs = { ...signsOf({ effusion }), ...keyed({ effusion: 0.9 }) };
    const given = { signs, regions: { sign_effusion: at("left") }, indication: "", seen: {}, supposed: {} };
    return readCase({ vocabulary, model, points }, given).reading.get("effusion").side;
  };
  expect([0.01, 0.3].map(sideAt)).toEqual([undefined, "left"]);
});

test("no change since the prior is claimed against a learned sign", () => {
  const film = (effusion, learned) =>
    read({ effusion: learned }, { signs: { ...signsOf({ effusion }), ...keyed({ effusion: learned }) } });
  const change = (prior, current) => changesIn(compareCases(prior, current)).effusion;
  expect(change(film(0.2, 0.95), film(0.6, 0.5))).toBeUndefined();
  expect(change(film(0.01, 0.5), film(0.01, 0.97))).toBeUndefined();
  expect(change(film(0.2, 0.5), film(0.6, 0.95))).toBe("worse");
  expect(change(film(0.3, 0.8), film(0.3, 0.8))).toBe("same");
});
