import type { Command } from "commander";
import { readEnv } from "@/server/env";

export default function restoreCommand(command: Command): void {
  command
    .description("fill MCRAG_HOME, and DATABASE_URL if set, from a backup; servers and workers must be stopped")
    .argument("<file>", "a file that mcrag backup wrote")
    .option("--replace", "move the data that is already there aside")
    .action(async (file: string, { replace = false }: { replace?: boolean }) => {
      const env = readEnv();
      const { restoreBackup, restoreToPostgres } = await import("@/server/backup/restore-backup");
      const { to, aside } = env.DATABASE_URL
        ? await restoreToPostgres(file, env, replace)
        : { to: env.MCRAG_HOME, aside: await restoreBackup(file, env.MCRAG_HOME, replace) };
      console.log(`Restored ${file} to ${to}.${aside ? ` What was there is now in ${aside}.` : ""}`);
    });
}
