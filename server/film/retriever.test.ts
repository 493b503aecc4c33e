import { describe, expect, test } from "vitest";
import { openIStudies } from "@/bench/harness/open-i-studies";
import { dot } from "@/lib/evidence/regions/parts";
import { asImage, squash, upright } from "@/lib/film/vision/prepare";
import { labelStudy } from "@/lib/report/labeller/label";
import { hasSharedData, sharedPath } from "@/lib/shared-data.fixture";
import { packagePath } from "@/server/package-path";
import { decodeFilmFile } from "./imaging";
import { embedReports, readFilm } from "./retriever";

const sample = (name) => decodeFilmFile(packagePath("public", "samples", `${name}.png`));

const altered = ({ display }, change) => ({
  display: asImage(upright(squash(display, 256), { quarterTurns: 0, inverted: false, ...change })),
});

/** Gives a reading's cosines with the report of a normal heart, and of a large one. */
async function heartCosines() {
  const texts = ["The heart is normal in size.", "The heart is enlarged."].map((findings) => ({
    findings,
    impression: "",
  }));
  const vectors = await embedReports(texts.map((text) => ({ ...text, labels: labelStudy(text) })));
  return ({ embedding }) => vectors.map((vector) => dot(vector, embedding));
}

test("a large heart raises its sign and the cardiothoracic ratio, and draws its own report nearer", async () => {
  const [normal, large] = [await readFilm(await sample("normal")), await readFilm(await sample("large-heart"))];
  expect(large.signs.sign_cardiomegaly).toBeGreaterThan(normal.signs.sign_cardiomegaly + 0.2);
  expect(large.anatomy.cardiothoracicRatio).toBeGreaterThan(normal.anatomy.cardiothoracicRatio + 0.05);

  const cosines = await heartCosines();
  expect(cosines(normal)[0]).toBeGreaterThan(cosines(normal)[1]);
  expect(cosines(large)[1]).toBeGreaterThan(cosines(large)[0]);
});

test.each(["normal", "large-heart", "right-effusion"])(
  "the %s sample has a ratio that a heart can have",
  async (name) => {
    const { cardiothoracicRatio } = (await readFilm(await sample(name))).anatomy;
    expect(cardiothoracicRatio).toBeGreaterThan(name === "large-heart" ? 0.55 : 0.4);
    expect(cardiothoracicRatio).toBeLessThan(name === "normal" ? 0.5 : 0.7);
  },
);

test.each([
  { quarterTurns: 1, inverted: false },
  { quarterTurns: 2, inverted: false },
  { quarterTurns: 3, inverted: true },
  { quarterTurns: 0, inverted: true },
])("a film altered by %o is righted, flagged and scored as the original", async (change) => {
  const image = await sample("large-heart");
  const [original, reading] = [await readFilm(altered(image)), await readFilm(altered(image, change))];
  expect(reading.correction).toEqual({ ...change, quarterTurns: (4 - change.quarterTurns) % 4 });
  expect(reading.cautions.length).toBeGreaterThan(original.cautions.length);
  expect(reading.signs.sign_cardiomegaly).toBeCloseTo(original.signs.sign_cardiomegaly, 2);
});

test.each([
  ["a blank picture", 300, () => 128, /not look like a chest X-ray/],
  ["a pattern", 300, (_, i) => (i * i) % 251, /not look like a chest X-ray/],
  ["an icon", 32, () => 0, /32 × 32 pixels/],
])("%s is refused, with the reason", async (_, side, shade, reason) => {
  const reading = await readFilm({
    display: { width: side, height: side, pixels: Uint8Array.from({ length: side * side }, shade) },
  });
  expect(reading).toMatchObject({ accepted: false, reason: expect.stringMatching(reason) });
});

describe.skipIf(!hasSharedData)("real films", () => {
  test.each([
    ["normal", 0, (gold) => gold.length === 0],
    ["large", 1, (gold) => gold.includes("cardiomegaly")],
  ])("three in four %s hearts that were not trained on are nearer their own report", async (_, own, isChosen) => {
    const studies = openIStudies(sharedPath("data"), "val").filter(
      ({ frontal, gold }) => frontal.length > 0 && gold && isChosen(gold),
    );
    const cosines = await heartCosines();
    let nearer = 0;
    for (const { frontal } of studies) {
      const both = cosines(await readFilm(await decodeFilmFile(sharedPath("data", "open-i/images", frontal[0]))));
      if (both[own] > both[1 - own]) nearer++;
    }
    expect(nearer / studies.length).toBeGreaterThan(0.75);
  });

  test.each([
    ["films/RG1_J2KI.dcm", "frontal"],
    ["films/siim-jpeg-baseline.dcm", "frontal"],
    ["open-i/images/CXR1_1_IM-0001-3001.jpg", "lateral"],
    ["not-chest/RG3_J2KI.dcm", "other"],
  ])("%s is routed as %s", async (file, view) => {
    expect((await readFilm(await decodeFilmFile(sharedPath("data", file)))).view).toBe(view);
  });
});
