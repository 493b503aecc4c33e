// @ts-check
// Brings a checkout up to date. It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  openSync,
  closeSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const SHARED_SOURCES = [
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "NOTICE",
  "scripts",
  "lib",
  "training/signs.json",
];
const PARTS = {
  cli: { output: "dist/main.js", sources: [...SHARED_SOURCES, "cli", "server", "public", "bench/harness"] },
  bench: { output: "dist/bench/run-suite.js", sources: [...SHARED_SOURCES, "bench", "cli", "server"] },
  pages: {
    output: "out/index.html",
    sources: [...SHARED_SOURCES, "app", "components", "public", "next.config.ts", "postcss.config.js"],
  },
};
const NOT_SOURCE = /\.(test|fixture)\.tsx?$|^public.generated/;

/** @param {string} name */
const inRoot = (name) => path.resolve(ROOT, name);

/** @param {string} file */
const readJson = (file) => (existsSync(inRoot(file)) ? JSON.parse(readFileSync(inRoot(file), "utf8")) : undefined);

/**
 * Runs a step with its output on stderr by default, which keeps a command's stdout clean.
 * @param {string} command
 * @param {string[]} args
 * @param {2 | "inherit"} stdout
 */
export function runStep(command, args, stdout = 2) {
  const shell = process.platform === "win32" && command === "npm";
  const { status } = spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", stdout, 2], shell });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalled() {
  const { packages } = readJson("package-lock.json");
  const installed = readJson("node_modules/.package-lock.json")?.packages;
  // A git worktree inside a checkout uses that checkout's packages.
  if (!installed) return readJson("../../node_modules/.package-lock.json")?.name === packages[""].name;
  const { dependencies, devDependencies, optionalDependencies } = packages[""];
  // Offline, a plain `npm install` drops the native ONNX runtime. That is put right once npm has finished.
  const optional = process.env.npm_lifecycle_event === "prepare" ? {} : optionalDependencies;
  return Object.keys({ ...dependencies, ...devDependencies, ...optional })
    .map((name) => `node_modules/${name}`)
    .every((folder) => installed[folder]?.version === packages[folder].version);
}

export function install() {
  if (isInstalled()) return;
  console.error("Installing packages…");
  // No package needs its install script, and onnxruntime-node's would download GPU libraries.
  const quietly = ["--no-audit", "--no-fund", "--loglevel=error"];
  // `npm pack --dry-run` and `npm install --global` would pass their own settings down.
  const here = ["--dry-run=false", "--global=false", "--include=dev", "--include=optional"];
  runStep("npm", ["ci", "--ignore-scripts", ...here, ...quietly]);
}

/**
 * @param {string} name
 * @returns {string[]}
 */
function describeFiles(name) {
  const stats = statSync(inRoot(name), { throwIfNoEntry: false });
  if (!stats || NOT_SOURCE.test(name)) return [];
  if (!stats.isDirectory()) return [`${name} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(inRoot(name)).flatMap((child) => describeFiles(path.join(name, child)));
}

/**
 * Builds a part unless its sources are as they were when it was last built.
 * @param {keyof typeof PARTS} part
 */
export async function build(part) {
  const { output, sources } = PARTS[part];
  const stampFile = inRoot(`dist/.${part}.json`);
  const stamp = createHash("sha256").update(sources.flatMap(describeFiles).join("\n")).digest("hex");
  const isCurrent = () => existsSync(inRoot(output)) && readJson(stampFile) === stamp;
  if (isCurrent()) return;

  // Two commands may start at once.
  const { waitForLock } = await import("fs-native-extensions");
  mkdirSync(inRoot("dist"), { recursive: true });
  const lock = openSync(inRoot(`dist/.${part}.lock`), "a+");
  await waitForLock(lock);
  if (!isCurrent()) {
    rmSync(stampFile, { force: true });
    runStep(process.execPath, ["--import", "tsx", "scripts/build.ts", part]);
    writeFileSync(stampFile, JSON.stringify(stamp));
  }
  closeSync(lock);
}
