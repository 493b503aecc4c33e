import { DEFAULT_TAU } from "@/lib/causal/tau";
import { isReadOffFilm } from "@/lib/causal/variables";
import { builtInVocabulary } from "@/lib/reports/vocabulary";
import { referenceTable } from "@/server/discovery/reference";
import { starterEdges } from "@/server/discovery/starter";

export const starterGraph = { nodes: [...builtInVocabulary.concepts], edges: starterEdges, tau: DEFAULT_TAU };

/** The signs of each film in the reference table. */
export const referenceFilms: Record<string, number>[] = [...Array(referenceTable.rows).keys()]
  .map((row) =>
    Object.fromEntries(
      starterGraph.nodes.filter(isReadOffFilm).map(({ id }) => [id, referenceTable.columns[id]![row]!]),
    ),
  )
  .filter((signs) => Object.values(signs).every(Number.isFinite));
