// The calls that the pages make, over HTTP on loopback, with the teaching library and with an imported one.
import { readFileSync } from "node:fs";
import { createTRPCClient, httpBatchStreamLink } from "@trpc/client";
import type { Api } from "@/cli/api";
import { Site } from "@/e2e/site.fixture";
import { EXPORT_FORMATS } from "@/lib/generation/report";
import type { ReadingQuery } from "@/lib/retrieval/query";
import { newStudy } from "@/lib/studies/study";
import type { AppRouter } from "@/server/routers";
import { queryFilmFile } from "@/server/vision/query-film-file";
import { jpegFilms, siteWithLibrary } from "./harness/inputs";
import { dicomChest } from "./harness/large-films";
import { time, type BenchOptions, type Row } from "./harness/timing";

const TURNS = { repeats: 10, warmUps: 2 };

type Calls = Record<string, (turn: number) => Promise<unknown>>;

interface Film {
  bytes: Buffer<ArrayBuffer>;
  query: ReadingQuery;
}

async function fetchBytes(url: string, request?: RequestInit): Promise<Buffer> {
  const response = await fetch(url, request);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** The calls whose time depends on the library's size. */
async function libraryCalls(api: Api, films: Film[], teaching = false): Promise<Calls> {
  const { edges } = (await api.graph.state.query()).graph;
  const ends = edges.map(({ from, to }) => ({ from, to }));
  return {
    "Candidates for a film": (turn) => api.evidence.candidates.query(films[turn]!.query),
    "Evidence and draft": (turn) => api.evidence.reading.query(films[turn]!.query),
    "Answer a question": (turn) =>
      api.draft.ask.mutate({ query: films[turn]!.query, question: "Is the heart enlarged?" }),
    "The graph with its cases": () => Promise.all([api.graph.state.query(), api.graph.cases.query()]),
    "Examples of an edge": (turn) => api.graph.examples.query(ends[turn]!),
    "Prune an edge": (turn) => api.graph.decideByName.mutate({ action: "prune", edge: ends[turn]! }),
    "Search the library": () => api.library.search.query({ teaching, words: "pleural effusion" }),
  };
}

/** In order: each call works on what the one before it stored. */
function studyCalls(api: Api, url: string, films: Film[]): Calls {
  const large = dicomChest(3000);
  const store = async (...parts: Uint8Array[]): Promise<string> => {
    const answer = await fetchBytes(`${url}/api/films`, { method: "POST", body: Buffer.concat(parts) });
    return (JSON.parse(String(answer)) as { key: string }).key;
  };
  const keys: string[] = [];
  const studyIds: string[] = [];
  const draft = { findings: "The lungs are clear.", impression: "Normal chest.", generator: "Built-in composer" };
  const edits = { text: { findings: draft.findings, impression: draft.impression }, draft, revision: 0 };
  const graphVersion = api.graph.state.query().then(({ version }) => version);
  return {
    "Store a 3,000 px DICOM": async (turn) => keys.push(await store(large, new Uint8Array(2 * turn))),
    "Fetch it": (turn) => fetchBytes(`${url}/api/films/${keys[turn]}`),
    "Save a study with its 256 px film": async (turn) => {
      const study = newStudy({ key: await store(films[turn]!.bytes), name: `${turn}.jpg`, header: {} });
      studyIds.push(study.id);
      await api.study.save.mutate({ study, graphVersion: await graphVersion });
    },
    "List the studies": () => api.study.list.query(),
    "Sign a report": async (turn) => {
      const signing = { studyId: studyIds[turn]!, edits, signer: "A. Reader", query: films[turn]!.query };
      await api.report.sign.mutate({ ...signing, graphVersion: await graphVersion });
    },
    ...Object.fromEntries(
      EXPORT_FORMATS.map((format) => [
        `Export it as ${format}`,
        (turn: number) => api.report.export.query({ studyId: studyIds[turn]!, format }),
      ]),
    ),
  };
}

async function* timeCalls({ url }: Site, calls: Calls, suffix = ""): AsyncGenerator<Row> {
  const beside = { name: "health check", figure: await time(() => fetchBytes(`${url}/api/health`), TURNS) };
  for (const [what, call] of Object.entries(calls)) {
    yield { what: what + suffix, via: "api", ours: await time(call, TURNS), beside };
  }
}

async function connect(site: Site): Promise<Api> {
  await site.start();
  return createTRPCClient<AppRouter>({
    links: [httpBatchStreamLink({ url: `${site.url}/api/trpc`, methodOverride: "POST" })],
  });
}

export default async function* apiSuite({ data }: BenchOptions): AsyncGenerator<Row> {
  const films: Film[] = [];
  for (const file of await jpegFilms(2 * (TURNS.repeats + TURNS.warmUps), data)) {
    const film = await queryFilmFile(file);
    if (film.accepted) films.push({ bytes: readFileSync(file), query: film.query });
  }

  await using small = new Site();
  yield* timeCalls(small, await libraryCalls(await connect(small), films, true), ", teaching library");
  await small.stop();

  const { site, library } = await siteWithLibrary(data);
  await using large = site;
  const api = await connect(large);
  yield* timeCalls(large, await libraryCalls(api, films), `, ${library}`);
  yield* timeCalls(large, studyCalls(api, large.url, films));
}
