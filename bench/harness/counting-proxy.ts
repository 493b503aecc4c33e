import { once } from "node:events";
import net, { type AddressInfo } from "node:net";
import { pipeline } from "node:stream";

export interface CountingProxy extends Disposable {
  url: string;
  /** What the server has sent since the last call. */
  takeBytes(): number;
}

/** Counts on the wire, where headers, compression and the workers' own fetches all show. */
export async function countingProxy(serverUrl: string): Promise<CountingProxy> {
  const { hostname, port } = new URL(serverUrl);
  let bytes = 0;
  const proxy = net.createServer({ noDelay: true }, (browser) => {
    const server = net.connect({ host: hostname, port: Number(port), noDelay: true });
    server.on("data", ({ length }) => (bytes += length));
    pipeline(browser, server, browser, () => {});
  });
  await once(proxy.listen(0, hostname), "listening");
  return {
    url: `http://${hostname}:${(proxy.address() as AddressInfo).port}`,
    takeBytes() {
      const taken = bytes;
      bytes = 0;
      return taken;
    },
    [Symbol.dispose]: () => void proxy.close(),
  };
}
