import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { filmCaseOf, handModel, rankedReport } from "../film-case.fixture";
import { answerQuestion } from "./answer-question";

const wordings = readFileSync(new URL("wordings.fixture.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^[^#]/.test(line));
const quiet = filmCaseOf({}, { model: handModel([], 0.005), evidence: [rankedReport("a", "Clear lungs.")] });

test("a question on a quiet film gets its answer however it is worded", () => {
  const answered = wordings.map((line) => {
    const question = line.replace(/^\S+ /, "");
    return `${/^(Yes|No)[.,]/.exec(answerQuestion(quiet, question).answer)?.[1] ?? "-"} ${question}`;
  });
  expect(answered.filter((line, at) => line !== wordings[at])).toEqual([]);
});
