import { expect, test } from "vitest";
import { readEnv } from "./env";

test("an empty variable counts as unset", () => {
  expect(readEnv({ PORT: "", MCRAG_HOME: "" })).toMatchObject({
    PORT: 3000,
    MCRAG_HOME: expect.stringMatching(/\.mcrag$/),
  });
});

test.each(["http", "70000", "80.5"])("PORT=%s is refused by name", (PORT) => {
  expect(() => readEnv({ PORT })).toThrow(/^PORT must be/);
});

test("another kind of DATABASE_URL is refused, without repeating its password", () => {
  expect(() => readEnv({ DATABASE_URL: "mysql://me:secret@db/mcrag" })).toThrow(/^DATABASE_URL must (?!.*secret)/);
});
