// How far each state is from where the agent is, so that an answer can be followed towards there and never in a circle.
import type { Graph } from "../../compiler/graph/types.ts";
import type { Plan, PlanState } from "../../compiler/plan/plan.ts";
import { asChoice } from "../editing/variants.ts";
import { Model } from "../model/model.ts";
import { Reach } from "../model/reach.ts";
import type { Moment } from "./reason.ts";
import type { Sources } from "./trace-index.ts";

export interface Route {
  /** How many states have to be entered before a way to this one is open. */
  distance: number;
  /** The first of those, or else the state itself. */
  first: PlanState;
}

/** The outermost of a state and those around it that is not active. */
export function outermostInactive({ isActive }: Moment, state: PlanState): PlanState {
  let outermost = state;
  while (outermost.parent && !isActive(outermost.parent.id)) outermost = outermost.parent;
  return outermost;
}

/** Whether the choosing of the active child's parent is a way in that the graph's author is likely to mean. */
export function movesOnByItself(moment: Moment, current: PlanState): boolean {
  const { reactive, next, select } = current.parent!;
  const ends = current.tree ?? current.finishWhen ?? moment.finished(current.id);
  return reactive || (next !== "stay" && (select !== "first" || next !== "search" || ends !== undefined));
}

/** The shortest route to each inactive child of an active state that has one. */
export function findRoutes(moment: Moment): Map<PlanState, Route> {
  const { isActive, sources } = moment;
  const open = new Set<PlanState>();
  const leadsTo = new Map<PlanState, PlanState[]>();
  for (const source of sources.plan.states) {
    const targets = source.transitions.flatMap((each) => each.targets).filter(({ id }) => !isActive(id));
    const entered = targets.map((target) => outermostInactive(moment, target));
    if (isActive(source.id)) {
      const current = source.children.find(({ id }) => isActive(id));
      const chosen = !current || movesOnByItself(moment, current) ? source.children : [];
      for (const state of [...entered, ...chosen]) if (!isActive(state.id)) open.add(state);
    } else {
      const from = outermostInactive(moment, source);
      if (!leadsTo.has(from)) leadsTo.set(from, []);
      leadsTo.get(from)!.push(...entered);
    }
  }
  const routes = new Map(Array.from(open, (first) => [first, { distance: 0, first }]));
  for (const [from, { distance, first }] of routes) {
    for (const state of leadsTo.get(from) ?? [])
      if (!routes.has(state)) routes.set(state, { distance: distance + 1, first });
  }
  return routes;
}

const reaches = new WeakMap<Plan, Reach>();

/** Whether the graph can never enter a state, by the reasoning of the checker. */
export function isUnreachable({ plan, isBound, graphAt }: Sources, state: PlanState): boolean {
  // Bound code finishes and refuses states in ways that the graph does not show.
  if (isBound) return false;
  if (!reaches.has(plan)) {
    const graphs = Array.from(new Set(plan.nodes.map(({ place }) => place.file)), (file) => graphAt(file) as Graph);
    reaches.set(plan, new Reach(new Model({ plan, graphs, variant: asChoice(plan.variants) })));
  }
  return !reaches.get(plan)!.nodes.has(state);
}
