import { readFile, stat } from "node:fs/promises";
import path from "node:path";
import { FILM_EXTENSION, indexFilms } from "@/lib/archives/film-index";
import { inMebibytes, MAX_FILM_BYTES, MAX_FILMS_PER_REPORT, MAX_FOLDER_DEPTH } from "@/lib/archives/limits";
import type { ReportRecord } from "@/lib/archives/records";
import type { ArchiveFilm, ArchiveReport } from "@/lib/archives/types";
import { UserError } from "@/lib/errors";
import { indexStudies, type StudyFilms } from "./dicom-files";
import { isFile, type SourceFile } from "./source-files";

export interface FilmSources {
  /** Those that came with the reports. */
  own: SourceFile[];
  /** Those from the separate folder or archive of films. */
  images: SourceFile[];
  /** The files that hold reports. */
  reportFiles: SourceFile[];
  /** Whether one of `own` may be taken for a report's film only because it is named after its id. */
  matchOwnById: boolean;
  /** Where a table's paths may be opened as written, from this folder; absent for uploads and archives. */
  openPathsFrom?: (table: SourceFile) => string | undefined;
  signal?: AbortSignal;
}

type Films = Pick<ArchiveReport, "films" | "missingFilms">;

/** DICOM files often have no extension, or a UID for a name. */
export const mayBeFilm = ({ name }: SourceFile): boolean => FILM_EXTENSION.test(name) || !/\.[a-z]\w*$/i.test(name);

function toFilm(file: SourceFile): ArchiveFilm {
  const name = path.posix.basename(file.name);
  return {
    name,
    async read() {
      if ((await stat(file.path)).size > MAX_FILM_BYTES) {
        throw new UserError(`${name} is larger than ${inMebibytes(MAX_FILM_BYTES)}, too large for a chest film.`);
      }
      return readFile(file.path);
    },
  };
}

export function createFilmFinder(sources: FilmSources): (record: ReportRecord, from: SourceFile) => Promise<Films> {
  const own = indexFilms(sources.own.filter(mayBeFilm));
  const images = indexFilms(sources.images.filter(mayBeFilm));

  const onDisk = async (name: string, from: SourceFile): Promise<SourceFile | undefined> => {
    const folder = sources.openPathsFrom?.(from);
    if (folder === undefined) return undefined;
    const written = name.replaceAll("\\", "/");
    const file = { name: written, path: path.resolve(folder, written) };
    return mayBeFilm(file) && (await isFile(file.path)) ? file : undefined;
  };

  const reportFolders = new Set(sources.reportFiles.map(({ name }) => path.posix.dirname(name)));
  /** A film that lies with other reports, in a folder that this one is not in, is theirs. */
  const unclaimed = (film: SourceFile | undefined, from: SourceFile): SourceFile | undefined => {
    const folders = film?.name.split("/").slice(0, -1).slice(0, MAX_FOLDER_DEPTH) ?? [];
    const above = folders.map((_, depth) => folders.slice(0, depth + 1).join("/"));
    return above.some((folder) => reportFolders.has(folder) && !from.name.startsWith(`${folder}/`)) ? undefined : film;
  };

  let studies: Promise<StudyFilms> | undefined;

  return async (record, from) => {
    const { id, filmNames } = record;
    if (record.studyUid) {
      studies ??= indexStudies([...sources.images, ...sources.own], sources.signal);
      return { films: (await studies)(record).map(toFilm), missingFilms: [] };
    }
    const beside = (name: string): string => path.posix.join(path.posix.dirname(from.name), name.replaceAll("\\", "/"));
    const films: Films = { films: [], missingFilms: [] };
    for (const name of filmNames) {
      const given = path.isAbsolute(name) ? undefined : images.named(name);
      const found =
        given ??
        (await onDisk(name, from)) ??
        images.named(name) ??
        own.named(beside(name)) ??
        unclaimed(own.named(name), from);
      if (found) films.films.push(toFilm(found));
      else films.missingFilms.push(name);
    }
    if (filmNames.length === 0 && id) {
      const places = [images.belongingTo(id)];
      if (sources.matchOwnById)
        places.push(
          own.belongingTo(beside(id)),
          own.belongingTo(id).filter((film) => unclaimed(film, from)),
        );
      const found = places.find((files) => files.length > 0) ?? [];
      if (found.length <= MAX_FILMS_PER_REPORT) films.films = found.map(toFilm);
    }
    return films;
  };
}
