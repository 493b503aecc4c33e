// The process of one suite. It sends each row to `mcrag bench` as it is measured.
import type { BenchOptions, Suite } from "./timing";

const [file, options] = process.argv.slice(2) as [string, string];
const suite = ((await import(file)) as { default: Suite }).default;
for await (const row of suite(JSON.parse(options) as BenchOptions))
  await new Promise((sent) => process.send!(row, sent));
process.exit(0);
