import { afterAll, beforeEach, expect, test } from "vitest";
import { newStudy } from "@/lib/studies/study";
import { filmNamed } from "@/lib/studies/study.fixture";
import { createTestContext } from "@/server/context.fixture";
import { reports } from "@/server/db/schema/reports";
import { studyReports } from "@/server/db/schema/study-reports";
import { studyRouter } from "./study";

const context = await createTestContext();
const api = studyRouter.createCaller(context);
beforeEach(() => context.reset());
afterAll(() => context.close());

const store = (name: string) => context.films.put(Buffer.from(name));
const withIndication = (study, indication: string) => ({ ...study, work: { ...study.work, indication } });

async function uploadedStudy(name = "film") {
  await store(name);
  return newStudy(
    filmNamed(name, { patientName: "Doe^Jane" }, { view: "frontal", thumbnailKey: await store(`small ${name}`) }),
  );
}

test("a saved study comes back with its work and the graph version it was read with", async () => {
  const study = withIndication(await uploadedStudy(), "cough");
  await api.save({ study, graphVersion: 7 });
  expect(await api.list()).toMatchObject([{ ...study, opened: true, revision: 1, graphVersion: 7, report: "none" }]);
});

test("a study is not saved without its films", async () => {
  await expect(api.save({ study: newStudy(filmNamed("never sent")), graphVersion: 1 })).rejects.toThrow(/not stored/);
  expect(await api.list()).toEqual([]);
});

test("a save from an older copy is refused, unless the reader insists", async () => {
  const opened = await api.save({ study: await uploadedStudy(), graphVersion: 1 });
  await api.save({ study: withIndication(opened, "first tab"), graphVersion: 1 });
  const late = { study: withIndication(opened, "second tab"), graphVersion: 1 };

  await expect(api.save(late)).rejects.toMatchObject({ code: "CONFLICT" });
  expect((await api.list())[0].work.indication).toBe("first tab");
  expect(await api.save({ ...late, overwrite: true })).toMatchObject({
    revision: 3,
    work: { indication: "second tab" },
  });
});

test("deleting a study deletes its film and thumbnail, and a late save does not bring it back", async () => {
  const study = await api.save({ study: await uploadedStudy(), graphVersion: 1 });
  await api.delete({ id: study.id });
  const [{ key, preview }] = study.films;
  expect([await api.list(), await context.films.has(key), await context.films.has(preview.thumbnailKey)]).toEqual([
    [],
    false,
    false,
  ]);
  await expect(api.save({ study, graphVersion: 1 })).rejects.toThrow(/has been deleted/);
});

test("a film that another study has outlives the first", async () => {
  const first = await api.save({ study: await uploadedStudy(), graphVersion: 1 });
  await api.save({ study: await uploadedStudy(), graphVersion: 1 });
  await api.delete({ id: first.id });
  expect(await context.films.has(first.films[0].key)).toBe(true);
});

test("a signed study is listed as such, and deleting it deletes its report and the library's copy", async () => {
  const { id, films } = await api.save({ study: await uploadedStudy(), graphVersion: 1 });
  const text = { findings: "Clear lungs.", impression: "Normal." };
  const labels = {
    indication: "",
    asserted: [],
    absent: [],
    symptoms: [],
    embedding: Array(64).fill(1),
    retriever: "any",
  };
  await context.db.insert(studyReports).values({ studyId: id, revision: 1, text, draft: {}, signedAt: new Date() });
  await context.db.insert(reports).values({ id, ...text, ...labels, filmKey: films[0].key });
  expect(await api.list()).toMatchObject([{ report: "signed" }]);

  await api.delete({ id });
  expect([await context.db.$count(studyReports), await context.db.$count(reports)]).toEqual([0, 0]);
  expect(await context.films.has(films[0].key)).toBe(false);
});
