import type { ReactNode } from "react";
import { useMay } from "@/components/accounts/use-user";
import { Slider } from "@/components/ui/slider";
import type { LoadedGraph } from "./with-graph";

export function TauControl({ live: { graph, model, decide, previewTau } }: { live: LoadedGraph }): ReactNode {
  const mayDecide = useMay("reviewer");
  const inUse = model.edges.filter((edge) => edge.active).length;
  return (
    <Slider
      label={`Remove weakest ${Math.round(graph.tau * 100)}% of proposals`}
      disabled={!mayDecide}
      value={graph.tau}
      valueText={`τ = ${graph.tau.toFixed(2)}`}
      hint={`${inUse} of ${model.edges.length} edges in use; ${mayDecide ? "decisions override τ" : "reviewers set τ"}`}
      onChange={previewTau}
      onCommit={(tau) => decide({ action: "tau", tau })}
      onBlur={() => previewTau(undefined)}
      // A drag that ends where it began commits nothing.
      onPointerUp={() => setTimeout(previewTau, 0, undefined)}
    />
  );
}
