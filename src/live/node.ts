// `statewood/live` as Node resolves it. Node 20 has no WebSocket, and that of later ones keeps a process alive.
import { WebSocket } from "ws";
import { attach as attachWith } from "./index.ts";

class BackgroundSocket extends WebSocket {
  constructor(url: string) {
    super(url, {
      handshakeTimeout: 5000,
      finishRequest: (request) => request.on("socket", (socket) => socket.unref()).end(),
    });
  }
}

export const attach: typeof attachWith = (agents, options) =>
  attachWith(agents, { WebSocket: BackgroundSocket, ...options });
