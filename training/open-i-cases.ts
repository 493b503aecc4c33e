import { readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { literatureSuggestions } from "@/lib/graph/discovery/literature";
import { proposeEdges } from "@/lib/graph/discovery/propose-edges";
import { tallyWording } from "@/lib/graph/discovery/wording";
import { tabulate, type Case } from "@/lib/graph/tabulate";
import type { CaseTable, Edge } from "@/lib/graph/types";
import { historyIn } from "@/lib/report/labeller/clues";
import coreConcepts from "@/lib/report/labeller/concepts.json";
import { labelIndication, labelStudy } from "@/lib/report/labeller/label";
import type { Labels, ReportText } from "@/lib/report/labeller/types";
import { builtInVocabulary } from "@/lib/report/labeller/vocabulary";
import { withWardCases, type WardCase } from "./ward-cases";

const studySchema = z.object({
  id: z.string(),
  split: z.string(),
  frontal: z.array(z.string()),
  indication: z.string(),
  findings: z.string(),
  impression: z.string(),
  gold: z.array(z.string()).nullable(),
});

const readingsSchema = z.array(z.object({ id: z.string(), signs: z.record(z.string(), z.number()) }));
const signsSchema = z.object({ train: readingsSchema, val: readingsSchema });

/** `gold` is only for judging a model: the product learns from the labeller, as it must at a hospital. */
export type OpenICase = Case & ReportText & { id: string; frontal: string[]; gold: string[] | null };

const stated = ({ present, possible }: Labels): string[] => [...present, ...possible];

/** The labelled reports of one split, with signs read by networks that were not trained on their films. */
export function readOpenICases(folder: string, signsFile: string, split: "train" | "val"): OpenICase[] {
  const readings = signsSchema.parse(JSON.parse(readFileSync(signsFile, "utf8")))[split];
  const signs = new Map(readings.toReversed().map((reading) => [reading.id, reading.signs]));
  return readFileSync(path.join(folder, "studies.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => studySchema.parse(JSON.parse(line)))
    .filter((study) => study.split === split && (study.findings || study.impression))
    .map((study) => ({
      ...study,
      asserted: stated(labelStudy(study)),
      indicated: study.indication.trim()
        ? [...stated(labelIndication(study.indication)), ...historyIn(study.indication)]
        : null,
      signs: signs.get(study.id) ?? null,
    }));
}

/** The gamut's diagnoses and clues are left out: outpatients' reports name too few of them to fit, so they keep their stated weights. */
const FITTED = new Set(coreConcepts.map(({ id }) => id));

/** Built-in discovery from an empty graph. */
export function learnGraph(cases: readonly OpenICase[], ward: WardCase[] = []): { table: CaseTable; edges: Edge[] } {
  const nodes = builtInVocabulary.concepts.filter(({ id }) => FITTED.has(id));
  const table = withWardCases(tabulate(nodes, cases), ward);
  const wording = tallyWording(builtInVocabulary);
  cases.forEach(wording.read);
  const suggestions = [...literatureSuggestions, ...wording.suggestions("Open-i's training reports")];
  return { table, edges: proposeEdges({ nodes, edges: [] }, table, { suggestions }) };
}
