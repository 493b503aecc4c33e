import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { createTestContext } from "@/server/context.fixture";
import { learningJob } from "@/server/site/learning/learning-job";
import { countCases } from "@/server/site/measurement/library-cases";
import { startMeasurement } from "@/server/site/measurement/measurement-job";
import { jobs } from "@/server/storage/db/schema/jobs";
import { reports } from "@/server/storage/db/schema/reports";
import { addReports } from "./add-reports";
import { sampleFilm } from "./library.fixture";
import { refitGraph } from "./refit-graph";

vi.mock("./refit-graph");

const context = await createTestContext();
afterAll(() => context.close());
beforeEach(() => context.reset());

/** A library of one film, as a command leaves it that exits before the new model has scored it. */
async function leaveUnscored(status) {
  const report = { id: "a", indication: "", findings: "Cardiomegaly.", impression: "" };
  await addReports(context, [{ ...report, films: [sampleFilm("large-heart.png")] }], { source: "ward" });
  await context.db.update(reports).set({ signs: null });
  await context.db.insert(jobs).values({ kind: "rescore", input: {}, status });
}
const learn = async () => context.jobs.settled(await context.jobs.start(learningJob, {}));

test.each(["queued", "running", "cancelled", "failed"])(
  "learning counts the films of a %s rescoring",
  async (status) => {
    await leaveUnscored(status);
    expect((await learn()).error).toContain("This site has films of 1.");
  },
);

test("measuring has the films scored before it counts them", async () => {
  await leaveUnscored("running");
  await context.jobs.settled(await startMeasurement(context));
  expect(await countCases(context.db)).toEqual({ reports: 1, films: 1 });
});

test("a rescoring that fails again is given as the reason", async () => {
  await leaveUnscored("failed");
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  vi.mocked(refitGraph).mockRejectedValueOnce(new Error("no room"));
  expect((await learn()).error).toMatch(/^The library's films must first be scored with the new model/);
});
