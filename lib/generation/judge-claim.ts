import type { Assertion, Mention } from "@/lib/reports/types";
import { sentenceCase } from "@/lib/sentence-case";
import { groundOf, placeOf, severityOf } from "./grounds";
import { isStated } from "./stance";
import type { Claim, FilmCase, Stance, Verdict } from "./types";
import { listOf, nameOf } from "./wording";

export type Said = Pick<Mention, "concept" | "assertion" | "side" | "zone" | "severity">;

const VERDICTS: Record<Stance, Record<Assertion, Verdict>> = {
  present: { present: "supported", possible: "supported", absent: "contradicted" },
  probable: { present: "supported", possible: "supported", absent: "contradicted" },
  possible: { present: "overstated", possible: "supported", absent: "unsupported" },
  unlikely: { present: "unsupported", possible: "unsupported", absent: "supported" },
  absent: { present: "contradicted", possible: "unsupported", absent: "supported" },
  unknown: { present: "unsupported", possible: "unsupported", absent: "unchecked" },
};

const REASONS: Record<Stance, (name: string) => string> = {
  present: (name) => `The automatic reading finds ${name}.`,
  probable: (name) => `The automatic reading finds probable ${name}.`,
  possible: (name) => `The automatic reading leaves ${name} open: possible, but not certain.`,
  unlikely: (name) => `The automatic reading gives little support for ${name}.`,
  absent: (name) => `The automatic reading speaks against ${name}.`,
  unknown: (name) => `Nothing in the film's signs or the graph can judge ${name}.`,
};

export function judgeClaim(filmCase: FilmCase, said: Said): Claim {
  const { concept, assertion } = said;
  const ground = groundOf(filmCase, concept);
  const name = nameOf(filmCase.vocabulary, concept);
  const claim = (verdict: Verdict, reason?: string): Claim => ({ assertion, verdict, reason, ground });
  const { side, zone } = placeOf(filmCase, concept);
  const otherSide = said.side && side && said.side !== side && ![said.side, side].includes("bilateral");
  const otherZone = said.zone && zone && said.zone !== zone && ![said.zone, zone].includes("middle");
  const severity = severityOf(filmCase, concept);

  if (isStated(ground.stance) && assertion === "absent") {
    // "No large effusion" and "none on the right" leave room for the one that the film shows.
    if (said.severity === "severe" && severity !== "severe")
      return claim("unchecked", `${sentenceCase(name)} is not graded.`);
    if (otherSide || otherZone) return claim("supported");
  } else if (isStated(ground.stance)) {
    if (otherSide) return claim("contradicted", `The automatic reading puts ${name} on the ${side}.`);
    if (otherZone) return claim("unsupported", `The automatic reading puts ${name} in the ${zone} zone.`);
    if (said.severity === "severe" && severity === "mild")
      return claim("overstated", `The automatic reading finds mild ${name}.`);
  }

  const verdict = VERDICTS[ground.stance][assertion];
  if (verdict === "supported") return claim(verdict);
  return claim(verdict, ground.setBy ? `You set ${name} as ${ground.stance}.` : REASONS[ground.stance](name));
}

/** Why these claims are disputed. Those with the same cause share a sentence, as "the lungs are clear" makes many. */
export function reasonsAgainst({ vocabulary }: FilmCase, disputed: Claim[]): string[] {
  const name = ({ ground }: Claim): string => nameOf(vocabulary, ground.concept);
  const plain = disputed.filter((claim) => claim.reason === REASONS[claim.ground.stance](name(claim)));
  return disputed.map((claim) => {
    if (!plain.includes(claim)) return claim.reason!;
    const alike = plain.filter(({ ground }) => ground.stance === claim.ground.stance);
    return REASONS[claim.ground.stance](listOf([...new Set(alike.map(name))], "and"));
  });
}
