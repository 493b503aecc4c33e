import { expect, test } from "vitest";
import { denialPoint } from "./point-rules";

const ranks = (count) => Array.from({ length: count }, (_, at) => count - at);

// The highest k for which scipy.stats.binom.cdf(k - 1, cases, 0.1) is at most 0.05.
test.each([
  [29, 1],
  [45, 1],
  [46, 2],
  [108, 6],
  [1000, 85],
  [100_000, 9844],
])("among %i cases, the rule-out point is at rank %i", (cases, rank) => {
  expect(denialPoint(ranks(cases))).toBe(rank);
});

test.each([1, 15, 28])("%i cases are too few to be sure of, and none of them is denied", (cases) => {
  expect(denialPoint(ranks(cases))).toBe(1);
});
