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

interface LiveState {
  games: readonly GameInfo[];
  /** Whether the line to the server has broken, so that nothing is known of any game. */
  isCutOff: boolean;
  listings: ReadonlyMap<number, Listing>;
  query: string;
  watched: Watched | undefined;
  /** Whether the editor is playing at the end of the run. A game that obeys runs only then. */
  isFollowing: boolean;
}

export const useLive = create<LiveState>(() => ({
  games: [],
  isCutOff: false,
  listings: new Map(),
  query: "",
  watched: undefined,
  isFollowing: false,
}));

export function changeWatched(changes: Partial<Watched>): void {
  useLive.setState(({ watched }) => ({ watched: watched && { ...watched, ...changes } }));
}
