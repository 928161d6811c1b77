// Which states are active, and how each stands.
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import {
  badge,
  enteredAtSlot,
  FIRST_LANE,
  LANE_SIZE,
  RESULT_BITS,
  RESULT_MASK,
  STATE_TICKS,
  TIME,
} from "../../compiler/plan/slots.ts";
import { setWord, ticksOf, word } from "./memory.ts";
import { HAS_FINISHED } from "./mode.ts";
import { NONE, type Outcome, resultOf, type Slots } from "./model.ts";
import type { Run } from "./run.ts";

/** A state is active, or a tree node is running. */
export function isActive(slots: Slots, node: PlanNode): boolean {
  if (node.kind === "state") return (word(slots, node.lane) & ~RESULT_MASK) === badge(node);
  return isActive(slots, node.state) && word(slots, node.runningSlot) !== 0;
}

/** The state whose badge this is. */
export function bearer({ plan }: Slots, held: number): PlanState | undefined {
  return held === 0 ? undefined : (plan.nodes[(held >> RESULT_BITS) - 1] as PlanState);
}

export function occupant(slots: Slots, lane: number): PlanState | undefined {
  return bearer(slots, word(slots, lane));
}

/** In document order. */
export function activeStates(slots: Slots): PlanState[] {
  const states: PlanState[] = [];
  const { lanesEnd } = slots.plan;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    const state = occupant(slots, lane);
    if (state) states.push(state);
  }
  return states;
}

/** Of an active state; for a parallel one, its first region. */
export function activeChild(slots: Slots, state: PlanState): PlanState | undefined {
  return state.children.length === 0 ? undefined : occupant(slots, state.lane + LANE_SIZE);
}

/** The active states that have no active child. */
export function activeLeaves(slots: Slots): PlanState[] {
  return activeStates(slots).filter((state, at, states) => states[at + 1]?.parent !== state);
}

/** How an active state has finished, or NONE. */
export function finishedAs(slots: Slots, state: PlanState): Outcome {
  return (word(slots, state.lane) & RESULT_MASK) as Outcome;
}

/** The first result stands. */
export function finishState(run: Run, state: PlanState, outcome: Outcome, child?: PlanState): void {
  if (word(run, state.lane) !== badge(state) + NONE) return;
  setWord(run, state.lane, badge(state) + outcome);
  run.mode |= HAS_FINISHED;
  if (run.traced)
    run.emit({ type: "finish", node: state.id, result: resultOf(outcome), ...(child && { child: child.id }) });
}

/** What `finish()` and `fail()` do, wherever they are written. */
export function finishHere(run: Run, outcome: Outcome): void {
  if (run.node.kind === "state") finishState(run, run.node, outcome);
  else run.ending ||= outcome;
}

export function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

export function entryTime({ numbers, base }: Slots, state: PlanState): number {
  return numbers[base + enteredAtSlot(state)]!;
}

export function stateTime(slots: Slots, state: PlanState): number {
  const { numbers, base } = slots;
  return isActive(slots, state) ? toMicroseconds(numbers[base + TIME]! - entryTime(slots, state)) : 0;
}

export function stateTicks(slots: Slots, state: PlanState): number {
  return isActive(slots, state) ? ticksOf(slots, state.lane + STATE_TICKS) : 0;
}
