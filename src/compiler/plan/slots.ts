import { TREE_KINDS } from "../graph/tree-kinds.ts";
import type { Type } from "../graph/value-types.ts";
import { keptVariables } from "../language/code.ts";
import type { Plan, PlanNode, PlanState, PlanTree } from "./plan.ts";

// The header: a number, then words.
export const TIME = 0;
export const TICK = 2;
export const SEED = 3;
export const MODE = 4;
export const RANDOM = 5;
export const FIRST_LANE = 6;

// A lane: two words and a number. The first word is the `stateTag` of the state in it plus that state's result, or 0.
export const STATE_TICKS = 1;
export const LANE_SIZE = 4;
export const RESULT_BITS = 2;
export const RESULT_MASK = 3;

export function stateTag({ index }: PlanState): number {
  return (index + 1) << RESULT_BITS;
}

export function enteredAtSlot({ lane }: PlanState): number {
  return (lane >> 1) + 1;
}

/** The first of the other values, in a graph that has host functions: the context that they are given. */
export const CALL_CONTEXT = 0;

/** A clock's first slot is when it is due; this one is its length. */
export const CLOCK_LENGTH = 1;
const CLOCK_SIZE = 2;

/** The `runningSlot` of a wait whose event has been delivered. */
export const HEARD = 2;

/** A flag's slot is 0, 1 once it is set, and this once a check has begun with it set. */
export const SEEN = 2;

/** How many number slots a variable takes. With none, it is kept among the agent's other values. */
export const NUMBERS_NEEDED: Readonly<Record<Type["kind"], number>> = {
  number: 1,
  boolean: 1,
  flag: 1,
  vector: 3,
  string: 0,
  ref: 0,
  list: 0,
  map: 0,
  unknown: 0,
};

/** Hands out slots in order. */
class SlotAllocator {
  next: number;

  constructor(next: number) {
    this.next = next;
  }

  take(count = 1): number {
    this.next += count;
    return this.next - count;
  }

  /** For an allocator that counts in words. */
  numbers(count = 1): number {
    this.next += this.next & 1;
    return this.take(2 * count) / 2;
  }
}

/** Gives `state` and its descendants their places from `start` on, and returns the end of those. */
function overlay(state: PlanState, start: number, place: (state: PlanState, allocator: SlotAllocator) => void): number {
  const allocator = new SlotAllocator(start);
  place(state, allocator);
  let end = allocator.next;
  for (const child of state.children) end = Math.max(end, overlay(child, state.parallel ? end : allocator.next, place));
  return end;
}

export function argumentTypes({ task }: PlanTree): Type[] {
  return task?.host.params.map(({ type }) => type) ?? [];
}

function placeWhileActive(state: PlanState, row: SlotAllocator): void {
  for (const clock of state.entryClocks) clock.slot = row.numbers(CLOCK_SIZE);
  for (const transition of state.transitions) if (transition.for) transition.for.slot = row.numbers(CLOCK_SIZE);
  for (const { clock } of state.delays) clock.slot = row.numbers(CLOCK_SIZE);
  for (const node of state.treeNodes) {
    const { memory } = TREE_KINDS[node.kind];
    if (memory && memory !== "cooldown") node.dataSlot = row.numbers(2);
    if (node.parent && (node.parent.kind === "parallel" || node.parent.select !== "first"))
      node.markSlot = row.numbers();
    node.argumentSlots = argumentTypes(node).map(({ kind }) =>
      NUMBERS_NEEDED[kind] ? row.numbers(NUMBERS_NEEDED[kind]) : -1,
    );
  }
  for (const node of state.treeNodes) node.runningSlot = row.take();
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
  return node?.kind === "state"
    ? node.cooldown?.slot
    : node && TREE_KINDS[node.kind].memory === "cooldown"
      ? node.dataSlot
      : undefined;
}

export function assignSlots(plan: Plan): void {
  plan.lanesEnd = overlay(plan.root, FIRST_LANE, (state, lanes) => {
    state.lane = lanes.take(LANE_SIZE);
  });
  const row = new SlotAllocator(plan.lanesEnd);
  const values = new SlotAllocator(plan.hosts.length > 0 ? CALL_CONTEXT + 1 : 0);
  for (const variable of [...plan.variables, ...plan.caches.flatMap(keptVariables)]) {
    if (variable.shared >= 0) {
      // A shared value is kept by the group, but each agent notes by itself when it has seen a flag.
      if (variable.type.kind === "flag") variable.slot = row.numbers(2);
      continue;
    }
    const numbers = NUMBERS_NEEDED[variable.type.kind];
    variable.slot = numbers ? row.numbers(numbers) : values.take();
    if (variable.isConst || variable.node !== undefined) variable.givenSlot = row.numbers();
  }
  for (const cache of plan.caches) cache.slot = row.numbers(CLOCK_SIZE);
  for (const node of plan.nodes) {
    if (node.kind === "state" && node.cooldown) node.cooldown.slot = row.numbers(CLOCK_SIZE);
    if (node.kind !== "state" && TREE_KINDS[node.kind].memory === "cooldown") node.dataSlot = row.numbers(CLOCK_SIZE);
  }
  for (const state of remembering(plan.states)) state.historySlot = row.take();
  plan.numberSlots = Math.ceil(overlay(plan.root, row.next, placeWhileActive) / 2);
  plan.valueSlots = overlay(plan.root, values.next, (state, allocator) => {
    if (state.keepsPrevious) state.previousSlot = allocator.take();
    for (const delay of state.delays) delay.eventSlot = allocator.take();
    for (const { claim } of [state, ...state.treeNodes]) if (claim) claim.slot = allocator.take();
    for (const node of state.treeNodes) {
      if (node.task) node.taskSlot = allocator.take();
      node.argumentSlots = node.argumentSlots.map((slot) => (slot < 0 ? allocator.take() : slot));
      if (node.each) node.each.slot = allocator.take();
    }
  });
}
