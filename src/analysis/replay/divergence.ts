// Where a replay stops doing what the game did, although the graph is the one that ran.

import type { Recording } from "../../runtime/recording/recording.ts";

/** The state was not the recorded one; the trace has no answer to a question; or it has one that nothing asked for. */
export type Sign = { cause: "checksum" } | { cause: "missing" | "unused"; name: string };

export type Divergence = Sign & {
  /** The tick at whose end it was noticed. */
  tick: number;
  /** The ticks that may be wrong: from the last good checksum to the next keyframe, or Infinity while there is none. */
  from: number;
  to: number;
};

export function divergenceAt(all: readonly Divergence[], tick: number): Divergence | undefined {
  return all.find(({ from, to }) => from <= tick && tick <= to);
}

/** The last tick that may be wrong. */
export function endOf({ to }: Divergence, { end }: Recording): number {
  return Math.min(to, end.tick);
}
