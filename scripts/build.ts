import { bundleBench, bundleCli } from "./bundle-cli";

const part = process.argv[2];

if (part === "cli") await bundleCli();
if (part === "bench") await bundleBench();
if (part === "pages") await (await import("./build-pages")).buildPages();
