import { existsSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { withApi } from "@/cli/api";
import { UserError } from "@/lib/errors";
import { readEnv } from "@/server/env";

export default function backupCommand(command: Command): void {
  command
    .description("write the database, the films and the site's files to one file; the server may keep running")
    .argument("<file>", "a new file, such as backup.tgz")
    .action(async (file: string) => {
      const { MCRAG_HOME, DATABASE_URL } = readEnv();
      if (!DATABASE_URL && !existsSync(path.join(MCRAG_HOME, "database"))) {
        throw new UserError(`${MCRAG_HOME} holds no data to back up. Check MCRAG_HOME.`);
      }
      await withApi((api) => api.backup.write.mutate({ file: path.resolve(file) }));
      console.log(`Backed up ${DATABASE_URL ? "the database and its films" : MCRAG_HOME} to ${file}.`);
    });
}
