import type { Server } from "node:http";
import { WebSocketServer } from "ws";
import type { Folder } from "./folder.ts";

const LEAST_PAUSE_MS = 300;
/** A large folder is polled less often, so that polling takes a small share of the time. */
const PAUSE_PER_SCAN = 10;

/**
 * Sockets that hear "changed" when any graph file does. The folder is polled, since network disks, containers and virtual
 * machines deliver no file events. chokidar 4 can poll too, but misses a file that is replaced by an older one of the
 * same size, as when a backup is restored. On 1,000 folders it also took about 400 ms of processor time to start, against 100.
 */
export function announceChanges(folder: Folder, server: Server): WebSocketServer {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  let last: string | undefined;
  let isClosed = false;
  // A file that a page writes, and something else removes before the next scan, leaves the listing as it was.
  let wasWritten = false;
  const noteWrite = (): void => {
    wasWritten = true;
  };
  server.on("request", ({ method }, response) => {
    if (method !== "GET") response.on("finish", noteWrite);
  });
  const poll = async (): Promise<void> => {
    const started = performance.now();
    if (wasWritten) last = undefined;
    wasWritten = false;
    const listing = sockets.clients.size > 0 ? await folder.list().then(JSON.stringify, String) : undefined;
    if (listing !== last) for (const socket of sockets.clients) socket.send("changed");
    last = listing;
    if (!isClosed) setTimeout(poll, Math.max(LEAST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_SCAN)).unref();
  };
  void poll();
  return sockets.on("close", () => {
    isClosed = true;
  });
}
