import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo, useRef } from "react";
import { useTRPC } from "@/components/api/trpc";
import type { FilmQuery } from "@/lib/retrieval/query";
import type { Candidate } from "@/lib/retrieval/types";
import { studyIdentifiers } from "@/lib/studies/identifiers";
import type { Study } from "@/lib/studies/study";
import type { FilmReading, ScoredFilm } from "@/lib/vision/types";

const ONCE_A_FILM = { gcTime: 0, staleTime: Infinity };

const queryOf = ({ retriever, signs, embedding }: ScoredFilm, own: string[]): FilmQuery => ({
  retriever,
  signs,
  embedding,
  own,
});

/** Gives what asks for a film's candidates as soon as it is scored, so that the server works while the signs are drawn. */
export function useCandidatesAhead(study: Study): (reading: FilmReading) => void {
  const [trpc, queryClient] = [useTRPC(), useQueryClient()];
  return (reading) => {
    if (!reading.accepted) return;
    const query = queryOf(reading, studyIdentifiers(study));
    void queryClient.prefetchQuery(trpc.evidence.candidates.queryOptions(query, ONCE_A_FILM));
  };
}

/** `tableId` changes when the library does, as after an import from the command line, and they are then drawn again. */
export function useCandidates(
  study: Study,
  reading: ScoredFilm,
  tableId: string | undefined,
): { filmQuery: FilmQuery; candidates: UseQueryResult<Candidate[], { message: string }> } {
  const trpc = useTRPC();
  const own = studyIdentifiers(study).join("\n");
  const filmQuery = useMemo(() => queryOf(reading, own.split("\n")), [reading, own]);
  const candidates = useQuery(
    useMemo(() => trpc.evidence.candidates.queryOptions(filmQuery, ONCE_A_FILM), [trpc, filmQuery]),
  );

  const { refetch } = candidates;
  const drawnFrom = useRef(tableId);
  useEffect(() => {
    if (drawnFrom.current && drawnFrom.current !== tableId) void refetch();
    drawnFrom.current = tableId;
  }, [tableId, refetch]);
  return { filmQuery, candidates };
}
