import { expect, test } from "vitest";
import { at, filmCaseOf, handModel, rankedReport } from "../film-case.fixture";
import { answerQuestion, checkAnswer } from "./answer-question";

const quiet = filmCaseOf();
const sick = filmCaseOf(
  { cardiomegaly: 0.9, effusion: 0.8, nodule: 0.3 },
  {
    regions: { sign_effusion: at("left", "lower"), sign_nodule: at("right", "upper") },
    cardiothoracicRatio: 0.58,
    evidence: [rankedReport("a", "Left effusion."), rankedReport("b", "Clear lungs.")],
  },
);
const opening = (filmCase, question) => /^\w+/.exec(answerQuestion(filmCase, question).answer)[0];

test.each([
  ["Is there a pleural effusion?", "Yes", "No"],
  ["effusion", "Yes", "No"],
  ["Can you tell me if the heart is enlarged?", "Yes", "No"],
  ["Isn't there an effusion?", "Yes", "No"],
  ["Is there no effusion?", "No", "Yes"],
  ["Can an effusion be ruled out?", "No", "Yes"],
  ["Are the lungs clear of consolidation?", "Yes", "Yes"],
  ["Are the lungs free of nodules or consolidation?", "No", "Yes"],
  ["Is it normal?", "No", "Yes"],
  ["Is anything wrong?", "Yes", "No"],
  ["Is the heart size within normal limits?", "No", "Yes"],
  ["Is the heart size outside the normal limits?", "Yes", "No"],
  ["Are the pleural spaces clear?", "No", "Yes"],
  ["Is the heart enlarged without a pneumothorax?", "Yes", "No"],
  ["Is there a definite nodule?", "No", "No"],
  ["Is there a new effusion?", "One", "No"],
  ["Are the lungs otherwise clear?", "Yes", "Yes"],
  ["Are the lungs well inflated?", "Yes", "Yes"],
  ["Are the bones intact?", "Yes", "Yes"],
  ["Is there any acute bony abnormality?", "No", "No"],
  ["Is there a pneumothorax or an effusion?", "Yes", "No"],
  ["Are there a pneumothorax and an effusion?", "No", "No"],
  ["Is there a right effusion?", "No", "No"],
  ["Is there a large nodule?", "No", "No"],
])("%s %s on the abnormal film, and %s on the normal one", (question, onSick, onQuiet) => {
  expect([opening(sick, question), opening(quiet, question)]).toEqual([onSick, onQuiet]);
});

test("the probability is that of yes, and each evidence report says whether it agrees", () => {
  expect(answerQuestion(sick, "Any effusion?")).toMatchObject({
    probability: expect.closeTo(0.8),
    evidence: [
      { id: "a", agrees: true },
      { id: "b", agrees: false },
    ],
  });
  expect(answerQuestion(sick, "Is there no effusion?").probability).toBeCloseTo(0.2);
});

test.each([
  ["Where is the nodule?", /in the right upper lung/],
  ["Which side is the fluid on?", /on the left/],
  ["How big is the heart?", /moderate cardiomegaly.*0\.58/],
  ["How severe is the effusion?", /cannot grade/],
  ["Why heart failure?", /enlarged cardiac shadow → cardiomegaly → heart failure/],
  ["What is the likeliest diagnosis?", /heart failure/],
  ["What do you see?", /effusion.*cardiomegaly.*nodule/],
  // The fixture's equation, summed by hand over its three parents.
  ["What if there were no effusion?", /^Without pleural effusion, heart failure would go from 23% to 11%/],
  ["If there were edema, would it be heart failure?", /^Yes.*With pulmonary edema/],
  ["Is there free air under the diaphragm?", /^The automatic reading cannot judge pneumoperitoneum/],
  ["Has the effusion changed since the last film?", /^One film cannot show change/],
  ["Should I give antibiotics?", /^A film cannot answer/],
  ["Is the shoulder dislocated?", /nothing in the vocabulary/],
  ["Is the trachea normal on the chest X-ray?", /cannot/],
])("%s", (question, expected) => {
  expect(answerQuestion(sick, question).answer).toMatch(expected);
});

const answer = (filmCase, question) => answerQuestion(filmCase, question).answer;

test("a doubtful finding is told, and makes its organ abnormal if acute or if the doubts add up", () => {
  const onLungs = (shown) => answer(filmCaseOf(shown), "Are the lungs clear?");
  expect(onLungs({ atelectasis: 0.3 })).toBe(
    "Yes, probably, but with a doubt. Possible atelectasis (probability 30%).",
  );
  expect(onLungs({ edema: 0.3 })).toMatch(/^No, possibly not. Possible pulmonary edema/);
  expect(onLungs({ atelectasis: 0.3, nodule: 0.3 })).toMatch(/^No, possibly not/);
});

test("what the image model often misses is left open, unless the reader has ruled it out", () => {
  const shown = { granuloma: 0.12, nodule: 0.12 };
  expect(answer(filmCaseOf(shown), "Is there a granuloma?")).toMatch(/^Uncertain.*12%/);
  expect(answer(filmCaseOf(shown), "Is there a nodule?")).toMatch(/^No, probably not/);
  expect(answer(filmCaseOf(shown), "Is there a nodule in the left apex?")).toMatch(/^Uncertain/);
  expect(answer(filmCaseOf(shown, { seen: { granuloma: false } }), "Is there a granuloma?")).toMatch(/^No\./);
});

test("a finding with no sign is denied only by the library, saying so, and never if critical or in the evidence", () => {
  const given = (findings) => filmCaseOf({}, { model: handModel([], 0.005), evidence: [rankedReport("a", findings)] });
  expect(answer(given("Clear."), "Any adenopathy?")).toMatch(/^No, probably not, going by the library.*check the film/);
  expect(answer(given("Hilar adenopathy."), "Any adenopathy?")).toMatch(/^The automatic reading cannot judge/);
  expect(answer(given("Clear."), "Any pneumomediastinum?")).toMatch(/^The automatic reading cannot judge/);
});

test("an answer on two organs says which of them the image model cannot see", () => {
  expect(answer(quiet, "Are the bones and soft tissues normal?")).toMatch(/^Yes.*does not look for subcutaneous/);
});

test("a slip of the keys is corrected aloud", () => {
  expect(answer(sick, "Any efusion?")).toMatch(/^Yes.*"efusion" was read as "effusion"/);
});

test("a model's answer is flagged where its yes or no, or one of its claims, goes against the film", () => {
  const flags = (answer) => checkAnswer(sick, "Is there an effusion?", answer, "model").flags;
  expect(flags("Yes, there is a left effusion.")).toEqual([]);
  expect(flags("No.")).toEqual([expect.stringContaining("answer otherwise")]);
  expect(flags("Yes, and a pneumothorax.")).toEqual([expect.stringContaining("against pneumothorax")]);
});

test.each([
  ["whats the CTR", /The cardiothoracic ratio is 0\.44/],
  ["Summarise", /^There is a pleural effusion/],
  ["Is this urgent?", /^Yes\. There is a pleural effusion/],
  ["Is the NG tube ok?", /cannot judge a device's position/],
  ["Does this patient need a CT?", /cannot advise on what to do next/],
  ["Is the film rotated?", /cannot judge how well the film was taken/],
])("%j, as it is asked on a ward, gets its answer or the real reason", (question, expected) => {
  expect(answerQuestion(filmCaseOf({ effusion: 0.9 }, { cardiothoracicRatio: 0.44 }), question).answer).toMatch(
    expected,
  );
});

test("a diagnosis is denied outright on a quiet film, but not beside an acute finding unless the reader says so", () => {
  const onTuberculosis = (...film) => answerQuestion(filmCaseOf(...film), "Could this be TB?").answer;
  expect(onTuberculosis({})).toMatch(/^No\. /);
  expect(onTuberculosis({ effusion: 0.9 })).toMatch(/^No, probably not\. /);
  expect(onTuberculosis({ effusion: 0.9 }, { seen: { tuberculosis: false } })).toMatch(/^No\. /);
});

test("a mass is not denied outright where an effusion could hide it", () => {
  expect(answer(filmCaseOf({}), "Is there a mass?")).toMatch(/^No\. /);
  expect(answer(filmCaseOf({ effusion: 0.9 }), "Is there a mass?")).toMatch(/^No, probably not/);
});
