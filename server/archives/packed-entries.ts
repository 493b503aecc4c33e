import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import yauzl from "yauzl";
import type { SourceFile } from "./source-files";

export interface PackedEntry {
  name: string;
  /** Null for a folder or a link. */
  bytes: AsyncIterable<Uint8Array> | null;
  /** Where the archive declares it. */
  size?: number;
}

export const PACKED_EXTENSION = /\.(?:zip|tar|tgz|tar\.gz|gz)$/i;

const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** A stream's errors reach whoever reads it. With no listener at all, a late one would end the process. */
const leaveErrorsToReader = (): void => {};

/** Opened only when it is read, so that an error cannot come before its reader. */
async function* zipBytes(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  const bytes = (await zip.openReadStreamPromise(entry)).on("error", leaveErrorsToReader);
  try {
    yield* bytes;
  } finally {
    bytes.destroy();
  }
}

export async function* zipEntries(file: string): AsyncGenerator<PackedEntry> {
  const zip = await yauzl.openPromise(file);
  for await (const entry of zip.eachEntry()) {
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
    const bytes = isLink || entry.fileName.endsWith("/") ? null : zipBytes(zip, entry);
    yield { name: entry.fileName, bytes, size: entry.uncompressedSize };
  }
}

const gunzip = (file: string): NodeJS.ReadableStream & AsyncIterable<Uint8Array> =>
  pipeline(createReadStream(file), createGunzip(), leaveErrorsToReader);

async function* tarEntries(source: NodeJS.ReadableStream): AsyncGenerator<PackedEntry> {
  for await (const entry of pipeline(source, extract(), leaveErrorsToReader)) {
    const { name, type, size } = entry.on("error", leaveErrorsToReader).header;
    yield { name, bytes: type === "file" ? (entry as AsyncIterable<Uint8Array>) : null, size };
    entry.resume();
  }
}

export function packedEntries({ name, path }: SourceFile): AsyncIterable<PackedEntry> | PackedEntry[] {
  if (/\.zip$/i.test(name)) return zipEntries(path);
  if (/\.tar$/i.test(name)) return tarEntries(createReadStream(path));
  if (/\.(?:tgz|tar\.gz)$/i.test(name)) return tarEntries(gunzip(path));
  return [{ name: name.split("/").at(-1)!.slice(0, -".gz".length), bytes: gunzip(path) }];
}
