import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useMay } from "@/components/accounts/use-user";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import type { Study } from "@/lib/studies/study";
import { neighbour } from "@/lib/studies/worklist";
import { openStudy } from "./open-study";
import { useStudies } from "./study-store";
import { useStudyActions } from "./use-saved-studies";
import { useWorklist } from "./use-worklist";

export function DeleteDialog({ study, title, onClose }: { study: Study; title: string; onClose(): void }): ReactNode {
  const saved = useStudies((store) => store.saved?.find(({ id }) => id === study.id));
  const barred = !useMay("admin") && saved?.report === "signed";
  const { entries } = useWorklist();
  const { remove } = useStudyActions();
  const deletion = useMutation({
    gcTime: 0,
    async mutationFn() {
      const next = neighbour(entries, study.id, 1) ?? neighbour(entries, study.id, -1);
      await remove(study);
      openStudy(next === study.id ? undefined : next);
    },
  });
  return (
    <Dialog
      open
      title="Delete this study?"
      onClose={onClose}
      actions={
        <>
          <Button data-autofocus onClick={onClose}>
            Keep it
          </Button>
          <Button variant="danger" disabled={barred || deletion.isPending} onClick={() => deletion.mutate()}>
            Delete
          </Button>
        </>
      }
    >
      <p className="wrap-break-word">
        <strong className="font-semibold">{title}</strong> will be removed from{" "}
        {saved ? "the server and this browser" : "this browser"}, with{" "}
        {study.films.length === 1 ? "its film" : `its ${study.films.length} films`}, measurements and draft. This cannot
        be undone.
      </p>
      {saved?.report === "signed" && (
        <Notice tone="caution" title="Its report is signed">
          {barred
            ? "Only an administrator can delete it."
            : "The signed report, its addenda and any copy of it in the library are deleted too."}
        </Notice>
      )}
      {deletion.error && <Notice tone="danger">{deletion.error.message}</Notice>}
    </Dialog>
  );
}
