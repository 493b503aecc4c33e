import fc from "fast-check";
import { UserError } from "./errors";

/** MCRAG_FUZZ_SCALE=100 searches a hundred times as long. */
const SCALE = Number(process.env.MCRAG_FUZZ_SCALE ?? 1);
/** The seeds are a few kilobytes, so only a length that was taken on trust could need this much. */
const MAX_ALLOCATED_BYTES = 512 * 2 ** 20;

const EXTREMES = ["\xff\xff\xff\xff", "\xff\xff\xff\x7f", "\0\0\0\0", "\xff\xff", "\0\0", "\x7f\xff", "\x80"];

/** Copies of `seed` with bytes overwritten, inserted, removed or repeated. `words` are its format's own syntax. */
export function mutationsOf(seed: Uint8Array | string, words: string[] = []): fc.Arbitrary<Buffer> {
  const bytes = Buffer.from(seed);
  const piece = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 2 }),
    fc.constantFrom(...EXTREMES, ...words, ...words).map((word) => Buffer.from(word, "latin1")),
  );
  const edit = fc.record({
    kind: fc.constantFrom("overwrite", "overwrite", "overwrite", "insert", "remove", "repeat", "cut"),
    at: fc.noBias(fc.nat(bytes.length - 1)),
    length: fc.integer({ min: 1, max: 40 }),
    piece,
  });
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((mutant, { kind, at, length, piece }) => {
      const [head, tail] = [mutant.subarray(0, at), mutant.subarray(at)];
      const rest = {
        overwrite: [piece, tail.subarray(piece.length)],
        insert: [piece, tail],
        remove: [tail.subarray(length)],
        repeat: [...Array(50).fill(tail.subarray(0, length)), tail],
        cut: [],
      }[kind];
      return Buffer.concat([head, ...rest]);
    }, bytes),
  );
}

/** Whatever the input, `parse` ends with a result or a UserError, in modest memory. The test's time limit finds hangs. */
export function expectResultOrMessage<Input>(
  inputs: fc.Arbitrary<Input>,
  parse: (input: Input) => unknown,
  runs = 100,
): Promise<void> {
  const holds = fc.asyncProperty(inputs, async (input) => {
    const before = process.memoryUsage().arrayBuffers;
    try {
      await parse(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
    const allocated = process.memoryUsage().arrayBuffers - before;
    if (allocated > MAX_ALLOCATED_BYTES) throw new Error(`It allocated ${allocated} bytes`);
  });
  return fc.assert(holds, { seed: 1, numRuns: runs * SCALE });
}
