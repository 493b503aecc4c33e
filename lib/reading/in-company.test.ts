import { expect, test } from "vitest";
import { composeDraft } from "@/lib/report/draft/compose-draft";
import { at, filmCaseOf } from "@/lib/report/film-case.fixture";
import { builtInVocabulary as vocabulary } from "@/lib/report/labeller/vocabulary";
import { stanceOn } from "./stance";
import { wordIn } from "./word-in";

const opacityAt = (zone, rest) =>
  filmCaseOf({ opacity: 0.9 }, { regions: { sign_opacity: at("left", zone) }, ...rest });
const told = (text) => filmCaseOf({}, { typed: wordIn(text, vocabulary) });

test.each(["lower", undefined])("an opacity whose zone is %s leaves an effusion, of any kind, undenied", (zone) => {
  const film = opacityAt(zone);
  expect([stanceOn(film, "effusion"), stanceOn(film, "hemothorax")]).toEqual(["to-check", "unknown"]);
  expect(composeDraft(film).findings).not.toMatch(/effusion/);
});

test.each(["upper", "middle"])("an opacity in the %s zone hides no effusion", (zone) => {
  expect(stanceOn(opacityAt(zone), "effusion")).toBe("absent");
});

test("a consolidation that the reader places counts as the film's would", () => {
  expect(stanceOn(told("Left lower lobe consolidation."), "effusion")).toBe("to-check");
  expect(stanceOn(told("Left upper lobe consolidation."), "effusion")).toBe("absent");
});

test("the reader can deny an effusion that the film cannot", () => {
  const film = opacityAt("lower", { seen: { effusion: false } });
  expect([stanceOn(film, "effusion"), stanceOn(film, "hemothorax")]).toEqual(["absent", "absent"]);
});
