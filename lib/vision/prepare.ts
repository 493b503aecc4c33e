import type { GreyImage } from "@/lib/imaging/types";
import type { Correction } from "./types";

/** A square of grey levels, 0 to 1, row by row. */
export interface Square {
  side: number;
  values: Float32Array;
}

/** A triangle filter that widens as it shrinks, so that every source pixel counts. Pillow's, which training uses. */
function filterTaps(from: number, to: number): { first: number; weights: Float32Array }[] {
  const scale = from / to;
  const reach = Math.max(scale, 1);
  return Array.from({ length: to }, (_, index) => {
    const centre = (index + 0.5) * scale;
    const first = Math.max(0, Math.trunc(centre - reach + 0.5));
    const length = Math.min(from, Math.trunc(centre + reach + 0.5)) - first;
    const weights = new Float32Array(length).map((_, tap) =>
      Math.max(0, 1 - Math.abs(first + tap + 0.5 - centre) / reach),
    );
    const total = weights.reduce((sum, weight) => sum + weight);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** The film squashed to a square, as the training films were. */
export function squash({ width, height, pixels }: GreyImage, side: number): Square {
  const values = new Float32Array(side * side);
  const line = new Float32Array(width);
  const across = filterTaps(width, side);
  filterTaps(height, side).forEach((down, row) => {
    line.fill(0);
    for (let tap = 0; tap < down.weights.length; tap++) {
      const weight = down.weights[tap]!;
      const start = (down.first + tap) * width;
      for (let x = 0; x < width; x++) line[x]! += weight * pixels[start + x]!;
    }
    for (let column = 0; column < side; column++) {
      const { first, weights } = across[column]!;
      let sum = 0;
      for (let tap = 0; tap < weights.length; tap++) sum += weights[tap]! * line[first + tap]!;
      values[row * side + column] = sum / 255;
    }
  });
  return { side, values };
}

export function upright({ side, values }: Square, { quarterTurns, inverted }: Correction): Square {
  let righted = inverted ? values.map((value) => 1 - value) : values;
  for (let turn = 0; turn < quarterTurns; turn++) {
    const source = righted;
    righted = source.map((_, index) => source[(side - 1 - (index % side)) * side + Math.trunc(index / side)]!);
  }
  return { side, values: righted };
}
