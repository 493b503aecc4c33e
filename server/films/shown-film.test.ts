import { expect, test } from "vitest";
import { filmOf, STUDY, TINY } from "@/lib/imaging/dicom/study.fixture";
import { startWeb } from "@/server/auth/department.fixture";
import { createTestContext } from "@/server/context.fixture";
import { holderOf } from "@/server/studies/holder";

test("a film names its patient only to a page that has its study, saved or from the PACS", async () => {
  const context = await createTestContext();
  const web = await startWeb(context);
  const key = await context.films.put(filmOf(TINY, STUDY));
  const namesPatient = async (headers = {}) => {
    const response = await fetch(`${web.url}/api/films/${key}`, { headers });
    expect(response.status).toBe(200);
    return (await response.text()).includes(STUDY.patientName);
  };

  await context.films.hold("evaluation:1", [key]);
  expect(await namesPatient()).toBe(false);
  expect(await namesPatient({ "x-study-uid": "1.2.4" })).toBe(false);
  expect(await namesPatient({ "x-study-uid": STUDY.studyUid })).toBe(true);
  await context.films.hold(holderOf("1"), [key]);
  expect(await namesPatient()).toBe(true);
  web.close();
});
