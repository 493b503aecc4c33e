/** The median of some measurements. */
export interface Figure {
  value: number;
  unit: "ms" | "MB";
  samples: number;
  /** Only where there are ten samples or more. */
  p90?: number;
}

/** In place of a figure: what is missing, and how to supply it. */
export interface Absent {
  absent: string;
}

/** One line of the table. */
export interface Row {
  what: string;
  /** `code` is a function of lib/ or server/, called directly. */
  via: "page" | "api" | "command" | "code";
  ours: Figure | Absent;
  /** The target, in the unit of `ours`. */
  atMost?: number;
  /** A peer or a baseline, measured in the same run. `timesFaster` is a target too. */
  beside?: { name: string; figure: Figure | Absent; timesFaster?: number };
  note?: string;
}

export interface BenchOptions {
  /** Adds the sizes that take many minutes. */
  full: boolean;
  /** The folder of real data, which holds `open-i/` and `films/`. */
  data?: string;
}

/** The default export of each `bench/NAME.bench.ts`. */
export type Suite = (options: BenchOptions) => AsyncGenerator<Row>;

export interface Turns {
  repeats: number;
  /** Turns before those that count. */
  warmUps?: number;
}

export function summarise(values: number[], unit: Figure["unit"] = "ms"): Figure {
  const sorted = values.toSorted((a, b) => a - b);
  const { length } = sorted;
  const value = (sorted[(length - 1) >> 1]! + sorted[length >> 1]!) / 2;
  return { value, unit, samples: length, p90: length >= 10 ? sorted[Math.ceil(0.9 * length) - 1] : undefined };
}

export const megabytes = (bytes: number): Figure => summarise([bytes / 1e6], "MB");

/** For work that times itself, in milliseconds, as a page or another process does. */
export async function sample(
  measure: (turn: number) => number | Promise<number>,
  { repeats, warmUps = 0 }: Turns,
): Promise<Figure> {
  const times: number[] = [];
  for (let turn = 0; turn < warmUps + repeats; turn++) times.push(await measure(turn));
  return summarise(times.slice(warmUps));
}

export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const time = (work: (turn: number) => unknown, turns: Turns = { repeats: 1 }): Promise<Figure> =>
  sample((turn) => elapsed(() => work(turn)), turns);
