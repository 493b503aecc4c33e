import { createInterface } from "node:readline";
import { expect, test } from "@playwright/test";
import { Site } from "./site.fixture";

test("label answers each line of a pipe before the next is written", async () => {
  await using site = new Site();
  const command = site.spawn("label", "--json");
  const answers = createInterface(command.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await answers.next()).value);

  command.stdin.write("Small effusion.\n");
  expect((await next()).present).toEqual(["effusion"]);
  command.stdin.end("No pneumothorax.");
  expect((await next()).absent).toContain("pneumothorax");
});
