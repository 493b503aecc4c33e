import { expect, test } from "vitest";
import { at, filmCaseOf, handModel, otherwiseNormal, rankedReport } from "../film-case.fixture";
import { composeDraft, withSettled } from "./compose-draft";

const wholeText = (filmCase) => {
  const { findings, impression } = composeDraft(filmCase);
  return `${findings} ${impression}`;
};

test("a quiet film's draft denies what was looked for, and nothing else", () => {
  const { findings, impression, stated, denied, toCheck } = composeDraft(filmCaseOf());
  expect(findings).toBe(
    "There is no pneumothorax, pleural effusion, airspace opacity, pulmonary edema, or nodule. The heart is normal in size.",
  );
  expect(impression).toBe("No pneumothorax, pleural effusion, consolidation, or pulmonary edema.");
  expect([stated, toCheck]).toEqual([[], []]);
  for (const unseen of ["fracture", "mediastinal_widening", "pneumoperitoneum"]) expect(denied).not.toContain(unseen);
});

test("the reader's word that it is otherwise normal gives a normal report", () => {
  const { findings, impression } = composeDraft(otherwiseNormal());
  expect(findings).toMatch(/The lungs are clear\. The mediastinal .* normal\. There is no acute bony abnormality\.$/);
  expect(impression).toBe("No acute cardiopulmonary abnormality.");
  expect(wholeText(otherwiseNormal({ granuloma: 0.8 }))).toContain("The lungs are otherwise clear.");
});

test.each([
  [0.9, "There is a left pleural effusion."],
  [0.6, "Probable left pleural effusion."],
  [0.3, "Possible left pleural effusion."],
])("an effusion at %f reads: %s", (effusion, sentence) => {
  const { findings, impression } = composeDraft(
    filmCaseOf({ effusion }, { regions: { sign_effusion: at("left", "lower") } }),
  );
  expect(findings.startsWith(sentence)).toBe(true);
  expect(impression).not.toContain("No ");
});

test("between its two points a finding is left to the reader, and the impression gives no comfort", () => {
  const { findings, impression, toCheck } = composeDraft(filmCaseOf({ pneumothorax: 0.1 }));
  expect(findings).not.toContain("pneumothorax");
  expect([impression, toCheck]).toEqual(["Indeterminate on automatic reading.", ["pneumothorax"]]);
});

test("the gravest finding leads, with both sides where it is both, and doubtful trifles are left out", () => {
  const regions = { sign_effusion: at("bilateral"), sign_opacity: at("left", undefined, 0.9) };
  const shown = { cardiomegaly: 0.9, effusion: 0.8, opacity: 0.8, pneumothorax: 0.25, scar: 0.3, scoliosis: 0.4 };
  const { findings, stated } = composeDraft(filmCaseOf(shown, { regions }));
  expect(findings).toMatch(
    /^Possible pneumothorax\. There are bilateral pleural effusions\. There is cardiomegaly\. There is an extensive left airspace opacity\./,
  );
  expect(stated).not.toContain("scoliosis");
  expect(composeDraft(filmCaseOf({ scar: 0.3, scoliosis: 0.4, granuloma: 0.35 })).stated).toEqual(["scoliosis"]);
});

test("the heart is not called normal beside a high ratio, nor large beside a low one", () => {
  const open = (cardiomegaly, cardiothoracicRatio) =>
    composeDraft(filmCaseOf({ cardiomegaly }, { cardiothoracicRatio }));
  for (const { findings, toCheck } of [open(0.01, 0.61), open(0.6, 0.41)]) {
    expect(findings).not.toMatch(/heart|cardiomegaly/);
    expect(toCheck).toEqual(["cardiomegaly"]);
  }
});

test("nothing is denied on a doubtful film, or by a model that has no points", () => {
  for (const rest of [{ doubtful: true }, { points: {} }]) {
    const { denied, toCheck } = composeDraft(filmCaseOf({}, rest));
    expect([denied, toCheck[0]]).toEqual([[], "pneumothorax"]);
  }
});

test("a tube or a fracture that the indication raises is put to the reader, never written as seen", () => {
  const { stated, toCheck } = composeDraft(filmCaseOf({}, { indication: "Intubated. Suspected trauma." }));
  expect([stated, toCheck.toSorted()]).toEqual([[], ["endotracheal_tube", "fracture"]]);
  expect(composeDraft(filmCaseOf({}, { indication: "Known COPD and heart failure" })).stated).toEqual([]);
});

test("settling a finding adds its sentences to a text that the reader has edited", () => {
  const before = filmCaseOf({ pneumothorax: 0.1 });
  const word = { seen: { pneumothorax: true }, places: { pneumothorax: { side: "left" } } };
  const text = { findings: "Old rib fracture", impression: composeDraft(before).impression };
  expect(withSettled(text, before, word, ["pneumothorax"])).toEqual({
    findings: "Old rib fracture. There is a left pneumothorax.",
    impression: "Left pneumothorax.",
  });
});

test("calling the rest normal adds nothing against what the reader has written", () => {
  const { restNormal } = otherwiseNormal();
  const text = { findings: "Right lower lobe consolidation.", impression: "Pneumonia." };
  const { findings, impression } = withSettled(text, filmCaseOf(), { restNormal }, []);
  expect([findings.includes("no acute bony"), findings.includes("clear"), impression]).toEqual([
    true,
    false,
    "Pneumonia.",
  ]);
});

test("consolidation is not denied beside an opacity", () => {
  const { denied, toCheck } = composeDraft(filmCaseOf({ opacity: 0.6 }));
  expect([denied.includes("consolidation"), toCheck]).toEqual([false, ["effusion", "consolidation"]]);
});

test("the heart is graded by its ratio, but not on an AP film", () => {
  const upright = filmCaseOf({ cardiomegaly: 0.9 }, { cardiothoracicRatio: 0.53 });
  expect(wholeText(upright)).toContain("There is mild cardiomegaly.");
  expect(wholeText(filmCaseOf({ cardiomegaly: 0.6 }, { cardiothoracicRatio: 0.7 }))).toContain(
    "Probable cardiomegaly.",
  );
  const magnified = filmCaseOf({ cardiomegaly: 0.9 }, { cardiothoracicRatio: 0.53, signs: { ap_projection: 0.9 } });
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
  expect(wholeText(filmCaseOf())).not.toContain("atelectasis");
  expect(wholeText(filmCaseOf({}, { indication: "Evaluate for atelectasis" }))).toContain("or atelectasis.");
});

test("a sentence links to its sign, its path and the reports that agree, and borrows none of their words", () => {
  const evidence = [rankedReport("a", "Stable XXXX 3 cm effusion."), rankedReport("b", "Clear lungs.")];
  const draft = composeDraft(filmCaseOf({ effusion: 0.9 }, { evidence }));
  const { grounds } = draft.sentences.impression[0];
  expect(grounds[0]).toMatchObject({
    sign: "sign_effusion",
    path: ["sign_effusion", "effusion"],
    reports: ["a"],
  });
  expect(draft.findings + draft.impression).not.toMatch(/XXXX|cm|table/);
});

test("the impression names sure hyperinflation, and passes over a doubtful one", () => {
  expect(composeDraft(filmCaseOf({ hyperinflation: 0.9 })).impression).toMatch(/^Hyperinflation\./);
  expect(composeDraft(filmCaseOf({ hyperinflation: 0.25 })).impression).not.toMatch(/hyperinflation/i);
});
