import { mkdtempSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { BrowserContext } from "@playwright/test";
import type { Absent } from "./timing";

/** Chromium with a new profile on disk, so that it caches as a reader's does. */
export async function openBrowser(): Promise<BrowserContext | Absent> {
  const playwright = await import("@playwright/test").catch(() => undefined);
  if (!playwright) return { absent: "Playwright is not installed. Run this suite from a checkout." };
  const executablePath = (await import("@/scripts/find-browser")).findBrowser();
  if (!executablePath) return { absent: "No browser was found. Put Chromium on PATH, or name it in MCRAG_BROWSER." };
  return playwright.chromium.launchPersistentContext(mkdtempSync(path.join(os.tmpdir(), "profile-")), {
    executablePath,
    viewport: { width: 1280, height: 720 },
    args: ["--enable-blink-features=ForceEagerMeasureMemory"],
  });
}
