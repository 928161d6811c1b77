// Which breakpoints one agent's tick sets off.

import { sameValue } from "../../../compiler/graph/values.ts";
import { matchesEvent } from "../../../compiler/plan/plan.ts";
import type { Agent } from "../../../runtime/api.ts";
import { planOf } from "../../../runtime/inspect.ts";
import type { StandingAnswer } from "../../../runtime/recording/inputs.ts";
import type { Edition } from "../../../runtime/recording/recording.ts";
import type { NodeOrTransition, TraceEntry } from "../../../runtime/trace.ts";
import type { Breakpoint } from "./breakpoint.ts";
import { holds } from "./probe.ts";
import { isOn, useBreakpoints } from "./store.ts";

export interface Armed {
  breakpoint: Breakpoint;
  subject: NodeOrTransition | undefined;
}

export interface BreakpointHit extends Armed {
  /** The entry that set it off, or -1 if a value did. */
  index: number;
}

/** What each variable and condition that is watched came to at the end of a tick. */
export type WatchedValues = Map<string, unknown>;

export function armedBreakpoints(): Armed[] {
  const { list, subjects } = useBreakpoints.getState();
  return list.flatMap((breakpoint, at) => (breakpoint.off ? [] : { breakpoint, subject: subjects[at] }));
}

export function watch(
  armed: readonly Armed[],
  agent: Agent,
  edition: Edition | undefined,
  standing: readonly StandingAnswer[],
): WatchedValues {
  const values: WatchedValues = new Map();
  for (const { kind, name } of armed.map(({ breakpoint }) => breakpoint)) {
    if (kind === "variable" && Object.hasOwn(agent.blackboard, name))
      values.set(`${kind} ${name}`, agent.blackboard[name]);
    if (kind === "condition" && edition) values.set(`${kind} ${name}`, holds(name, agent, edition, standing));
  }
  return values;
}

function sets({ breakpoint: { kind, name, result }, subject }: Armed, entry: TraceEntry, was: unknown): boolean {
  if (entry.type === "write")
    return kind === "variable" && entry.name === name && !entry.holder && !sameValue(entry.value, was);
  if (entry.type !== kind) return false;
  if (entry.type === "event") return matchesEvent([name], entry.name) && entry.outcome !== "buffered";
  if (entry.type === "tree" && (result ? entry.status !== result : entry.status === "running")) return false;
  return entry.type !== "condition" && isOn(entry, subject);
}

interface WatchedTick {
  agent: Agent;
  entries: readonly TraceEntry[];
  /** Absent if the agent has just been spawned. */
  before: WatchedValues | undefined;
  after: WatchedValues;
}

export function hitsIn(armed: readonly Armed[], { agent, entries, before, after }: WatchedTick): BreakpointHit[] {
  return armed.flatMap((each) => {
    const { kind, name } = each.breakpoint;
    const [was, is] = [before, after].map((values) => values?.get(`${kind} ${name}`));
    // The values that an agent is spawned with are no change, but what its first states write is.
    const index = entries.findIndex(
      (entry) => sets(each, entry, was) && (before || entry.type !== "write" || entry.by),
    );
    const turned = kind === "condition" ? is && !was : before !== undefined && !sameValue(was, is);
    // A recording that starts from a snapshot, as a summoned character's does, has no entries for the spawn.
    const startsThere = !before && kind === "enter" && planOf(agent).byId.has(name) && agent.isActive(name);
    return index >= 0 || turned || startsThere ? { ...each, index } : [];
  });
}
