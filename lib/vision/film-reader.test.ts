import { expect, test } from "vitest";
import { openFilmReader } from "./film-reader";

const RETRIEVER = { id: "stub", side: 256, signs: ["sign_effusion"], located: ["sign_effusion"] };
const ROUTED = { view: [1, 0, 0], turns: [1, 0, 0, 0], flags: [0, 0, 0] };
/** Hottest at the picture's bottom left, which is the patient's right. */
const HEAT = Array.from({ length: 16 }, (_, cell) => (cell === 12 ? 9 : 0));

async function readWith(outputs) {
  const given = { router: ROUTED, film: { signs: [0.8], embedding: [1], heat: HEAT, ...outputs } };
  const tensorsOf = (name) =>
    Object.fromEntries(
      Object.entries(given[name]).map(([output, data]) => [output, { data: Float32Array.from(data) }]),
    );
  const runtime = { Tensor: Object, open: async (name) => ({ run: async () => tensorsOf(name) }) };
  const read = await openFilmReader(runtime, RETRIEVER);
  return read({ width: 256, height: 256, pixels: new Uint8Array(256 * 256).map((_, at) => at) });
}

test("an encoder that draws no outlines places a sign by the middle of the film", async () => {
  expect((await readWith({})).regions.sign_effusion).toMatchObject({ side: "right", zone: "lower" });
});

test("a film whose lungs cannot be outlined gets a caution, and no side or zone", async () => {
  const { regions, cautions } = await readWith({ outlines: Array(3 * 16 * 16).fill(-9) });
  expect(Object.keys(regions.sign_effusion)).toEqual(["peak"]);
  expect(cautions).toEqual([expect.stringContaining("no side is given")]);
});
