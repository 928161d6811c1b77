// Works out which of an agent's active states and running nodes survive in a graph that may have changed.

import type { Plan, PlanNode, PlanState, PlanTree } from "../../compiler/plan/plan.ts";
import { lasts, sortOf } from "../../compiler/plan/plan.ts";
import type { Program } from "../interpreter/model.ts";
import type { Saved, SavedNode, SavedState, SavedTask } from "./format.ts";
import type { Rename } from "./renames.ts";
import { carriesOver } from "./values.ts";

export interface Fit {
  states: Map<SavedState, PlanState>;
  /** Those states with all their ancestors, some of which may be new to the agent. */
  path: Set<PlanState>;
  running: Map<SavedNode, PlanTree>;
  /** The ids of the running links that have gone, while what ran behind them carries on. */
  dissolved: Set<string>;
}

/** Adds the state and its ancestors, unless one of them would be active beside a sibling. */
function addToPath(state: PlanState, path: Set<PlanState>): boolean {
  if (path.has(state)) return true;
  const parent = state.parent!;
  if (!parent.parallel && parent.children.some((child) => path.has(child))) return false;
  if (!addToPath(parent, path)) return false;
  path.add(state);
  return true;
}

function fitStates(plan: Plan, saved: readonly SavedState[], rename: Rename): Pick<Fit, "states" | "path"> {
  const states = new Map<SavedState, PlanState>();
  const path = new Set<PlanState>();
  const [root, ...others] = saved;
  if (!root) return { states, path };
  states.set(root, plan.root);
  path.add(plan.root);
  const taken = new Set<PlanNode>(path);
  // Backwards, so that where an edit has parted a state from its parent, the innermost one is kept.
  for (const each of others.reverse()) {
    const state = plan.byId.get(rename(each.id));
    if (state?.kind !== "state" || taken.has(state) || !addToPath(state, path)) continue;
    taken.add(state);
    states.set(each, state);
  }
  return { states, path };
}

export function takesSameArguments(node: PlanTree, { args }: SavedTask, plan: Plan): boolean {
  const { params } = node.task!.host;
  return params.length === args.length && params.every(({ type }, at) => carriesOver(args[at]!.type, type, plan));
}

function isOnAnItem({ each }: PlanTree, { items, data }: SavedNode, plan: Plan): boolean {
  return (
    !!items &&
    carriesOver(items.type, each!.list.type, plan) &&
    (items.value as unknown[])[Number(data?.[0])] !== undefined
  );
}

export function fitInto({ plan, bound }: Program, saved: Saved, rename: Rename): Fit {
  const { states, path } = fitStates(plan, saved.states, rename);
  const stateById = new Map(Array.from(states, ([{ id }, state]) => [id, state]));
  const nodeById = new Map<string, PlanTree>();
  const running = new Map<SavedNode, PlanTree>();
  const dissolved = new Set<string>();
  const links = new Map(saved.running.flatMap(({ id, sort, parent }) => (sort === "link" ? [[id, parent]] : [])));
  for (const each of saved.running) {
    const state = stateById.get(each.state);
    const passed: string[] = [];
    let above = each.parent;
    for (
      ;
      above !== undefined && !nodeById.has(above) && links.has(above) && !passed.includes(above);
      above = links.get(above)
    )
      passed.push(above);
    const parent = above === undefined ? undefined : nodeById.get(above);
    // The action that stands for a state's `task` goes by the state's id.
    const node = each.id === each.state ? state?.tree : plan.byId.get(rename(each.id));
    if (!node || node.kind === "state" || node.state !== state || sortOf(node) !== each.sort) continue;
    // What now always ends within its tick cannot be running between two.
    if (!lasts(node, (inner) => bound?.has(inner) === true)) continue;
    let outer = node.parent;
    while (outer !== parent && outer?.kind === "link") outer = outer.parent;
    if (outer !== parent || (above !== undefined && !parent) || nodeById.has(each.id)) continue;
    if (node.each && !isOnAnItem(node, each, plan)) continue;
    nodeById.set(each.id, node);
    running.set(each, node);
    for (const id of passed) dissolved.add(id);
  }
  return { states, path, running, dissolved };
}
