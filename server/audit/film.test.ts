import { afterAll, expect, test } from "vitest";
import { newStudy } from "@/lib/studies/study";
import { filmNamed } from "@/lib/studies/study.fixture";
import { signedInAs } from "@/server/auth/department.fixture";
import { createTestContext } from "@/server/context.fixture";
import { auditLog } from "@/server/db/schema/audit-log";
import { studyRouter } from "@/server/routers/study";
import { auditFilm } from "./film";

const context = await createTestContext();
afterAll(() => context.close());

test("the log tells a thumbnail seen in the worklist from a film that was opened", async () => {
  const [key, thumbnailKey] = [
    await context.films.put(Buffer.from("pa")),
    await context.films.put(Buffer.from("small")),
  ];
  const study = newStudy(filmNamed("pa", {}, { view: "frontal", thumbnailKey }));
  await studyRouter.createCaller(context).save({ study, graphVersion: 1 });
  const reader = await signedInAs(context, "Ana", "admin");
  await auditFilm(reader, thumbnailKey);
  await auditFilm(reader, key);
  expect((await context.db.select().from(auditLog)).map(({ subject }) => subject)).toEqual(
    expect.arrayContaining([`study ${study.id}; thumbnail ${thumbnailKey}`, `study ${study.id}; film ${key}`]),
  );
});
