import { WebSocketServer } from "ws";
import type { Folder } from "./folder.ts";

const LEAST_PAUSE_MS = 300;
/** A large folder is looked at less often, so that looking takes a small share of the time. */
const PAUSE_PER_SCAN = 10;

/**
 * Sockets that hear "changed" when any graph file does. It looks rather than waits for the system's notices,
 * which network disks, containers and virtual machines do not deliver.
 */
export function announceChanges(folder: Folder): WebSocketServer {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  let last: string | undefined;
  let isClosed = false;
  const look = async (): Promise<void> => {
    const started = performance.now();
    const listing = sockets.clients.size > 0 ? await folder.list().then(JSON.stringify, String) : undefined;
    if (listing !== last) for (const socket of sockets.clients) socket.send("changed");
    last = listing;
    if (!isClosed) setTimeout(look, Math.max(LEAST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_SCAN)).unref();
  };
  void look();
  return sockets.on("close", () => {
    isClosed = true;
  });
}
