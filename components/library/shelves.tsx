import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useMay } from "@/components/accounts/use-user";
import type { ApiOutputs } from "@/components/api/trpc";
import { IconButton } from "@/components/ui/button";
import { counted } from "@/lib/library/import-summary";
import type { Removal } from "./remove-dialog";

/** A part of the library: the teaching reports, the site's own, or those from one archive. */
export interface Shelf {
  teaching: boolean;
  source?: string;
}

interface ShelvesProps {
  library: ApiOutputs["library"]["overview"];
  shown: Shelf;
  onShow(shelf: Shelf): void;
  onRemove(removal: Removal): void;
}

const holdings = ({ reports, films }: { reports: number; films: number }): string =>
  `${counted(reports, "report")}, ${counted(films, "film")}`;

export function Shelves({ library, shown, onShow, onRemove }: ShelvesProps): ReactNode {
  const mayChange = useMay("admin");
  const row = (shelf: Shelf, name: string, detail: string, action?: ReactNode): ReactNode => (
    <li key={`${shelf.teaching} ${shelf.source}`} className="flex items-center gap-1">
      <button
        type="button"
        aria-current={shelf.teaching === shown.teaching && shelf.source === shown.source}
        onClick={() => onShow(shelf)}
        className="min-w-0 flex-1 rounded-r border-l-2 border-transparent px-2 py-1 text-left hover:bg-raised aria-[current=true]:border-accent aria-[current=true]:bg-raised"
      >
        <span className="block truncate">{name}</span>
        <span className="block text-xs text-muted">{detail}</span>
      </button>
      {action}
    </li>
  );
  const ranked = library.teachingIsRanked ? "ranked until you import others" : "no longer ranked";
  return (
    <ul aria-label="Parts of the library" className="space-y-0.5">
      {library.reports > 0 && row({ teaching: false }, "All your reports", holdings(library))}
      {library.sources.map((source) =>
        row(
          { teaching: false, source: source.source },
          source.source,
          holdings(source),
          mayChange && <IconButton icon={Trash2} label={`Remove ${source.source}`} onClick={() => onRemove(source)} />,
        ),
      )}
      {row({ teaching: true }, "Teaching reports", `${library.teaching}, model-written, ${ranked}`)}
    </ul>
  );
}
