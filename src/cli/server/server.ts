import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { BUILDS_PATH } from "../../build/status.ts";
import { SERVER_META, type ServedFolder } from "../../formats/statewood/folder.ts";
import { EDITOR_PATH, GAME_PATH } from "../../live/protocol.ts";
import { announceBuilds } from "./builds.ts";
import { announceChanges } from "./changes.ts";
import { serveFiles } from "./files-api.ts";
import type { Folder } from "./folder.ts";
import { isLocalGame, isOwnPage, isOwnRequest } from "./guard.ts";
import { Relay } from "./relay.ts";

const LOOPBACK = "127.0.0.1";

export interface EditorServer {
  url: string;
  close: () => void;
}

/** The editor's page, which learns from a `<meta>` that it has a server. */
async function servePage(site: string, folder: ServedFolder, response: ServerResponse): Promise<void> {
  const page = await readFile(join(site, "index.html"), "utf8");
  const meta = `<meta name="${SERVER_META}" content="${encodeURIComponent(JSON.stringify(folder))}" />`;
  response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" });
  response.end(page.replace("</head>", `${meta}</head>`));
}

function assetServer(site: string): ReturnType<typeof sirv> {
  return sirv(site, {
    // Without `dev` the files are listed once, and an upgrade that deletes one would crash a running server.
    dev: true,
    extensions: [],
    setHeaders(response, path) {
      // The name of each asset holds a hash of its content.
      if (path.startsWith("/assets/")) response.setHeader("cache-control", "max-age=31536000, immutable");
    },
    onNoMatch: (_, response) => response.writeHead(404, { "content-type": "text/plain" }).end("There is no such page."),
  });
}

/** Serves the built editor in `site` over a folder of graphs, to this computer only. Port 0 is any free port. */
export async function startServer(site: string, folder: Folder, port: number): Promise<EditorServer> {
  const serveAsset = assetServer(site);
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeader("x-content-type-options", "nosniff");
    response.setHeader("content-security-policy", "frame-ancestors 'self'");
    if (!isOwnRequest(request)) {
      response.writeHead(403, { "content-type": "text/plain" });
      response.end("statewood answers only its own page, at the address that it printed.");
      return;
    }
    const url = new URL(request.url!, `http://${LOOPBACK}`);
    if (url.pathname.startsWith("/api/")) await serveFiles(folder, url, request, response);
    else if (["/", "/index.html"].includes(url.pathname)) await servePage(site, folder.description, response);
    else serveAsset(request, response);
  };
  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(port, LOOPBACK), "listening");

  const { gameSockets, editorSockets } = new Relay();
  const routes = new Map([
    ["/api/changes", { sockets: announceChanges(folder, server), admits: isOwnRequest }],
    [BUILDS_PATH, { sockets: announceBuilds(folder), admits: isOwnRequest }],
    [EDITOR_PATH, { sockets: editorSockets, admits: isOwnPage }],
    [GAME_PATH, { sockets: gameSockets, admits: isLocalGame }],
  ]);
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const route = routes.get(request.url!);
    if (!route?.admits(request)) socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    else {
      route.sockets.handleUpgrade(request, socket, head, (client) => {
        client.on("error", () => client.terminate());
        route.sockets.emit("connection", client, request);
      });
    }
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () => {
      for (const { sockets } of routes.values()) {
        for (const client of sockets.clients) client.terminate();
        sockets.close();
      }
      server.close().closeAllConnections();
    },
  };
}
