import { test as base, expect } from "@playwright/test";
import { Site } from "./site.fixture";

export { expect };

/** The tests of one spec file share one running site; `page.goto("/")` opens it. */
export const test = base.extend<{ site: Site }, { sites: Map<string, Site> }>({
  sites: [
    async ({}, use) => {
      const sites = new Map();
      await use(sites);
      for (const site of sites.values()) await site.remove();
    },
    { scope: "worker" },
  ],
  site: async ({ sites }, use, { file }) => {
    if (!sites.has(file)) {
      for (const earlier of sites.values()) await earlier.stop();
      sites.set(file, new Site());
      await sites.get(file).start();
    }
    await use(sites.get(file));
  },
  baseURL: ({ site }, use) => use(site.url),
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    await use(page);
    expect(faults, "uncaught errors in the page").toEqual([]);
  },
});
