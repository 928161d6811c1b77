import type { Played } from "../../../analysis/replay/player.ts";
import { treeActions } from "../../../analysis/replay/tree-action.ts";
import type { AgentStatus, Result } from "../../../compiler/graph/types.ts";
import { type PlanState, type PlanTree, pathTo } from "../../../compiler/plan/plan.ts";
import { activeStatesOf, planOf } from "../../../runtime/inspect.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";

/** What a source of runs (the local agent, a replay, a live game) reports after some ticks. Plain data. */
export interface Frame {
  tick: number;
  time: number;
  status: AgentStatus;
  /** Everything traced since the last frame. */
  entries: readonly TraceEntry[];
  /** From the root to each active leaf. */
  paths: readonly (readonly string[])[];
  /** From an active state, through its tree, to each action that is running or has just run. */
  treePaths: readonly (readonly string[])[];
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

function pathInTree(node: PlanTree): string[] {
  return [...(node.parent ? pathInTree(node.parent) : [node.state.id]), node.id];
}

/** How each tree node that had a turn in that tick last stood. */
function treeStatuses(entries: Frame["entries"], tick: number): Map<string, string> {
  const statuses = new Map<string, string>();
  for (const entry of entries) if (entry.type === "tree" && entry.tick === tick) statuses.set(entry.node, entry.status);
  return statuses;
}

function treePathsOf(
  states: readonly PlanState[],
  statuses: ReadonlyMap<string, string>,
  isRunning: (node: PlanTree) => boolean,
): string[][] {
  const ended = new Set(
    [...statuses].flatMap(([id, status]) => (status === "success" || status === "failure" ? id : [])),
  );
  return states.flatMap((state) => treeActions(state, isRunning, ended).map(pathInTree));
}

export function frameOf({ tick, time, entries, agent }: Played): Frame {
  const { status, paths, blackboard } = agent;
  const stateTimes = new Map(paths.flat().map((id) => [id, agent.stateTime(id)]));
  const treePaths = treePathsOf(activeStatesOf(agent), treeStatuses(entries, tick), ({ id }) => agent.isActive(id));
  return { tick, time, status, entries, paths, treePaths, stateTimes, blackboard: new Map(Object.entries(blackboard)) };
}

/** The moment within a tick that is just after one of its entries. There is no frame before a spawn. */
export function frameWithin(before: Frame | undefined, played: Played, index: number): Frame {
  const plan = planOf(played.agent);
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
  const isEntered = (state: PlanState): boolean => stateTimes.has(state.id);
  const states = plan.states.filter(isEntered);
  const paths = states.filter((state) => !state.children.some(isEntered)).map(pathTo);
  const statuses = treeStatuses(entries, played.tick);
  const treePaths = treePathsOf(states, statuses, ({ id }) => statuses.get(id) === "running");
  return { tick: played.tick, time: played.time, status: "running", entries, paths, treePaths, stateTimes, blackboard };
}
