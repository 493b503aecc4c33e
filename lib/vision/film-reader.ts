import type { GreyImage } from "@/lib/imaging/types";
import { traceAnatomy } from "./anatomy";
import { locate, peakOf, splitHeat } from "./heat";
import { padEmbedding, type RetrieverManifest } from "./manifest";
import { squash, upright } from "./prepare";
import { NOT_A_CHEST_FILM, route, ROUTER_SIDE, type RouterOutput } from "./route";
import { openNetwork, type Runtime, squareTensor } from "./runtime";
import type { FilmReading } from "./types";

export type FilmReader = (image: GreyImage) => Promise<FilmReading>;

/** A site's own encoder need give only the first two. */
type EncoderOutput = Record<"signs" | "embedding", Float32Array> &
  Partial<Record<"heat" | "outlines" | "novelty", Float32Array>>;

/** Novelty is 1 at the edge of the training films: 99.5% of them lie inside. */
const NOVELTY = { unusual: 1, alien: 3 };
const SMALLEST_SIDE = 128;

/** Runtimes differ in the last digits, which would only reorder ties. */
const rounded = (value: number): number => Math.round(value * 1e5) / 1e5;

/** Film → route → signs. The browser's worker, the server and the command line all read through this. */
export async function openFilmReader(runtime: Runtime, retriever: RetrieverManifest): Promise<FilmReader> {
  const router = await openNetwork<RouterOutput>(runtime, "router");
  const encoder = await openNetwork<"signs" | "embedding">(runtime, "film");

  return async (image) => {
    if (Math.min(image.width, image.height) < SMALLEST_SIDE) {
      const reason = `At ${image.width} × ${image.height} pixels this picture is too small to score. Open the original film.`;
      return { accepted: false, view: "other", reason };
    }
    const square = squash(image, ROUTER_SIDE);
    const routed = route(await router(squareTensor(runtime, square)));
    if (!routed.accepted) return routed;

    const input = retriever.side === ROUTER_SIDE ? square : squash(image, retriever.side);
    const output: EncoderOutput = await encoder(squareTensor(runtime, upright(input, routed.correction)));
    const novelty = output.novelty?.[0] ?? 0;
    if (novelty > NOVELTY.alien) return NOT_A_CHEST_FILM;

    const anatomy = output.outlines && traceAnatomy(output.outlines);
    const maps = output.heat ? splitHeat(output.heat, retriever.signs) : [];
    // A lung that is white from top to bottom has no outline, and no edge to draw the heat, which goes to the other side.
    const isObscured = !!output.outlines && !anatomy;
    const located = isObscured ? [] : retriever.located;
    const cautions = [
      novelty > NOVELTY.unusual &&
        "This film is unlike those the model was trained on, so the signs are less reliable.",
      isObscured &&
        "The heart and both lungs could not be outlined, so no side is given. Part of the chest may be missing or obscured.",
    ].filter((caution) => caution !== false);
    return {
      ...routed,
      cautions: [...routed.cautions, ...cautions],
      retriever: retriever.id,
      signs: Object.fromEntries(retriever.signs.map((id, i) => [id, rounded(output.signs[i]!)])),
      embedding: padEmbedding(output.embedding).map(rounded),
      heatMaps: Object.fromEntries(maps),
      regions: Object.fromEntries(
        maps.map(([id, map]) => [id, located.includes(id) ? locate(map, anatomy) : { peak: peakOf(map) }]),
      ),
      anatomy,
    };
  };
}
