// Which state held each level of each region, over the whole of a run.

import type { PlanState } from "../../compiler/plan/plan.ts";
import type { Agent } from "../../runtime/api.ts";
import { activeStatesOf } from "../../runtime/inspect.ts";
import { hasDrawnTree, treeActions } from "./tree-action.ts";

export interface Lane {
  /** The id of the region that it is in, or nothing at the top. */
  region: string | undefined;
  /** From 1 for a region's children. A lane of a tree's running actions has none. */
  level: number | undefined;
  /** The parent whose tree it shows. The trees of a region's leaves never run together, so they share a lane. */
  owner?: string;
  /** Lanes are listed in the order of this: the positions of its regions among their siblings. */
  order: string;
  /** From each of these ticks on, the lane holds the node at the same place in `ids`, or nothing. */
  ticks: number[];
  ids: (string | undefined)[];
}

type Place = Pick<Lane, "region" | "level" | "owner" | "order">;

/** How many of the sorted ticks are at or before `tick`. */
export function countUpTo(ticks: readonly number[], tick: number): number {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ticks[middle]! <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function occupantAt({ ticks, ids }: Lane, tick: number): string | undefined {
  return ids[countUpTo(ticks, tick) - 1];
}

function placeOf(state: PlanState): Place & { level: number } {
  const { parent } = state;
  if (!parent) return { region: undefined, level: 0, order: "" };
  const above = placeOf(parent);
  if (!parent.parallel) return { ...above, level: above.level + 1 };
  const position = String(parent.children.indexOf(state)).padStart(5, "0");
  return { region: state.id, level: 0, order: `${above.order}/${position}` };
}

function laneKey({ region, level, owner }: Place): string {
  return owner === undefined ? `${level}:${region ?? ""}` : `tree:${owner}`;
}

export function inLaneOrder(a: Place, b: Place): number {
  return a.order === b.order ? (a.level ?? Infinity) - (b.level ?? Infinity) : a.order < b.order ? -1 : 1;
}

/**
 * Notes in the lanes where the agent is at that tick. Returns whether it had moved.
 * `ended` has the tree nodes that ended in the tick: an action that takes no time is never seen running.
 */
export function updateLanes(lanes: Map<string, Lane>, agent: Agent, tick: number, ended: ReadonlySet<string>): boolean {
  const held = new Map<string, string | undefined>();
  const hold = (place: Place, id: string | undefined): void => {
    const key = laneKey(place);
    if (!lanes.has(key)) lanes.set(key, { ...place, ticks: [], ids: [] });
    held.set(key, id);
  };
  for (const state of activeStatesOf(agent)) {
    const place = placeOf(state);
    // The root and the regions are always active, so they name their lanes and need none.
    if (place.level > 0 || (state.children.length === 0 && !state.tree?.children.length)) {
      hold({ ...place, level: Math.max(1, place.level) }, state.id);
    }
    if (!hasDrawnTree(state)) continue;
    const [action] = treeActions(state, ({ id }) => agent.isActive(id), ended);
    hold({ ...place, level: undefined, owner: state.children.length > 0 ? state.id : undefined }, action?.id);
  }
  let moved = false;
  for (const [key, { ticks, ids }] of lanes) {
    const id = held.get(key);
    if (id === ids.at(-1)) continue;
    moved = true;
    ticks.push(tick);
    ids.push(id);
  }
  return moved;
}
