// Loading each page, in a browser that has never seen it and in one that has.
import type { Page } from "@playwright/test";
import { Site } from "@/e2e/site.fixture";
import { openBrowser } from "./harness/browser";
import { countingProxy } from "./harness/counting-proxy";
import { installProbe } from "./harness/page-probe";
import { sample, summarise, type Row } from "./harness/timing";

const VISITORS = 3;
/** "Next to none": the page itself, the film, the graph and the candidates are fetched again. */
const SECOND_VISIT_MB = 1;

/** Each page, with what shows that it is ready for work. */
const PAGES = {
  graph: "[role=listbox][aria-label=Edges] [role=option]",
  library: "[aria-label='Matching reports'] li",
  results: "main [role=tabpanel] button",
  settings: "main form",
};

const appearance = (page: Page, selector: string): Promise<number> =>
  page.evaluate((awaited) => probe.appearance(awaited), selector);

/** Opens a sample the moment that it is offered, which leaves the page no time to prepare. */
async function toFirstEvidence(page: Page, url: string, sampleIndex: number): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(async (index) => {
    const samples = "[aria-label=Samples] button";
    await probe.appearance(samples);
    document.querySelectorAll<HTMLElement>(samples)[index]!.click();
    return probe.appearance("ol[aria-label=Evidence] li");
  }, sampleIndex);
}

export default async function* visitSuite(): AsyncGenerator<Row> {
  await using site = new Site();
  await site.start();
  using proxy = await countingProxy(site.url);
  const visits = [
    { name: "First visit", msAtMost: 2500, mbAtMost: 20 },
    { name: "Second visit", msAtMost: undefined, mbAtMost: SECOND_VISIT_MB },
  ].map((visit) => ({ ...visit, times: [] as number[], sizes: [] as number[] }));

  for (let visitor = 0; visitor < VISITORS; visitor++) {
    const opened = await openBrowser();
    if ("absent" in opened) return yield { what: "Visiting the pages", via: "page", ours: opened };
    await using browser = opened;
    await browser.addInitScript(installProbe);
    const page = await browser.newPage();
    for (const [index, { times, sizes }] of visits.entries()) {
      proxy.takeBytes();
      times.push(await toFirstEvidence(page, proxy.url, index));
      sizes.push(proxy.takeBytes() / 1e6);
      // The viewer loads after the evidence. Leaving before it has would charge it to the next visit.
      await appearance(page, "[aria-label^='Film: '] [aria-busy=false] canvas");
    }
    if (visitor < VISITORS - 1) continue;

    for (const { name, times, sizes, msAtMost, mbAtMost } of visits) {
      yield { what: `${name} to first evidence`, via: "page", ours: summarise(times), atMost: msAtMost };
      yield { what: `${name}, fetched until then`, via: "page", ours: summarise(sizes, "MB"), atMost: mbAtMost };
    }
    for (const [name, ready] of Object.entries(PAGES)) {
      const load = (): Promise<number> =>
        page.goto(`${site.url}/${name}`, { waitUntil: "commit" }).then(() => appearance(page, ready));
      yield { what: `Open the ${name} page`, via: "page", ours: await sample(load, { repeats: 3 }) };
    }
  }
}
