import { z } from "zod";
import { emailSchema, newPersonSchema, personChangeSchema } from "@/lib/accounts/person";
import { addPerson, changePerson, listPeople, resetPassword } from "@/server/auth/people";
import { adminProcedure, readerProcedure, router } from "@/server/trpc";

const change = adminProcedure.meta({ audit: "account" });

export const accountRouter = router({
  me: readerProcedure.query(({ ctx }) => ctx.user),
  list: adminProcedure.query(({ ctx }) => listPeople(ctx)),
  add: change.input(newPersonSchema).mutation(({ ctx, input }) => addPerson(ctx, input)),
  change: change.input(personChangeSchema).mutation(({ ctx, input }) => changePerson(ctx, input)),
  resetPassword: change
    .input(z.object({ email: emailSchema }))
    .mutation(({ ctx, input }) => resetPassword(ctx, input.email)),
});
