import type { Played } from "../../analysis/replay/player.ts";
import type { Body } from "../../runtime/engine/model.ts";
import type { TraceEntry } from "../../runtime/engine/trace.ts";
import { pathTo } from "../../runtime/game/agent.ts";
import type { Result, Status } from "../../runtime/graph/types.ts";
import type { PlanState } from "../../runtime/plan/plan.ts";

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

/** What led up to a frame that was jumped to. */
export interface Past {
  /** The entries of the ticks just before it, and what a log keeps of older ones. */
  entries: readonly TraceEntry[];
  logged: readonly TraceEntry[];
  finished: Map<string, Result>;
  tasks: ReadonlyMap<string, string>;
}

export function frameOf({ tick, time, entries, agent }: Played): Frame {
  const { status, paths, blackboard } = agent;
  const stateTimes = new Map(paths.flat().map((id) => [id, agent.stateTime(id)]));
  return { tick, time, status, entries, paths, stateTimes, blackboard: new Map(Object.entries(blackboard)) };
}

/** The moment within a tick that is just after one of its entries. There is no frame before a spawn. */
export function frameWithin(before: Frame | undefined, played: Played, index: number): Frame {
  const { plan } = (played.agent as Body).home.program;
  const entries = played.entries.slice(0, index + 1);
  const elapsed = played.time - (before?.time ?? 0);
  const stateTimes = new Map(Array.from(before?.stateTimes ?? [], ([id, seconds]) => [id, seconds + elapsed]));
  const blackboard = new Map(
    before?.blackboard ?? Array.from(plan.blackboard, ([name, { initial }]) => [name, initial]),
  );
  for (const entry of entries) {
    if (entry.type === "enter") stateTimes.set(entry.node, 0);
    else if (entry.type === "exit") stateTimes.delete(entry.node);
    else if (entry.type === "write" && entry.holder === undefined) blackboard.set(entry.name, entry.value);
  }
  const isActive = (state: PlanState): boolean => stateTimes.has(state.id);
  const paths = plan.states.filter((state) => isActive(state) && !state.children.some(isActive)).map(pathTo);
  return { tick: played.tick, time: played.time, status: "running", entries, paths, stateTimes, blackboard };
}
