// Lays out an agent's memory: a run of numbers, and a list of other values if the graph has any.
//
//   header | lanes | what lasts: variables, cooldowns, history | what lasts while a state is active
//
// States that cannot be active together share a lane and share the last part, so an agent's size follows
// its active path rather than the size of the graph. Going through the lanes meets the active states in
// document order.
import type { Variable } from "../language/code.ts";
import type { Plan, PlanNode, PlanState, PlanTree } from "./plan.ts";

// The header.
export const TIME = 0;
export const TICK = 1;
export const RANDOM = 2;
export const FIRST_LANE = 3;

// A lane. Its first slot is one more than the index of the state in it, or 0.
export const ENTERED_AT = 1;
export const STATE_TICKS = 2;
export const RESULT = 3;
export const LANE_SIZE = 4;

/** A clock's first slot is when it is due; this one is its length. */
export const CLOCK_LENGTH = 1;
const CLOCK_SIZE = 2;

const NUMBERS_NEEDED: Partial<Record<Variable["type"], number>> = { number: 1, boolean: 1, flag: 1, vector: 3 };
const KINDS_WITH_DATA: readonly PlanTree["kind"][] = ["parallel", "repeat", "timeout", "wait"];

type Taker = (size: number) => number;

/** Gives `state` and its descendants their places from `start` on, and returns the end of those. */
function overlay(state: PlanState, start: number, place: (state: PlanState, take: Taker) => void): number {
  let next = start;
  place(state, (size) => {
    next += size;
    return next - size;
  });
  let end = next;
  for (const child of state.children) end = Math.max(end, overlay(child, state.parallel ? end : next, place));
  return end;
}

function placeWhileActive(state: PlanState, take: Taker): void {
  for (const clock of state.entryClocks) clock.slot = take(CLOCK_SIZE);
  for (const transition of state.transitions) if (transition.for) transition.for.slot = take(CLOCK_SIZE);
  for (const node of state.treeNodes) {
    node.runningSlot = take(1);
    if (KINDS_WITH_DATA.includes(node.kind)) node.dataSlot = take(2);
    if (node.parent && (node.parent.kind === "parallel" || node.parent.select !== "first")) node.markSlot = take(1);
  }
}

/** The states whose last child history may ask for. */
function remembering(states: readonly PlanState[]): PlanState[] {
  const asked = { shallow: new Set<PlanState>(), deep: new Set<PlanState>(), none: new Set<PlanState>() };
  for (const state of states) {
    asked[state.history ?? "none"].add(state);
    for (const { history, targets } of state.transitions)
      for (const target of targets) asked[history ?? "none"].add(target);
  }
  for (const state of states) if (state.parent && asked.deep.has(state.parent)) asked.deep.add(state);
  return states.filter((state) => state.children.length > 0 && (asked.deep.has(state) || asked.shallow.has(state)));
}

/** The clock of a state's cooldown, or of a cooldown node. */
export function cooldownSlot(node: PlanNode | undefined): number | undefined {
  return node?.kind === "state" ? node.cooldown?.slot : node?.kind === "cooldown" ? node.dataSlot : undefined;
}

export function assignSlots(plan: Plan): void {
  plan.lanesEnd = overlay(plan.root, FIRST_LANE, (state, take) => {
    state.lane = take(LANE_SIZE);
  });
  let next = plan.lanesEnd;
  const take: Taker = (size) => {
    next += size;
    return next - size;
  };

  for (const variable of [...plan.variables, ...plan.caches.map((cache) => cache.result)]) {
    if (variable.shared >= 0) {
      // A shared value is kept by the group, but each agent notes by itself when it has seen a flag.
      if (variable.type === "flag") variable.slot = take(2);
      continue;
    }
    const numbers = NUMBERS_NEEDED[variable.type];
    variable.slot = numbers ? take(numbers) : plan.valueSlots++;
    if (variable.isConst || variable.node !== undefined) variable.givenSlot = take(1);
  }
  for (const cache of plan.caches) cache.slot = take(CLOCK_SIZE);
  for (const state of remembering(plan.states)) state.historySlot = take(1);
  for (const node of plan.nodes) {
    if (node.kind === "state" && node.cooldown) node.cooldown.slot = take(CLOCK_SIZE);
    if (node.kind === "cooldown") node.dataSlot = take(CLOCK_SIZE);
  }
  plan.numberSlots = overlay(plan.root, next, placeWhileActive);
  plan.valueSlots = overlay(plan.root, plan.valueSlots, (state, takeValue) => {
    for (const node of state.treeNodes) if (node.task) node.taskSlot = takeValue(1);
  });
}
