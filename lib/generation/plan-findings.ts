import type { Choice } from "./house-style";
import { denials, inTurn, NORMAL_WORDING, UNSAID } from "./normal-wording";
import { ORGANS } from "./organs";
import { PHRASES } from "./phrases";
import { isIncidental, isStated, stanceOn, THRESHOLDS } from "./stance";
import { areRuledOut, statedConcepts } from "./stated-concepts";
import type { FilmCase, Stance } from "./types";
import { nounOf, statementsOn } from "./wording";

/** Denied in every report where they can be. */
const ROUTINE_NEGATIVES = { airspace: ["consolidation"], pleural: ["effusion", "pneumothorax"] };

/** What the findings say, in order, each with the ways to say it. */
export function planFindings(filmCase: FilmCase): Choice[] {
  const { vocabulary } = filmCase;
  const unsaid = new Set(statedConcepts(filmCase, "finding"));
  const fixed = (ids: string[]): Choice[] => statementsOn(filmCase, ids).map((sentence) => [[sentence]]);
  const say = (...organs: { concepts: string[] }[]): Choice[] => {
    const isUnder = (id: string, listed: string): boolean => id === listed || vocabulary.ancestors(id).includes(listed);
    return fixed(
      organs
        .flatMap(({ concepts }) => concepts)
        .flatMap((listed) => [...unsaid].filter((id) => isUnder(id, listed) && unsaid.delete(id))),
    );
  };
  const { heart, mediastinum, aorta, hila, vessels, volumes, lungs, pleura, diaphragm, spine, bones } = ORGANS;
  return [
    ...say(heart),
    normalCentre(filmCase),
    ...say(mediastinum, aorta, hila),
    ...say(volumes),
    ...say(vessels, lungs),
    clearLungs(filmCase),
    ...say(pleura, diaphragm),
    ...pertinentNegatives(filmCase),
    ...say(spine, bones),
    soundBones(filmCase),
    ...fixed([...unsaid]),
  ];
}

/** The heart, the mediastinum and the vessels, which reports often call normal in one breath. */
function normalCentre(filmCase: FilmCase): Choice {
  const { vocabulary, probabilities } = filmCase;
  const { heart, mediastinum, vessels, heartAndMediastinum, heartAndVessels, allThree } = NORMAL_WORDING;
  // Part of the mediastinum has no sign, so the film as a whole must show nothing that matters.
  const looksNormal =
    (probabilities.sign_abnormal ?? 1) < THRESHOLDS.probable ||
    statedConcepts(filmCase, "finding").every((id) => isIncidental(vocabulary.get(id)!));
  const hasMediastinum = looksNormal && areRuledOut(filmCase, ORGANS.mediastinum.concepts, "absent", "unlikely");
  const hasVessels = areRuledOut(filmCase, ORGANS.vessels.concepts, "absent");
  const [onMediastinum, onVessels] = [
    hasMediastinum ? mediastinum : UNSAID,
    hasVessels ? [...UNSAID, ...vessels] : UNSAID,
  ];

  const size = stanceOn(filmCase, "cardiomegaly");
  if (size !== "absent")
    return inTurn(size === "unlikely" ? NORMAL_WORDING.heartHedged : UNSAID, onMediastinum, onVessels);
  return [
    ...(hasMediastinum ? inTurn(heartAndMediastinum, onVessels) : []),
    ...inTurn(heart, onMediastinum, hasMediastinum ? UNSAID : onVessels),
    ...(hasVessels ? inTurn(heartAndVessels, onMediastinum) : []),
    ...(hasMediastinum && hasVessels ? allThree : []),
  ];
}

/** A granuloma or a scar leaves the lungs "otherwise clear". */
function clearLungs(filmCase: FilmCase): Choice {
  const { concepts } = ORGANS.lungs;
  const notable = concepts.filter((id) => !isIncidental(filmCase.vocabulary.get(id)!));
  if (!areRuledOut(filmCase, notable, "absent", "unlikely")) return UNSAID;
  const isSure = areRuledOut(filmCase, notable, "absent");
  if (areRuledOut(filmCase, concepts, "absent", "unlikely")) return NORMAL_WORDING[isSure ? "lungs" : "lungsHedged"];
  const hasIncidental = concepts.some((id) => isStated(stanceOn(filmCase, id)));
  return hasIncidental ? NORMAL_WORDING[isSure ? "lungsOtherwise" : "lungsOtherwiseHedged"] : UNSAID;
}

function pertinentNegatives(filmCase: FilmCase): Choice[] {
  const isPertinent = (id: string): boolean =>
    (PHRASES[id]?.pertinentTo ?? []).some((reason) => isStated(stanceOn(filmCase, reason)));
  const { airspace, pleural } = ROUTINE_NEGATIVES;
  const others = [...pleural, ...Object.keys(PHRASES).filter(isPertinent)];
  return (["unlikely", "absent"] satisfies Stance[]).map((stance) => {
    const deny = (ids: string[]): Choice =>
      denials(
        ids.filter((id) => stanceOn(filmCase, id) === stance).map((id) => nounOf(filmCase.vocabulary, id)),
        stance,
      );
    return [...deny([...airspace, ...others]), ...inTurn(deny(airspace), deny(others))];
  });
}

function soundBones(filmCase: FilmCase): Choice {
  if (!areRuledOut(filmCase, ORGANS.ribs.concepts, "absent")) return UNSAID;
  const areAllSound = areRuledOut(filmCase, ORGANS.bones.concepts, "absent", "unlikely");
  return [...NORMAL_WORDING.ribs, ...(areAllSound ? NORMAL_WORDING.bones : []), ...UNSAID];
}
