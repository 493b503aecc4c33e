import { randomUUID } from "node:crypto";
import pg from "pg";

/** A PostgreSQL server with pgvector, on which tests and benchmarks may make and drop databases. */
export const TEST_SERVER = process.env.MCRAG_PEER_DATABASE_URL;

export async function createTestDatabase(server = TEST_SERVER): Promise<{ url: string; drop(): Promise<void> }> {
  async function run(statement: string): Promise<void> {
    const client = new pg.Client(server);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }
  const name = `mcrag_test_${randomUUID().replaceAll("-", "")}`;
  await run(`create database ${name}`);
  const url = Object.assign(new URL(server!), { pathname: name }).href;
  return { url, drop: () => run(`drop database ${name} with (force)`) };
}
