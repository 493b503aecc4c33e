import { expect, test } from "vitest";
import { ROWS_WORTH_THE_RUNTIME } from "./dot-products";
import { VectorList } from "./vector-list";

/** Of any length, in the plane of two axes. The cosine of two of them is that of the angle between them. */
const pointing = (angle, length = 1) =>
  Array.from({ length: 64 }, (_, axis) => length * ({ 3: Math.cos(angle), 63: Math.sin(angle) }[axis] ?? 0));

test.each([100, ROWS_WORTH_THE_RUNTIME + 10])("of %i vectors, those at the smallest angle come first", async (rows) => {
  const list = new VectorList();
  for (let row = rows - 1; row >= 0; row--) {
    list.add({ id: `${row}` }, Float32Array.from(pointing(1 + (2 * row) / rows, 1 + (row % 7))));
  }
  const searching = list.nearest(pointing(0, 5), 4, ["1"]);
  list.delete("2");
  expect((await searching).map(({ id }) => id)).toEqual(["0", "3", "4", "5"]);
});
