// Which states are active, and how each stands.
import type { PlanNode, PlanState } from "../plan/plan.ts";
import { ENTERED_AT, FIRST_LANE, LANE_SIZE, RESULT, STATE_TICKS, TIME } from "../plan/slots.ts";
import { type Body, HAS_FINISHED, NONE, type Outcome, resultOf } from "./model.ts";
import type { Run } from "./run.ts";

type Slots = Pick<Body, "numbers" | "base">;

/** A state is active, or a tree node is running. */
export function isActive(slots: Slots, node: PlanNode): boolean {
  const { numbers, base } = slots;
  if (node.kind === "state") return numbers[base + node.lane] === node.index + 1;
  return isActive(slots, node.state) && numbers[base + node.runningSlot] !== 0;
}

export function occupant(agent: Body, lane: number): PlanState | undefined {
  const held = agent.numbers[agent.base + lane]!;
  return held === 0 ? undefined : (agent.home.program.plan.nodes[held - 1] as PlanState);
}

/** In document order. */
export function activeStates(agent: Body): PlanState[] {
  const states: PlanState[] = [];
  const { lanesEnd } = agent.home.program.plan;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    const state = occupant(agent, lane);
    if (state) states.push(state);
  }
  return states;
}

/** Of an active state; for a parallel one, its first region. */
export function activeChild(agent: Body, state: PlanState): PlanState | undefined {
  return state.children.length === 0 ? undefined : occupant(agent, state.lane + LANE_SIZE);
}

/** The active states that have no active child. */
export function activeLeaves(agent: Body): PlanState[] {
  return activeStates(agent).filter((state, at, states) => states[at + 1]?.parent !== state);
}

/** How an active state has finished, or NONE. */
export function finishedAs({ numbers, base }: Slots, state: PlanState): Outcome {
  return numbers[base + state.lane + RESULT] as Outcome;
}

/** The first result stands. */
export function finishState(run: Run, state: PlanState, outcome: Outcome): void {
  if (!isActive(run, state) || finishedAs(run, state) !== NONE) return;
  run.numbers[run.base + state.lane + RESULT] = outcome;
  run.agent.mode |= HAS_FINISHED;
  if (run.traced) run.emit({ type: "finish", node: state.id, result: resultOf(outcome) });
}

/** What `finish()` and `fail()` do, wherever they are written. */
export function finishHere(run: Run, outcome: Outcome): void {
  if (run.node.kind === "state") finishState(run, run.node, outcome);
  else run.ending ||= outcome;
}

export function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

export function stateTime(slots: Slots, state: PlanState): number {
  const { numbers, base } = slots;
  return isActive(slots, state) ? toMicroseconds(numbers[base + TIME]! - numbers[base + state.lane + ENTERED_AT]!) : 0;
}

export function stateTicks(slots: Slots, state: PlanState): number {
  return isActive(slots, state) ? slots.numbers[slots.base + state.lane + STATE_TICKS]! : 0;
}
