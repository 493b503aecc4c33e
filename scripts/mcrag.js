// `mcrag` in a checkout: installs and builds whatever is out of date, then runs the command.
import { build, install } from "./checkout.js";

install();
await build("cli");
if (process.argv[2] === "bench") await build("bench");
if (["serve", "bench"].includes(process.argv[2])) await build("pages");

// npm moves to the checkout, but paths are meant from where they were typed.
if (process.env.INIT_CWD && process.env.npm_lifecycle_script?.includes("scripts/mcrag.js")) {
  process.chdir(process.env.INIT_CWD);
}
await import("../dist/main.js");
