import { create } from "zustand";
import type { Literal } from "../../../compiler/graph/types.ts";

/** An agent that runs elsewhere. Its run is a recording that grows, and what is asked of it goes there. */
export interface Remote {
  /** Whether it may be stepped, set and sent to. */
  obeys: boolean;
  /** The last recorded tick is on show, and playing or stepping wants another. */
  goOn(): void;
  set(name: string, value: Literal): void;
  send(name: string, payload: Record<string, Literal>): void;
}

/** Set while the run on show is a game's. */
export const useRemote = create<{ remote: Remote | undefined }>(() => ({ remote: undefined }));

export function remote(): Remote | undefined {
  return useRemote.getState().remote;
}

/** Whether the agent on show takes values and events from the editor. */
export function useObeys(): boolean {
  return useRemote((state) => state.remote?.obeys ?? true);
}
