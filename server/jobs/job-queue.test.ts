import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { UserError } from "@/lib/errors";
import { createTestContext } from "@/server/context.fixture";
import { createJobQueue } from "./job-queue";
import { RESUMABLE } from "./resumable";

const context = await createTestContext();
afterAll(() => context.close());

let counted;
let onStep;
const counting = {
  kind: "count",
  async run(_context, { to }, { checkpoint = 0, report }) {
    for (let done = checkpoint + 1; done <= to; done++) {
      counted.push(done);
      await onStep(done);
      await report({ stage: "Counting", done, total: to }, done);
    }
    return { to };
  },
};
RESUMABLE.count = async () => counting;

beforeEach(async () => {
  await context.reset();
  counted = [];
  onStep = () => undefined;
});

test("a job ends with its result and its last progress", async () => {
  const job = await context.jobs.settled(await context.jobs.start(counting, { to: 3 }));
  expect(job).toMatchObject({ status: "done", ended: true, result: { to: 3 }, done: 3, total: 3 });
});

test("jobs of one kind run in turn, and starting an unfinished one again does not repeat it", async () => {
  const ids = [];
  onStep = () => vi.waitUntil(() => ids.length === 3, { timeout: 30_000 });
  for (const to of [2, 3, 2]) ids.push(await context.jobs.start(counting, { to }));
  await context.jobs.settled(ids[1]);
  expect(ids[2]).toBe(ids[0]);
  expect(counted).toEqual([1, 2, 1, 2, 3]);
});

test("a cancelled job stops, and resumes from its checkpoint", async () => {
  onStep = async (done) => done === 2 && context.jobs.cancel((await context.jobs.latest("count")).id);
  const id = await context.jobs.start(counting, { to: 4 });
  expect(await context.jobs.settled(id)).toMatchObject({ status: "cancelled", done: 2 });

  await context.jobs.resume(id);
  expect((await context.jobs.settled(id)).status).toBe("done");
  expect(counted).toEqual([1, 2, 3, 4]);
});

test("the next process resumes a job that a shutdown interrupted", async () => {
  const earlier = createJobQueue(context.db, () => context);
  onStep = (done) => void (done === 2 && earlier.stop());
  const id = await earlier.start(counting, { to: 4 });
  expect((await earlier.settled(id)).ended).toBe(false);

  await context.jobs.resumeInterrupted();
  expect((await context.jobs.settled(id)).status).toBe("done");
  expect(counted).toEqual([1, 2, 3, 4]);
});

test("a failed job keeps the message for its user", async () => {
  onStep = () => Promise.reject(new UserError("The archive has gone."));
  const job = await context.jobs.settled(await context.jobs.start(counting, { to: 1 }));
  expect(job).toMatchObject({ status: "failed", error: "The archive has gone." });
});

test("a fault is logged without its message, which may hold a patient's data", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onStep = () => Promise.reject(new TypeError("params: Jane Doe\n    at home with Jane"));
  await context.jobs.settled(await context.jobs.start(counting, { to: 1 }));
  expect(log.mock.calls.join()).toMatch(/Fault in the count job: TypeError/);
  expect(log.mock.calls.join()).not.toContain("Jane");
  log.mockRestore();
});
