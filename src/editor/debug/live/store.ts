import { create } from "zustand";
import type { GameInfo, ListedAgent } from "../../../live/protocol.ts";

export interface Listing {
  total: number;
  agents: readonly ListedAgent[];
}

/** The agent that the user chose. It goes by names, which outlast a restart of the game or the server. */
export interface Watched {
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
  listings: ReadonlyMap<number, Listing>;
  query: string;
  watched: Watched | undefined;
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

export function changeWatched(changes: Partial<Watched>): void {
  useLive.setState(({ watched }) => ({ watched: watched && { ...watched, ...changes } }));
}
