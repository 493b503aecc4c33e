import { readdir, rm, stat } from "node:fs/promises";
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import manifest from "@/package.json";
import { writeNotices } from "./notices";

/** Plain JavaScript in hundreds of files, which starts several times faster as part of the bundle. */
const BUNDLED = [
  "drizzle-orm",
  "zod",
  "@trpc/client",
  "@trpc/server",
  "commander",
  "d3-contour",
  "d3-polygon",
  "d3-random",
];
const DAY_MS = 24 * 60 * 60 * 1000;

/** zod's namespace holds its messages in every language, which are half of it. */
const zodInEnglish: Plugin = {
  name: "zod-in-english",
  setup(bundler) {
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    }));
  },
};

const { dependencies, optionalDependencies } = manifest;

const FOR_NODE = {
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys({ ...dependencies, ...optionalDependencies }).filter((name) => !BUNDLED.includes(name)),
  // Bundled CommonJS expects `require`.
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  plugins: [zodInEnglish],
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** The suites of `mcrag bench`, apart from the commands so as not to split their chunks further. */
export async function bundleBench(): Promise<void> {
  await rm("dist/bench", { recursive: true, force: true });
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: ["bench/*.bench.ts", "bench/harness/run-suite.ts"],
    entryNames: "[name]",
    outdir: "dist/bench",
    external: [...FOR_NODE.external, "@playwright/test"],
  });
  writeNotices("dist/bench", [metafile]);
}

export async function bundleCli(): Promise<void> {
  const commands = (await readdir("cli/commands")).filter((file) => /^[a-z-]+\.ts$/.test(file));
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: {
      main: "cli/main.ts",
      "children/score-films": "server/vision/score-films.child.ts",
      ...Object.fromEntries(commands.map((file) => [`commands/${file.slice(0, -3)}`, `cli/commands/${file}`])),
    },
    outdir: "dist",
  });
  writeNotices("dist", [metafile]);

  await removeEarlier("dist/commands", metafile, 0);
  // A running server may still load the chunks that it started with.
  await removeEarlier("dist/chunks", metafile, DAY_MS);
}

async function removeEarlier(folder: string, { outputs }: Metafile, keepMs: number): Promise<void> {
  for (const file of (await readdir(folder)).map((name) => `${folder}/${name}`)) {
    if (!(file in outputs) && (await stat(file)).mtimeMs < Date.now() - keepMs) await rm(file);
  }
}
