import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, splitLines } from "./text";

async function linesOf(chunks: Uint8Array[]): Promise<string[]> {
  const lines = [];
  for await (const { text } of splitLines(decodeText(chunks, Buffer.concat(chunks)))) lines.push(text);
  return lines;
}

test("every line comes out once, blank ones too, wherever the input is cut into chunks", async () => {
  const line = fc.constantFrom("", " ", "39 °C", "a\u2028b", "No effusion.");
  const holds = fc.asyncProperty(fc.array(line), fc.constantFrom("\n", "\r\n"), fc.nat(40), async (lines, end, cut) => {
    const bytes = Buffer.from(lines.map((text) => text + end).join(""));
    expect(await linesOf([bytes.subarray(0, cut), bytes.subarray(cut)])).toEqual(lines);
  });
  await fc.assert(holds, { seed: 1 });
});

/** Each with its byte in Windows-1252, from the WHATWG Encoding Standard's index. */
const SIGNS = { "°": 0xb0, µ: 0xb5, é: 0xe9, "’": 0x92, "–": 0x96, "×": 0xd7, "±": 0xb1, ü: 0xfc, "“": 0x93 };

test("a few signs among plain words are read rightly in UTF-8, UTF-16 and Windows-1252", async () => {
  const signs = fc.array(fc.constantFrom(...Object.keys(SIGNS)), { minLength: 1, maxLength: 5 });
  const holds = fc.asyncProperty(signs, async (chosen) => {
    const text = `id,findings\n${chosen.map((sign, at) => `${at},The lungs are clear at 38 ${sign}C with no effusion.\n`).join("")}`;
    const windows = Uint8Array.from(text, (character) => SIGNS[character] ?? character.charCodeAt(0));
    for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le"), Buffer.from(windows)]) {
      expect(await linesOf([bytes])).toEqual(text.trimEnd().split("\n"));
    }
  });
  await fc.assert(holds, { seed: 1 });
});

test("plain text that looks like an escape sequence stays as it is", async () => {
  for (const text of ["a ~{b~} c", "\x1b[31mred\x1b(B"]) expect(await linesOf([Buffer.from(text)])).toEqual([text]);
});

test("a last line needs no line end", async () => {
  expect(await linesOf([Buffer.from("a\n\nb")])).toEqual(["a", "", "b"]);
});
