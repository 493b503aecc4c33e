import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Command } from "commander";
import { runSuite, suiteNames } from "@/bench/harness/run-suites";
import { printTable } from "@/bench/harness/table";
import type { Result } from "@/bench/harness/verdict";
import { UserError } from "@/lib/errors";

interface Options {
  data?: string;
  full?: boolean;
  list?: boolean;
  json?: boolean;
}

function chooseSuites(asked: string[]): string[] {
  const names = suiteNames();
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no suite "${unknown}". Choose from ${names.join(", ")}.`);
  return asked.length > 0 ? [...new Set(asked)] : names;
}

async function bench(asked: string[], { data, full = false, list, json }: Options): Promise<void> {
  const suites = chooseSuites(asked);
  if (list) return console.log(suites.join("\n"));
  if (data !== undefined && !existsSync(path.join(data, "open-i"))) {
    throw new UserError(`${data} holds no open-i folder. Name the folder above it, or leave out --data.`);
  }
  const machine = {
    processor: os.cpus()[0]?.model,
    cores: os.availableParallelism(),
    load: os.loadavg()[0]!,
    node: process.version,
  };

  // Ctrl-C reaches the suite too. This process stays, to remove its files and print what was measured.
  let interrupted = false;
  process.once("SIGINT", () => (interrupted = true));
  const results: Result[] = [];
  const unfinished: string[] = [];
  for (const name of suites) {
    if (!interrupted) console.error(`Timing ${name}…`);
    const options = { full, data: data && path.resolve(data) };
    const finished = !interrupted && (await runSuite(name, options, (result) => results.push(result))).finished;
    if (!finished) unfinished.push(name);
  }

  const { processor, cores, load, node } = machine;
  const heading = `${processor}, ${cores} cores, Node ${node}; load ${load.toFixed(1)} at the start`;
  console.log(json ? JSON.stringify({ machine, results, unfinished }) : `${heading}\n\n${printTable(results)}`);
  if (unfinished.length > 0) throw new UserError(`These suites did not finish: ${unfinished.join(", ")}.`);
}

export default function benchCommand(command: Command): void {
  command
    .description("time MCRAG on this computer, against its targets and beside its peers; uses none of your data")
    .argument("[suite...]", "the suites to run; all of them by default")
    .option("--data <folder>", "real films and reports to time on, in place of synthetic ones")
    .option("--full", "add the largest sizes, which take much longer")
    .option("--list", "name the suites")
    .option("--json", "print the results as JSON")
    .action(bench);
}
