import os from "node:os";
import path from "node:path";
import { z } from "zod";
import { UserError } from "@/lib/errors";

const PORT_RANGE = "PORT must be a whole number from 0 to 65535. Correct it or unset it.";

const envSchema = z.object({
  MCRAG_HOME: z
    .string()
    .default(path.join(os.homedir(), ".mcrag"))
    .transform((folder) => path.resolve(folder)),
  PORT: z.coerce.number(PORT_RANGE).int(PORT_RANGE).min(0, PORT_RANGE).max(65535, PORT_RANGE).default(3000),
  MCRAG_OPEN_I_URL: z
    .url("MCRAG_OPEN_I_URL must be the address of a folder that holds Open-i's archives. Correct it or unset it.")
    .default("https://openi.nlm.nih.gov/imgs/collections/"),
  HF_ENDPOINT: z
    .url("HF_ENDPOINT must be a model hub's address. Correct it or unset it.")
    .default("https://huggingface.co"),
  MCRAG_MASKING: z.stringbool("MCRAG_MASKING must be 1 or 0.").default(true),
  MCRAG_DEBUG: z.stringbool("MCRAG_DEBUG must be 1 or 0.").default(false),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/DATABASE.")
    .optional(),
  MCRAG_S3_URL: z.url({ protocol: /^https?$/, error: "MCRAG_S3_URL must look like https://HOST/BUCKET." }).optional(),
  AWS_ACCESS_KEY_ID: z.string().optional(),
  AWS_SECRET_ACCESS_KEY: z.string().optional(),
  AWS_REGION: z.string().default("us-east-1"),
});

export type Env = z.output<typeof envSchema>;

export function readEnv(variables: Record<string, string | undefined> = process.env): Env {
  return parseVariables(envSchema, variables);
}

/** An empty variable counts as unset. */
export function parseVariables<Values>(
  schema: z.ZodType<Values>,
  variables: Record<string, string | undefined>,
): Values {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(variables).filter(([, value]) => value)));
  if (!parsed.success) throw new UserError(parsed.error.issues[0]!.message);
  return parsed.data;
}
