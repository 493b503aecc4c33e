import { build, install } from "./checkout.js";

install();
await build("cli");
await build("bench");
await build("pages");
