// What is known of the attached games, and the editor's connection to them through the server.
import { create } from "zustand";
import {
  EDITOR_PATH,
  type EditorRequest,
  type GameInfo,
  type GameReport,
  type ListedAgent,
  REPORTS,
  readMessage,
} from "../../../live/protocol.ts";

export interface AgentListing {
  total: number;
  agents: readonly ListedAgent[];
}

/** The agent that the user chose. It goes by names, which outlast a restart of the game or the server. */
export interface WatchedAgent {
  gameName: string;
  agent: string;
  /** Absent while that game is not connected. */
  game: GameInfo | undefined;
  /** The game's number for the agent's graph. */
  graph: number | undefined;
  status: "waiting" | "live" | "missing";
}

/** One of a game's graphs, with the file that it comes from. */
export interface Pair {
  game: GameInfo;
  graph: number;
  /** Absent if no file is known to be that graph. */
  path: string | undefined;
  /** The file's export when it was last looked at. */
  saved: string | undefined;
  /** The export that the game has, or has been sent. */
  running: string | undefined;
}

interface LiveState {
  games: readonly GameInfo[];
  /** Whether the line to the server has broken, so that nothing is known of any game. */
  isCutOff: boolean;
  listings: ReadonlyMap<number, AgentListing>;
  query: string;
  watched: WatchedAgent | undefined;
  /** By `pairKey`. */
  pairs: ReadonlyMap<string, Pair>;
}

export const useLive = create<LiveState>(() => ({
  games: [],
  isCutOff: false,
  listings: new Map(),
  query: "",
  watched: undefined,
  pairs: new Map(),
}));

export function changeWatched(changes: Partial<WatchedAgent>): void {
  useLive.setState(({ watched }) => ({ watched: watched && { ...watched, ...changes } }));
}

const RECONNECT_MS = 1000;
const SHAPES = { ...REPORTS, games: { games: "list" } } as const;

export type ServerMessage = (GameReport & { game: number }) | { type: "games"; games: GameInfo[] };

let socket: WebSocket | undefined;

export function ask(game: number, request: EditorRequest): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ ...request, game }));
}

export function connect(listener: (news: ServerMessage) => void): void {
  socket = new WebSocket(`ws://${location.host}${EDITOR_PATH}`);
  socket.onopen = () => useLive.setState({ isCutOff: false });
  socket.onmessage = ({ data }) => {
    const news = readMessage<ServerMessage>(data, SHAPES);
    if (news) listener(news);
  };
  socket.onclose = () => {
    useLive.setState({ isCutOff: true });
    listener({ type: "games", games: [] });
    setTimeout(connect, RECONNECT_MS, listener);
  };
}
