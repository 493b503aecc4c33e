import type { StylesheetJson } from "cytoscape";
import { EDGE_STATES, type EdgeState } from "@/lib/causal/review/edge-state";

export type EdgeLook = EdgeState | "gained" | "lost";

/** `colour` names a token of the theme. */
export const EDGE_LOOKS: Record<EdgeLook, { label: string; colour: string; width: number; dashes: number[] }> = {
  accepted: { ...EDGE_STATES.accepted, colour: "accent" },
  kept: { ...EDGE_STATES.kept, colour: "muted" },
  dropped: { ...EDGE_STATES.dropped, colour: "faint" },
  pruned: { ...EDGE_STATES.pruned, colour: "danger" },
  gained: { ...EDGE_STATES.accepted, label: "Comes into use", colour: "accent" },
  lost: { ...EDGE_STATES.pruned, label: "Goes out of use", colour: "danger", width: 2 },
};

export interface Sizes {
  boxWidth: number;
  row: number;
  /** Pixels in a rem. */
  rem: number;
}

/** Edges away from the one under review fade, which is what keeps hundreds of them readable. */
export function canvasStyle({ boxWidth, row, rem }: Sizes): StylesheetJson {
  const page = getComputedStyle(document.body);
  const colour = (token: string): string => page.getPropertyValue(`--color-${token}`).trim();
  const fontSize = Math.min(0.75 * rem, row * 0.88, boxWidth / 9.5);
  const roomy = row >= 2.5 * fontSize;
  return [
    {
      selector: "node",
      style: {
        shape: "round-rectangle",
        width: boxWidth,
        height: Math.min(row - (row > rem ? 3 : 1), 2 * rem),
        label: "data(label)",
        color: colour("muted"),
        "background-color": colour("panel"),
        "font-family": page.fontFamily,
        "font-size": fontSize,
        "text-valign": "center",
        "text-wrap": roomy ? "wrap" : "ellipsis",
        "text-max-width": `${boxWidth - 4}px`,
        "overlay-opacity": 0,
        "z-index-compare": "manual",
        "z-index": 3,
      },
    },
    { selector: "node.near", style: { color: colour("ink"), "background-color": colour("line") } },
    {
      selector: "node.current",
      style: { color: colour("canvas"), "background-color": colour("ink"), "font-weight": 600 },
    },
    {
      selector: "node.heading",
      style: {
        color: colour("faint"),
        "background-color": colour("canvas"),
        "font-size": fontSize * 0.92,
        "font-weight": 600,
        "text-transform": "uppercase",
        events: "no",
      },
    },
    {
      selector: "edge",
      style: {
        "curve-style": "straight",
        "source-endpoint": "50% 0",
        "target-endpoint": "-50% 0",
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.7,
        "line-opacity": 0.3,
        "overlay-opacity": 0,
        "z-index-compare": "manual",
        "z-index": 1,
      },
    },
    {
      selector: "edge[bend != 0]",
      style: {
        "curve-style": "unbundled-bezier",
        // Cytoscape's typings lack this documented value.
        "edge-distances": "endpoints" as "intersection",
        "control-point-distances": "data(bend)",
        "control-point-weights": 0.5,
        "target-endpoint": "50% 0",
      },
    },
    ...Object.entries(EDGE_LOOKS).map(([look, { colour: token, width, dashes }]) => ({
      selector: `edge.${look}`,
      style: {
        width,
        "line-color": colour(token),
        "target-arrow-color": colour(token),
        ...(dashes.length > 0 && { "line-style": "dashed" as const, "line-dash-pattern": dashes }),
      },
    })),
    { selector: "edge.far.dropped", style: { "line-opacity": 0.18 } },
    // Over the boxes, or a shortcut would seem to pass through the finding that it skips.
    { selector: "edge.near", style: { "line-opacity": 0.9, "z-index": 4 } },
    // There can be dozens, which at full strength strike the labels out.
    { selector: "edge.near.dropped", style: { "line-opacity": 0.45 } },
    {
      selector: "edge.current",
      style: {
        width: 3,
        "line-opacity": 1,
        "arrow-scale": 0.9,
        "underlay-color": colour("ink"),
        "underlay-opacity": 0.22,
        "underlay-padding": 4,
        "z-index": 5,
      },
    },
    {
      selector: "edge.current.kept, edge.current.dropped",
      style: { "line-color": colour("ink"), "target-arrow-color": colour("ink") },
    },
  ];
}
