import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Metafile } from "esbuild";

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  homepage?: string;
}

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?:[-.].*)?$/i;

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license, author, homepage } = JSON.parse(read("package.json")) as Manifest;
  const texts = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const heading = [`${name} ${version}`, license, typeof author === "object" ? author.name : author, homepage];
  return [heading.filter(Boolean).join("\n"), ...texts.map(read)].join("\n\n");
}

/** Writes NOTICE, and the licence of each package that went into these bundles, beside them. */
export function writeNotices(outputFolder: string, bundles: Metafile[]): void {
  const files = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  // esbuild lists a module that a package switches off for browsers as "(disabled):PATH".
  const folders = new Set(files.flatMap((file) => (file.includes(":") ? [] : (PACKAGE_FOLDER.exec(file) ?? []))));
  const notices = [readFileSync("NOTICE", "utf8").trim(), ...new Set([...folders].map(noticeOf).sort())];
  writeFileSync(path.join(outputFolder, "third-party-notices.txt"), `${notices.join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
}
