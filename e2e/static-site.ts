import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { test as base, SITE } from "./fixtures.ts";

const BASE = "/tools/ai/";

/** `test` against the same build as a static site, under a base path. Its graphs live in the browser. */
export const test = base.extend({
  baseURL: async ({ browserName: _ }, use) => {
    const serve = sirv(SITE, { dev: true });
    const server = createServer((request, response) => {
      request.url = request.url!.startsWith(BASE) ? request.url!.slice(BASE.length - 1) : "/outside";
      serve(request, response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`);
    server.close().closeAllConnections();
  },
});
