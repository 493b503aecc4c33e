// `npm test`: installs, builds and finds a browser as needed, then runs the unit and the browser tests.
import { build, install, runStep } from "./checkout.js";

install();
await build("cli");
await build("bench");
await build("pages");
runStep(process.execPath, ["--import", "tsx", "scripts/install-browser.ts"]);
runStep("npm", ["run", "-s", "test:unit"], "inherit");
runStep("npm", ["run", "-s", "test:e2e"], "inherit");
