// Which states are active, and how each stands.

import { HAS_FINISHED } from "../../compiler/plan/mode.ts";
import { NONE, type Outcome } from "../../compiler/plan/outcome.ts";
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import {
  enteredAtSlot,
  FIRST_LANE,
  LANE_SIZE,
  RESULT_BITS,
  RESULT_MASK,
  STATE_TICKS,
  stateTag,
  TIME,
} from "../../compiler/plan/slots.ts";
import { toMicroseconds } from "../../compiler/plan/time.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { setWord, ticksOf, word } from "./memory.ts";
import { type MemoryRow, resultOf } from "./model.ts";

/** A state is active, or a tree node is running. */
export function isActive(memory: MemoryRow, node: PlanNode): boolean {
  if (node.kind === "state") return (word(memory, node.lane) & ~RESULT_MASK) === stateTag(node);
  return isActive(memory, node.state) && word(memory, node.runningSlot) !== 0;
}

/** The state whose tag this is. */
export function stateOfTag({ plan }: MemoryRow, held: number): PlanState | undefined {
  return held === 0 ? undefined : (plan.nodes[(held >> RESULT_BITS) - 1] as PlanState);
}

export function stateInLane(memory: MemoryRow, lane: number): PlanState | undefined {
  return stateOfTag(memory, word(memory, lane));
}

/** In document order. */
export function activeStates(memory: MemoryRow): PlanState[] {
  const states: PlanState[] = [];
  const { lanesEnd } = memory.plan;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    const state = stateInLane(memory, lane);
    if (state) states.push(state);
  }
  return states;
}

/** Of an active state; for a parallel one, its first region. */
export function activeChild(memory: MemoryRow, state: PlanState): PlanState | undefined {
  return state.children.length === 0 ? undefined : stateInLane(memory, state.lane + LANE_SIZE);
}

/** The active states that have no active child. */
export function activeLeaves(memory: MemoryRow): PlanState[] {
  return activeStates(memory).filter((state, at, states) => states[at + 1]?.parent !== state);
}

/** How an active state has finished, or NONE. */
export function finishedAs(memory: MemoryRow, state: PlanState): Outcome {
  return (word(memory, state.lane) & RESULT_MASK) as Outcome;
}

/** The first result stands. */
export function finishState(exec: ExecutionContext, state: PlanState, outcome: Outcome, child?: PlanState): void {
  if (word(exec, state.lane) !== stateTag(state) + NONE) return;
  setWord(exec, state.lane, stateTag(state) + outcome);
  exec.mode |= HAS_FINISHED;
  if (exec.traced)
    exec.emit({ type: "finish", node: state.id, result: resultOf(outcome), ...(child && { child: child.id }) });
}

/** What `finish()` and `fail()` do, wherever they are written. */
export function finishHere(exec: ExecutionContext, outcome: Outcome): void {
  if (exec.node.kind === "state") finishState(exec, exec.node, outcome);
  else exec.ending ||= outcome;
}

export function entryTime({ numbers, base }: MemoryRow, state: PlanState): number {
  return numbers[base + enteredAtSlot(state)]!;
}

export function stateTime(memory: MemoryRow, state: PlanState): number {
  const { numbers, base } = memory;
  return isActive(memory, state) ? toMicroseconds(numbers[base + TIME]! - entryTime(memory, state)) : 0;
}

export function stateTicks(memory: MemoryRow, state: PlanState): number {
  return isActive(memory, state) ? ticksOf(memory, state.lane + STATE_TICKS) : 0;
}

export function previousState(memory: MemoryRow, state: PlanState): string {
  return isActive(memory, state) ? (memory.values[memory.valueBase + state.previousSlot] as string) : "";
}

export function setPreviousState({ values, valueBase }: MemoryRow, state: PlanState, id: string | undefined): void {
  if (state.previousSlot >= 0) values[valueBase + state.previousSlot] = id;
}

export function hasTag(memory: MemoryRow, tag: string): boolean {
  const { lanesEnd } = memory.plan;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    if (stateInLane(memory, lane)?.tags.includes(tag)) return true;
  }
  return false;
}
