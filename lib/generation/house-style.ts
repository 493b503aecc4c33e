import { tokenise } from "@/lib/metrics/text-overlap";
import type { Candidate } from "@/lib/retrieval/types";
import { MAX_QUOTED_LENGTH } from "./limits";

/** Some sentences. None leaves the thing unsaid. */
type Wording = readonly string[];

/** The ways to say one thing, the plainest first. */
export type Choice = readonly Wording[];

/** Set by bench/draft-wording.measure.ts. The ten reports of the evidence alone are too few to show a site's habits. */
export const STYLE = {
  fewestReports: 20,
  mostReports: 200,
  /** The matches that a word must be expected to win. This makes drafts about as long as reports. */
  costOfWord: 0.6,
  longestRun: 4,
  passes: 2,
};

/** A run of words, in a trie of those that a draft could use. */
interface Run {
  next: Map<string, Run>;
  /** The share of the reports that use it at least once, twice, and so on. */
  shares: number[];
  /** How often the text in hand uses it. */
  uses: number;
}

const newRun = (): Run => ({ next: new Map(), shares: [], uses: 0 });

/** With the full stop before it, so that how a sentence opens counts too. */
const wordsOf = (text: string): string[] => [".", ...tokenise(text)];

/** The runs in a text. Unless `grow`, only those already in the trie. */
function runsIn(root: Run, words: string[], grow: boolean): Run[] {
  const runs: Run[] = [];
  for (let start = 0; start < words.length; start++) {
    let run: Run | undefined = root;
    for (let end = start; run && end < Math.min(words.length, start + STYLE.longestRun); end++) {
      if (grow && !run.next.has(words[end]!)) run.next.set(words[end]!, newRun());
      run = run.next.get(words[end]!);
      if (run && end > 0) runs.push(run);
    }
  }
  return runs;
}

/** Tries each choice's wordings in turn, keeping the one with which the whole shares most runs with a typical report. */
function choose(choices: Choice[], reports: string[][]): string[] {
  const root = newRun();
  const sentences = new Map(
    [...new Set(choices.flat(2))].map((sentence) => {
      const words = wordsOf(sentence);
      return [sentence, { runs: runsIn(root, words, true), cost: STYLE.costOfWord * (words.length - 1) }];
    }),
  );
  for (const words of reports) {
    const runs = runsIn(root, words, false);
    for (const run of runs) run.shares[run.uses] = (run.shares[run.uses++] ?? 0) + 1 / reports.length;
    for (const run of runs) run.uses = 0;
  }

  /** Adds a wording to the text in hand, giving its worth; or takes it out again. */
  function write(wording: Wording, step: 1 | -1): number {
    let worth = 0;
    for (const sentence of wording) {
      const { runs, cost } = sentences.get(sentence)!;
      for (const run of runs) {
        worth += run.shares[run.uses] ?? 0;
        run.uses += step;
      }
      worth -= cost;
    }
    return worth;
  }

  const picked = choices.map(([plainest]) => plainest!);
  write(picked.flat(), 1);
  for (let pass = 0; pass < STYLE.passes; pass++) {
    choices.forEach((choice, at) => {
      write(picked[at]!, -1);
      const worths = choice.map((wording) => {
        const worth = write(wording, 1);
        write(wording, -1);
        return worth;
      });
      picked[at] = choice[worths.indexOf(Math.max(...worths))]!;
      write(picked[at], 1);
    });
  }
  return picked.flat();
}

const styles = new WeakMap<readonly Candidate[], { reports: string[][]; chosen: Map<string, string[]> }>();

/** Takes, of each choice, the wording nearest to how the site reports films like this one. It copies no text. */
export function inHouseStyle(choices: Choice[], candidates: readonly Candidate[] = []): string[] {
  if (!styles.has(candidates)) {
    const reports = candidates
      .filter(({ findings }) => findings)
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, STYLE.mostReports)
      .map(({ findings }) => wordsOf(findings.slice(0, MAX_QUOTED_LENGTH)));
    styles.set(candidates, { reports, chosen: new Map() });
  }
  const { reports, chosen } = styles.get(candidates)!;
  if (reports.length < STYLE.fewestReports) return choices.flatMap(([plainest]) => plainest!);
  // Sliders redraft at every step, and seldom change what there is to say.
  const key = JSON.stringify(choices.map((choice) => [choice[0], choice.length]));
  if (!chosen.has(key)) chosen.set(key, choose(choices, reports));
  return chosen.get(key)!;
}
