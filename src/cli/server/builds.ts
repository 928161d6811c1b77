// Building on save. It has a thread of its own, so that a long build holds up neither saves nor a live game.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { WebSocketServer } from "ws";
import { type BuildStatus, CONFIG_FILE } from "../../build/status.ts";
import { readConfig } from "../build/config.ts";
import { watch } from "../build/watch.ts";
import { describeError, tell } from "../output.ts";
import type { Folder } from "./folder.ts";

const LOOK_EVERY_MS = 500;

/** The thread runs the command's own file, whose `main` calls this. */
export function buildInThread(): Promise<never> {
  const { folder, encoding } = workerData;
  const outputs = () => readConfig(folder, encoding) ?? [];
  return watch({ folder, encoding, outputs, onStatus: (status) => parentPort!.postMessage(status) });
}

/** Starts building once the folder has a configuration. The sockets hear the status, and each change to it. */
export function announceBuilds({ root, description: { encoding } }: Folder): WebSocketServer {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  let status: BuildStatus = { isBuilding: false, outputs: [], failures: [] };
  let thread: Worker | undefined;
  const announce = (next: BuildStatus): void => {
    status = next;
    for (const socket of sockets.clients) socket.send(JSON.stringify(status));
  };
  const look = (): void => {
    if (thread || !existsSync(join(root, CONFIG_FILE))) return;
    thread = new Worker(new URL(import.meta.url), { workerData: { folder: root, encoding } });
    thread.on("message", announce).on("error", (error) => {
      const cause = `building has stopped: ${describeError(error)}. Start statewood edit again.`;
      tell([`error: ${cause}`]);
      announce({ ...status, isBuilding: false, failures: [{ cause }] });
    });
  };
  look();
  const timer = setInterval(look, LOOK_EVERY_MS).unref();
  sockets.on("connection", (socket) => socket.send(JSON.stringify(status)));
  return sockets.on("close", () => {
    clearInterval(timer);
    void thread?.terminate();
  });
}
