import type { TraceEntry } from "../../runtime/engine/trace.ts";
import type { Status } from "../../runtime/graph/types.ts";

/** What a source of runs (the local agent, a replay, a live game) reports after some ticks. Plain data. */
export interface Frame {
  tick: number;
  time: number;
  status: Status;
  /** Everything traced since the last frame. */
  entries: readonly TraceEntry[];
  /** From the root to each active leaf. */
  paths: readonly (readonly string[])[];
  stateTimes: ReadonlyMap<string, number>;
  blackboard: ReadonlyMap<string, unknown>;
}
