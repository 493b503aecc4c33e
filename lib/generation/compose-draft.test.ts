import fc from "fast-check";
import { expect, test } from "vitest";
import { labelReport } from "@/lib/reports/label";
import { teachingReports } from "@/lib/reports/teaching";
import { builtInVocabulary } from "@/lib/reports/vocabulary";
import { checkDraft } from "./check-draft";
import { composeDraft } from "./compose-draft";
import { at, filmCaseOf, handModel, rankedReport, SIGNS } from "./film-case.fixture";
import { planFindings } from "./plan-findings";
import { answerQuestion } from "./questions/answer-question";

const wholeText = (filmCase) => {
  const { findings, impression } = composeDraft(filmCase);
  return `${findings} ${impression}`;
};

test("a quiet film gets a normal report with the routine negatives", () => {
  const { findings, impression, stated } = composeDraft(filmCaseOf());
  expect(findings).toContain(
    "The lungs are clear. There is no focal consolidation, pleural effusion, or pneumothorax.",
  );
  expect([impression, stated]).toEqual(["No acute cardiopulmonary abnormality.", []]);
});

test.each([
  [0.9, "There is a left pleural effusion."],
  [0.6, "Probable left pleural effusion."],
  [0.3, "Possible left pleural effusion."],
  [0.12, "No definite pleural effusion."],
])("an effusion at %f reads: %s", (effusion, sentence) => {
  const { findings, impression } = composeDraft(
    filmCaseOf({ effusion }, { regions: { sign_effusion: at("left", "lower") } }),
  );
  expect(findings).toContain(sentence);
  expect(impression).not.toContain("No acute");
});

test("doubtful findings share a sentence, and follow the surer ones unless critical", () => {
  const regions = { sign_opacity: at("left", "lower"), sign_atelectasis: at("left", "lower") };
  const shown = { cardiomegaly: 0.6, opacity: 0.4, atelectasis: 0.3, pneumothorax: 0.25 };
  expect(composeDraft(filmCaseOf(shown, { regions })).impression).toBe(
    "Possible pneumothorax. Probable cardiomegaly. Possible airspace opacity and atelectasis in the left lung base.",
  );
});

test("the heart is graded by its ratio, but not on an AP film", () => {
  const upright = filmCaseOf({ cardiomegaly: 0.9 }, { cardiothoracicRatio: 0.53 });
  expect(wholeText(upright)).toContain("There is mild cardiomegaly.");
  expect(wholeText(filmCaseOf({ cardiomegaly: 0.6 }, { cardiothoracicRatio: 0.7 }))).toContain(
    "Probable cardiomegaly.",
  );
  const magnified = { ...upright, probabilities: { ...upright.probabilities, ap_projection: 0.9 } };
  expect(wholeText(magnified)).toContain("There is cardiomegaly.");
});

test("the reader's corrections decide, and a quiet sign's heat map gives them no side", () => {
  const regions = { sign_pneumothorax: at("right", "upper") };
  const draft = composeDraft(filmCaseOf({ effusion: 0.9 }, { seen: { effusion: false, pneumothorax: true }, regions }));
  expect(draft.stated).toEqual(["pneumothorax"]);
  expect(draft.findings).toContain("There is a pneumothorax.");
});

test("a finding whose edge is pruned is neither stated nor denied", () => {
  const text = wholeText(filmCaseOf({ effusion: 0.9 }, { model: handModel(["effusion"]) }));
  expect(text).not.toMatch(/effusion|No acute cardiopulmonary/);
});

test("the indication brings its pertinent negative", () => {
  expect(wholeText(filmCaseOf())).not.toContain("nodule");
  expect(wholeText(filmCaseOf({}, { seen: { hemoptysis: true } }))).toContain("pneumothorax, or nodule.");
});

test("a sentence links to its sign, its path and the reports that agree, and borrows none of their words", () => {
  const evidence = [rankedReport("a", "Stable XXXX 3 cm effusion."), rankedReport("b", "Clear lungs.")];
  const draft = composeDraft(filmCaseOf({ effusion: 0.9 }, { evidence }));
  const { claims } = draft.sentences.impression[0];
  expect(claims[0].ground).toMatchObject({
    sign: "sign_effusion",
    path: ["sign_effusion", "effusion"],
    reports: ["a"],
  });
  expect(draft.findings + draft.impression).not.toMatch(/XXXX|cm|table/);
});

const siteOf = (findings) => Array.from({ length: 30 }, (_, n) => rankedReport(`${n}`, findings).report);

test("a draft takes on the site's wording, but only for what this film supports", () => {
  const candidates = siteOf(
    "Normal heart size. Stable 3 cm left apical mass. Both lungs are clear. No pneumothorax or pleural effusion is seen.",
  );
  const { findings } = composeDraft(filmCaseOf({}, { candidates }));
  for (const habit of ["Normal heart size.", "Both lungs are clear.", "pneumothorax or pleural effusion is seen."])
    expect(findings).toContain(habit);
  expect(findings).not.toMatch(/stable|cm|left|mass/i);
  const sick = composeDraft(filmCaseOf({ cardiomegaly: 0.9, effusion: 0.9, opacity: 0.9 }, { candidates }));
  expect(sick.findings).not.toMatch(/heart size|clear|effusion is seen/i);
});

test("a granuloma leaves the lungs otherwise clear", () => {
  expect(wholeText(filmCaseOf({ granuloma: 0.8 }))).toContain("granuloma. The lungs are otherwise clear.");
});

const ASKABLE = builtInVocabulary.concepts.filter(({ kind }) => kind === "finding" || kind === "diagnosis");
const level = fc.constantFrom(0.01, 0.01, 0.01, 0.07, 0.15, 0.3, 0.6, 0.95);
const region = fc.tuple(
  fc.constantFrom("left", "right", "bilateral", undefined),
  fc.constantFrom("upper", "middle", "lower", undefined),
);
const anyCase = fc
  .record({
    shown: fc.record(Object.fromEntries(SIGNS.map(({ signOf }) => [signOf, level]))),
    regions: fc.record(Object.fromEntries(SIGNS.map(({ id }) => [id, region.map((place) => at(...place))]))),
    seen: fc.dictionary(fc.constantFrom(...ASKABLE.map(({ id }) => id), "pacemaker", "trauma"), fc.boolean(), {
      maxKeys: 4,
    }),
    candidates: fc.constantFrom([], teachingReports),
    cardiothoracicRatio: fc.constantFrom(0.45, 0.53, 0.58, 0.7),
  })
  .map(({ shown, ...rest }) => ({ shown, rest }));

test("every wording that a site could prefer is read by the checker, and passes it", () => {
  const films = [{}, { cardiomegaly: 0.15, opacity: 0.15, effusion: 0.15 }, { scar: 0.3, scoliosis: 0.3, edema: 0.1 }];
  for (const filmCase of films.map((shown) => filmCaseOf(shown))) {
    const choices = planFindings(filmCase);
    const stated = choices.filter((choice) => choice.length === 1).flat(2);
    for (const sentence of new Set(choices.flat(2))) {
      const text = { findings: sentence, impression: stated.join(" ") };
      const [{ flags, claims }] = checkDraft(filmCase, text, "").sentences.findings;
      expect([sentence, flags, claims.length > 0]).toEqual([sentence, [], true]);
    }
  }
});

test("no draft contradicts itself, its checker or the answers on the same film", () => {
  const property = fc.property(anyCase, ({ shown, rest }) => {
    const filmCase = filmCaseOf(shown, rest);
    const { findings, impression, stated, sentences } = composeDraft(filmCase);
    const { present, possible, mentions } = labelReport(`${findings} ${impression}`);
    expect(stated.toSorted()).toEqual([...present, ...possible].sort());
    expect(mentions.filter(({ assertion, concept }) => assertion === "absent" && stated.includes(concept))).toEqual([]);
    const unsound = [...sentences.findings, ...sentences.impression].filter(
      ({ flags, claims }) => flags.length || !claims.length,
    );
    expect(unsound.map(({ text }) => text)).toEqual([]);
    const confirmed = ASKABLE.filter(({ name }) =>
      answerQuestion(filmCase, `Is there ${name}?`).answer.startsWith("Yes"),
    );
    expect(confirmed.map(({ id }) => id)).toEqual(ASKABLE.map(({ id }) => id).filter((id) => stated.includes(id)));
  });
  fc.assert(property, { seed: 5, numRuns: 80 });
});

test("the impression leads with sure hyperinflation before a doubtful opacity, and passes over a doubtful one", () => {
  expect(composeDraft(filmCaseOf({ hyperinflation: 0.9, opacity: 0.25 })).impression).toMatch(
    /^Hyperinflation\. Possible/,
  );
  expect(composeDraft(filmCaseOf({ hyperinflation: 0.25 })).impression).toBe("No acute cardiopulmonary abnormality.");
});
