import { fork } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "@/server/package-path";
import type { BenchOptions, Row } from "./timing";
import { judge, type Result } from "./verdict";

const BUILT = packagePath("dist", "bench");

/** What would lead a suite to the site's own data. Only the variables that name a browser or a peer are kept. */
const SITE_SETTING = /^(DATABASE_URL|PORT|HOST|MCRAG_(?!BROWSER$|PEER_).*)$/;

export const suiteNames = (): string[] =>
  readdirSync(BUILT).flatMap((file) => /^(.+)\.bench\.js$/.exec(file)?.[1] ?? []);

/** Runs a suite in a process of its own, whose home and temporary files lie in a folder that is then removed. */
export async function runSuite(
  name: string,
  options: BenchOptions,
  onResult: (result: Result) => void,
): Promise<{ finished: boolean }> {
  const scratch = await mkdtemp(path.join(os.tmpdir(), "mcrag-bench-"));
  const inherited = Object.entries(process.env).filter(([variable]) => !SITE_SETTING.test(variable));
  const env = { ...Object.fromEntries(inherited), MCRAG_HOME: path.join(scratch, "home"), TMPDIR: scratch };
  const suite = pathToFileURL(path.join(BUILT, `${name}.bench.js`)).href;
  try {
    const child = fork(path.join(BUILT, "run-suite.js"), [suite, JSON.stringify(options)], {
      env: { ...env, NODE_ENV: "production" },
      stdio: ["ignore", 2, 2, "ipc"],
    });
    child.on("message", (row: Row) => onResult(judge(name, row)));
    const [code] = await once(child, "close");
    return { finished: code === 0 };
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
