import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect } from "@playwright/test";
import { Client } from "minio";
import { freePorts } from "./free-ports.fixture";

export const NO_SEAWEED = spawnSync("weed", ["version"]).status !== 0 && "SeaweedFS is not on PATH";

const KEYS = { accessKey: "mcrag", secretKey: "only-for-this-test" };
const PORTS = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** An S3-compatible store of the test's own, on loopback, with one empty bucket. */
export async function startSeaweed() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "mcrag-seaweed-"));
  const identities = [{ name: "mcrag", credentials: [KEYS], actions: ["Admin", "Read", "Write", "List"] }];
  writeFileSync(path.join(folder, "s3.json"), JSON.stringify({ identities }));
  const ports = await freePorts(PORTS.length);
  const options = [
    ...["ip=127.0.0.1", "ip.bind=127.0.0.1", "master.telemetry=false", "master.volumeSizeLimitMB=64", "volume.max=30"],
    ...["dir=.", "s3", "s3.config=s3.json", "s3.port.iceberg=0", "master.electionTimeout=1s"],
    ...PORTS.map((name, at) => `${name}=${ports[at]}`),
  ];
  const server = spawn("weed", ["server", ...options.map((option) => `-${option}`)], { cwd: folder, stdio: "ignore" });
  async function remove() {
    if (server.kill("SIGKILL")) await once(server, "exit");
    rmSync(folder, { recursive: true, force: true });
  }

  const client = new Client({ endPoint: "127.0.0.1", port: ports[0], useSSL: false, region: "us-east-1", ...KEYS });
  try {
    await expect(() => client.makeBucket("site")).toPass({ timeout: 90_000, intervals: [500] });
  } catch (error) {
    await remove();
    throw error;
  }
  return {
    env: {
      MCRAG_S3_URL: `http://127.0.0.1:${ports[0]}/site/mcrag`,
      AWS_ACCESS_KEY_ID: KEYS.accessKey,
      AWS_SECRET_ACCESS_KEY: KEYS.secretKey,
    },
    names: async () => (await client.listObjectsV2("site", "mcrag/", true).toArray()).map(({ name }) => name as string),
    [Symbol.asyncDispose]: remove,
  };
}
