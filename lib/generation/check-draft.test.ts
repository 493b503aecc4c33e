import { expect, test } from "vitest";
import { checkDraft } from "./check-draft";
import { at, filmCaseOf } from "./film-case.fixture";

const filmCase = filmCaseOf(
  { effusion: 0.9, opacity: 0.8, cardiomegaly: 0.3, nodule: 0.15 },
  { regions: { sign_effusion: at("left", "lower") }, seen: { scar: false } },
);
const check = (impression) =>
  checkDraft(filmCase, { findings: "No pneumothorax.", impression }, "test").sentences.impression;

test.each([
  "Small left pleural effusion.",
  "No right pleural effusion.",
  "No large effusion.",
  "The heart may be enlarged.",
  "No free air under the diaphragm.",
  "Basal opacity. The lungs are otherwise clear.",
  "The soft tissues are normal.",
  "No acute osseous abnormality.",
  "Discussed with Dr Lee.",
])("leaves alone: %s", (sentence) => {
  expect(check(sentence).flatMap(({ flags }) => flags)).toEqual([]);
});

test.each([
  ["There is a pneumothorax.", /speaks against pneumothorax/],
  ["No pleural effusion.", /finds (lung opacity and )?pleural effusion/],
  ["Right pleural effusion.", /on the left/],
  ["The heart is enlarged.", /possible, but not certain/],
  ["Heart size is normal.", /leaves cardiomegaly open/],
  ["Possible nodule.", /little support/],
  ["There is pneumoperitoneum.", /Nothing in the film's signs/],
  ["Apical scarring.", /You set scarring as absent/],
  ["The lungs are clear.", /finds lung opacity/],
  ["The lungs are otherwise clear.", /finds lung opacity/],
  ["Normal chest.", /finds (lung opacity and )?pleural effusion/],
  ["No acute cardiopulmonary disease.", /finds (lung opacity and )?pleural effusion/],
  ["A 3 cm opacity.", /measurement/],
  ["Stable left effusion.", /earlier study/],
  ["XXXX left effusion.", /placeholder/],
  ["Left effusion, discussed with Dr. [name].", /placeholder/],
  ["History of lymphoma.", /history/],
])("flags: %s", (sentence, flag) => {
  expect(
    check(sentence)
      .flatMap(({ flags }) => flags)
      .join(" "),
  ).toMatch(flag);
});

test("a flag falls on its own sentence, which is located in its own section", () => {
  const text = "Left effusion.\nThere is a pneumothorax.  No fracture.";
  const flagged = check(text).filter(({ flags }) => flags.length > 0);
  expect(flagged.map(({ start, end }) => text.slice(start, end))).toEqual(["There is a pneumothorax."]);
});

test("a finding that overrules the film is told of the denial left standing elsewhere", () => {
  expect(check("Large pneumothorax.")[0].flags).toContain("Another sentence denies pneumothorax.");
});

test("a sentence that denies several doubtful findings gets one flag that names them all", () => {
  const film = filmCaseOf({ edema: 0.3, atelectasis: 0.3 });
  const [{ flags }] = checkDraft(film, { findings: "No edema or atelectasis.", impression: "" }, "").sentences.findings;
  expect(flags).toEqual([
    "The automatic reading leaves pulmonary edema and atelectasis open: possible, but not certain.",
  ]);
});
