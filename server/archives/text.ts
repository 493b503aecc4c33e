import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { inMebibytes, MAX_RECORD_BYTES, MAX_TABLE_BYTES } from "@/lib/archives/limits";
import { UserError } from "@/lib/errors";

type Chunks<Chunk> = AsyncIterable<Chunk> | Iterable<Chunk>;

const HEAD_BYTES = 64 * 1024;
/** Given every encoding to choose from, detectors take a lone ± or ° for Polish or Greek. */
const ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be", "windows-1252"];

/** Text in the encoding that `sample` shows, or else the first chunk. */
export async function* decodeText(chunks: Chunks<Buffer>, sample?: Buffer): AsyncGenerator<string> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import("jschardet"), import("iconv-lite")]);
  const decoderFor = (bytes: Buffer): ReturnType<typeof iconv.getDecoder> =>
    iconv.getDecoder(
      chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: MAX_TABLE_BYTES }).encoding ?? "utf-8",
    );
  let decoder = sample && decoderFor(sample);
  for await (const chunk of chunks) yield (decoder ??= decoderFor(chunk)).write(chunk);
  yield decoder?.end() ?? "";
}

async function readBytes(file: string, maxBytes: number, advice: string): Promise<Buffer> {
  if ((await stat(file)).size > maxBytes) throw new UserError(`it is larger than ${inMebibytes(maxBytes)}. ${advice}`);
  return readFile(file);
}

/** The whole file is the sample, since its only ° may stand in its last row. */
export async function* streamText(file: string): AsyncGenerator<string> {
  const sample = await readBytes(file, MAX_TABLE_BYTES, "Split it.");
  yield* decodeText(createReadStream(file), sample);
}

async function wholeText(bytes: Buffer): Promise<string> {
  let text = "";
  for await (const chunk of decodeText([bytes])) text += chunk;
  return text;
}

export const readHead = async (file: string): Promise<string> =>
  wholeText(await buffer(createReadStream(file, { end: HEAD_BYTES - 1 })));

export const readText = async (file: string, maxBytes: number): Promise<string> =>
  wholeText(await readBytes(file, maxBytes, "Split it, or export it as CSV or JSON Lines."));

/** Unlike `readline`, this bounds a line's length, and takes only CR and LF for line ends. */
export async function* splitLines(chunks: Chunks<string>): AsyncGenerator<{ line: number; text: string }> {
  let line = 0;
  let rest = "";
  for await (const chunk of chunks) {
    const lines = (rest + chunk).split(/\r?\n|\r(?=[^\n])/);
    rest = lines.pop()!;
    for (const text of lines) yield { line: ++line, text };
    if (rest.length > MAX_RECORD_BYTES) {
      throw new UserError(
        `line ${line + 1} is longer than ${inMebibytes(MAX_RECORD_BYTES)}. Put one report on each line.`,
      );
    }
  }
  if (rest) yield { line: line + 1, text: rest };
}
