import { execFileSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";

/** A reverse proxy that serves a loopback port over HTTPS, rewriting Host as nginx does by default. */
export async function startTlsProxy() {
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -days 1";
  const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
  const spare = http.createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address() as AddressInfo;
  /** Every address that was asked for, as a proxy's access log would have it. */
  const log: string[] = [];
  const server = https.createServer({ key: pem, cert: pem }, (incoming, answer) => {
    const { method, url: path, socket } = incoming;
    const headers = { ...incoming.headers, host: `127.0.0.1:${port}`, "x-forwarded-for": socket.remoteAddress };
    log.push(path!);
    const outgoing = http.request({ host: "127.0.0.1", port, method, path, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(outgoing.on("error", () => answer.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  spare.close();
  const url = `https://localhost:${(server.address() as AddressInfo).port}`;
  return { url, port, log, close: () => server.close().closeAllConnections() };
}
