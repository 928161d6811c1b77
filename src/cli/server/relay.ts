// Passes messages between games and editors. It keeps nothing of a run, and never passes one game's words to another.
import { type WebSocket, WebSocketServer } from "ws";
import {
  BAD_HELLO,
  type EditorRequest,
  type GameInfo,
  HELLO,
  PROTOCOL_VERSION,
  REPORTS,
  REQUESTS,
  readMessage,
} from "../../live/protocol.ts";
import { buildEdit } from "./build-edit.ts";

/** The largest graph, with room to spare. */
const LARGEST_MESSAGE = 24e6;
/** Whoever has this much still to read is cut off, and starts afresh when it reconnects. */
const MOST_BUFFERED = 16e6;
const LONGEST_NAME = 100;

type Hello = Omit<GameInfo, "game"> & { protocol: number; builds?: unknown };

function send(socket: WebSocket | undefined, message: object): void {
  if (!socket) return;
  if (socket.bufferedAmount > MOST_BUFFERED) socket.terminate();
  else {
    try {
      socket.send(JSON.stringify(message));
    } catch (error) {
      // A message that is nested deeper than the stack is dropped, like any other that is malformed.
      if (!(error instanceof RangeError)) throw error;
    }
  }
}

export class Relay {
  readonly gameSockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });
  readonly editorSockets = new WebSocketServer({ noServer: true, maxPayload: LARGEST_MESSAGE });
  private readonly games = new Map<number, { info: GameInfo; socket: WebSocket; builds: unknown }>();
  private readonly editors = new Map<number, WebSocket>();
  private count = 0;

  constructor() {
    this.gameSockets.on("connection", (socket) => socket.once("message", (data) => this.greet(socket, data)));
    this.editorSockets.on("connection", (socket) => this.addEditor(socket));
  }

  private announce(editors: Iterable<WebSocket> = this.editors.values()): void {
    const games = Array.from(this.games.values(), ({ info }) => info);
    for (const editor of editors) send(editor, { type: "games", games });
  }

  private greet(socket: WebSocket, first: unknown): void {
    const hello = readMessage<Hello>(first, HELLO);
    if (hello?.protocol !== PROTOCOL_VERSION) {
      const reason = `This editor expects a "hello" of protocol ${PROTOCOL_VERSION}. Use the same statewood on both sides.`;
      socket.close(BAD_HELLO, reason);
      return;
    }
    const game = ++this.count;
    const info = { game, name: hello.name.slice(0, LONGEST_NAME), control: hello.control };
    this.games.set(game, { socket, info, builds: hello.builds });
    this.announce();
    socket.on("message", (data) => {
      const report = readMessage<{ editor: number }>(data, REPORTS);
      if (report) send(this.editors.get(report.editor), { ...report, game });
    });
    socket.on("close", () => {
      this.games.delete(game);
      this.announce();
    });
  }

  private addEditor(socket: WebSocket): void {
    const editor = ++this.count;
    this.editors.set(editor, socket);
    this.announce([socket]);
    socket.on("message", (data) => {
      const request = readMessage<EditorRequest & { game: number }>(data, REQUESTS);
      const game = request && this.games.get(request.game);
      if (!game) return;
      if (request.type !== "edit" || game.builds === undefined) return send(game.socket, { ...request, editor });
      void buildEdit(request.source, game.builds).then((built) => {
        if ("code" in built) send(game.socket, { ...request, ...built, editor });
        else send(socket, { type: "refused", request: "edit", graph: request.graph, game: request.game, ...built });
      });
    });
    socket.on("close", () => {
      this.editors.delete(editor);
      for (const game of this.games.values()) send(game.socket, { type: "left", editor });
    });
  }
}
