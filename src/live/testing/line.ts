import { vi } from "vitest";
import { attach } from "../index.ts";

/** Attaches over a socket whose other end is the test. It needs fake timers. */
export function attachToTest(agents, options = {}) {
  const sockets = [];
  const reports = [];
  const errors = [];
  class Socket {
    bufferedAmount = 0;
    constructor() {
      sockets.push(this);
    }
    send(text) {
      reports.push(JSON.parse(text));
    }
    close() {}
  }
  const attachment = attach(agents, { WebSocket: Socket, onError: (error) => errors.push(error), ...options });
  sockets[0].onopen();
  /** What the game has said since this was last called, after some time has passed. */
  const heard = (milliseconds = 50) => {
    vi.advanceTimersByTime(milliseconds);
    return reports.splice(0);
  };
  heard();
  const ask = (request, editor = 1) => {
    sockets.at(-1).onmessage({ data: JSON.stringify({ ...request, editor }) });
    return reports.splice(0);
  };
  return { attachment, sockets, errors, ask, heard };
}
