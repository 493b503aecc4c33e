import { create } from "zustand";
import type { SavedStudy, Study, Work } from "@/lib/studies/study";
import { eraseStudy, readStudies, readStudy, writeStudy } from "./browser-database";

interface StudyStore {
  /** Unsaved studies, and saved ones with later work. Undefined until read from the browser's database. */
  local?: ReadonlyMap<string, Study>;
  /** The server's, undefined until it has answered or failed to. */
  saved?: SavedStudy[];
  /** Why the browser could not keep something. */
  storageFault?: string;
}

export const useStudies = create<StudyStore>(() => ({}));

export function findStudy({ local, saved }: StudyStore, id: string | undefined): Study | undefined {
  return local?.get(id ?? "") ?? saved?.find((study) => study.id === id);
}

export function allStudies(): Study[] {
  const { local, saved = [] } = useStudies.getState();
  return [...(local?.values() ?? []), ...saved.filter(({ id }) => !local?.has(id))];
}

function remember(id: string, study: Study | undefined): void {
  const local = new Map(useStudies.getState().local);
  if (study) local.set(id, study);
  else local.delete(id);
  useStudies.setState({ local });
}

function reportFault(cause: unknown): void {
  const reason = cause instanceof Error ? cause.name : String(cause);
  useStudies.setState({
    storageFault: `This browser could not store your latest work (${reason}), so a reload would lose it. Save what you need to the server, and delete studies to make room.`,
  });
}

/** Tabs share the database, and tell each other which study they wrote. */
let otherTabs: BroadcastChannel | undefined;

/** Reads the browser's studies, once, and follows what other tabs do to them. */
export async function loadLocalStudies(onLeftBrowser: () => void): Promise<void> {
  if (otherTabs) return;
  otherTabs = new BroadcastChannel("mcrag.studies");
  otherTabs.onmessage = async ({ data: id }: MessageEvent<string>) => {
    const study = await readStudy(id);
    remember(id, study);
    if (!study) onLeftBrowser();
  };
  const studies = await readStudies().catch(reportFault);
  useStudies.setState({ local: new Map(studies?.map((study) => [study.id, study])) });
}

const write = (study: Study, files: Record<string, Blob> = {}): Promise<void> =>
  writeStudy(study, files).then(() => otherTabs?.postMessage(study.id), reportFault);

/** The page shows the study at once; the promise is for its being on disk. */
export function keepStudy(study: Study, files?: Record<string, Blob>): Promise<void> {
  remember(study.id, study);
  return write(study, files);
}

/** Does nothing to a study that has been deleted meanwhile. */
export function changeStudy(id: string, change: (study: Study) => Study, files?: Record<string, Blob>): Promise<void> {
  const study = findStudy(useStudies.getState(), id);
  return study ? keepStudy(change(study), files) : Promise.resolve();
}

/** The write waits for the next task, which lets the frame that shows the change be painted first. */
export function changeWork(id: string, change: (work: Work) => Partial<Work>): void {
  const study = findStudy(useStudies.getState(), id);
  if (!study) return;
  remember(id, { ...study, work: { ...study.work, ...change(study.work) } });
  setTimeout(() => {
    const latest = useStudies.getState().local?.get(id);
    if (latest) void write(latest);
  });
}

/** Removes the browser's copy, films included. */
export async function forgetStudy(id: string): Promise<void> {
  remember(id, undefined);
  await eraseStudy(id);
  otherTabs?.postMessage(id);
}

export function studiesLoaded(): Promise<void> {
  return new Promise((resolve) => {
    const check = ({ local, saved }: StudyStore): void => {
      if (!local || !saved) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useStudies.subscribe(check);
    check(useStudies.getState());
  });
}
