import { execFile, spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import pg from "pg";
import { freePorts } from "./free-ports.fixture";

const [programs = "", shared = ""] = `${spawnSync("pg_config", ["--bindir", "--sharedir"]).stdout}`.split("\n");

export const NO_POSTGRES =
  !existsSync(path.join(shared, "extension", "vector.control")) &&
  "pg_config on PATH names no PostgreSQL with pgvector";

/** PostgreSQL refuses to run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** A PostgreSQL server of the test's own, on loopback. */
export class Cluster {
  #port = 0;
  #server?: ChildProcess;
  #databases = 0;
  folder: string;

  constructor(parent = os.tmpdir()) {
    this.folder = mkdtempSync(path.join(parent, "mcrag-postgres-"));
  }

  async create() {
    chmodSync(this.folder, 0o700);
    if (NOBODY) chownSync(this.folder, NOBODY.uid, NOBODY.gid);
    [this.#port] = (await freePorts(1)) as [number];
    const options = ["-U", "mcrag", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=1"];
    await promisify(execFile)(path.join(programs, "initdb"), [this.folder, ...options], {
      ...NOBODY,
      cwd: this.folder,
    });
    await this.start();
    return this;
  }

  async start() {
    const options = ["-D", this.folder, "-h", "127.0.0.1", "-p", `${this.#port}`, "-k", ""];
    this.#server = spawn(path.join(programs, "postgres"), options, { ...NOBODY, cwd: this.folder, stdio: "ignore" });
    await expect(() => this.query("postgres", "select")).toPass({ timeout: 60_000 });
  }

  /** SIGINT is an orderly stop. SIGQUIT is as a crash: no checkpoint, and recovery from the log at the next start. */
  async stop(signal: "SIGINT" | "SIGQUIT" = "SIGQUIT") {
    if (this.#server?.kill(signal)) await once(this.#server, "exit");
  }

  #url = (name: string) => `postgres://mcrag@127.0.0.1:${this.#port}/${name}`;

  async query(database: string, text: string) {
    const client = new pg.Client(database.includes(":") ? database : this.#url(database));
    await client.on("error", () => undefined).connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  /** Resolves to the address of a new, empty database. */
  async database() {
    const name = `site_${++this.#databases}`;
    await this.query("postgres", `create database ${name}`);
    return this.#url(name);
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  [Symbol.asyncDispose]() {
    return this.remove();
  }
}
