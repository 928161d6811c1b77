// The game's socket, which keeps trying to reach the server.
import type { AttachOptions } from "./options.ts";
import {
  BAD_HELLO,
  type EditorRequest,
  GAME_PATH,
  type GameReport,
  PROTOCOL_VERSION,
  REQUESTS,
  readMessage,
} from "./protocol.ts";

const RETRY_MS = 1000;
/** With more than this still to go out, nothing is added. */
const MOST_BUFFERED = 1e6;

export interface ConnectionOptions extends AttachOptions {
  port: number;
  WebSocket: NonNullable<AttachOptions["WebSocket"]>;
}

interface ConnectionListener {
  onRequest(request: EditorRequest, editor: number): void;
  onLost(): void;
  onError(error: unknown): void;
}

/** In Node, whether a timer keeps the process alive. */
export function keepAlive(timer: unknown, keeps: boolean): void {
  (timer as Partial<Record<"ref" | "unref", () => void>>)[keeps ? "ref" : "unref"]?.();
}

export class Connection {
  isOpen = false;
  private readonly options: ConnectionOptions;
  private readonly listener: ConnectionListener;
  private socket: WebSocket | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private wasRefused = false;

  constructor(options: ConnectionOptions, listener: ConnectionListener) {
    this.options = options;
    this.listener = listener;
    this.connect();
  }

  get hasRoom(): boolean {
    return this.isOpen && this.socket!.bufferedAmount < MOST_BUFFERED;
  }

  send(editor: number, report: GameReport): void {
    if (this.isOpen) this.socket!.send(JSON.stringify({ ...report, editor }));
  }

  close(): void {
    const { socket } = this;
    clearTimeout(this.retry);
    this.isOpen = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  private connect(): void {
    const { options, listener } = this;
    const { port, name = "Game", control } = options;
    let socket: WebSocket;
    try {
      socket = new options.WebSocket(`ws://127.0.0.1:${port}${GAME_PATH}`);
    } catch (error) {
      // The page's policy forbids it, so trying again is no use.
      listener.onError(error);
      return;
    }
    this.socket = socket;
    // A close follows every error.
    socket.onerror = () => {};
    socket.onopen = () => {
      this.isOpen = true;
      socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL_VERSION, name, control: control === true }));
    };
    socket.onmessage = ({ data }) => {
      const request = readMessage<EditorRequest & { editor: unknown }>(data, REQUESTS);
      if (typeof request?.editor === "number") listener.onRequest(request, request.editor);
    };
    socket.onclose = ({ code, reason }) => {
      this.isOpen = false;
      this.retry = setTimeout(() => this.connect(), RETRY_MS);
      keepAlive(this.retry, false);
      if (code === BAD_HELLO && !this.wasRefused) listener.onError(new Error(reason));
      this.wasRefused ||= code === BAD_HELLO;
      listener.onLost();
    };
  }
}
