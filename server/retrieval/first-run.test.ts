import { expect, onTestFinished, test } from "vitest";
import { createTestContext } from "@/server/context.fixture";
import { libraryReady } from "@/server/library/ready";
import { queryFilmFile } from "@/server/vision/query-film-file";
import { assessReading } from "./assess-reading";
import { firstRunReader } from "./first-run";
import { summariseReading } from "./summarise-reading";

test("without a store, a film is read as a new store reads it", async () => {
  const context = await createTestContext();
  onTestFinished(() => context.close());
  await libraryReady(context);
  const read = await firstRunReader();
  for (const sample of ["normal", "large-heart", "right-effusion"]) {
    const { query } = await queryFilmFile(`public/samples/${sample}.png`, "Cough and fever");
    const { evidence, ...stored } = summariseReading(await assessReading(context, query));
    // The database keeps vectors in single precision.
    const near = evidence.map((entry) => ({
      ...entry,
      score: expect.closeTo(entry.score, 5),
      similarity: expect.closeTo(entry.similarity, 5),
    }));
    expect(near.length).toBeGreaterThan(0);
    expect(read(query)).toEqual({ ...stored, evidence: near });
  }
});
