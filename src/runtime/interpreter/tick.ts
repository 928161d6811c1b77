// The phases of a tick, in order.

import { ENDED, HAS_EVENTS, STILL, WATCHED } from "../../compiler/plan/mode.ts";
import { NONE, outcomeOf, RUNNING, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanState, PlanTimer } from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE, STATE_TICKS, TICK, TIME } from "../../compiler/plan/slots.ts";
import { isDue } from "../../compiler/plan/time.ts";
import { activeStates, finishedAs, finishState, stateInLane } from "./active.ts";
import { record } from "./calls.ts";
import { check } from "./check.ts";
import { hasPassed, setClock, stopClock } from "./clocks.ts";
import { deliverWaiting, settle } from "./events.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callBound, makeDelayedCalls, mayHaveCallbacks } from "./game-calls.ts";
import { lengthOf, perform, test } from "./hooks.ts";
import { takeWaiting } from "./inbox.ts";
import { clearSeenFlags, markFlags } from "./memory.ts";
import { abort, tickNode } from "./tree.ts";

function fireTimers(exec: ExecutionContext, state: PlanState): void {
  for (const timer of state.timers) if (hasPassed(exec, timer.slot)) fireTimer(exec, timer, state);
}

function fireTimer(exec: ExecutionContext, timer: PlanTimer, state: PlanState): void {
  if (timer.repeats) {
    const lastDue = exec.numbers[exec.base + timer.slot]!;
    const seconds = lengthOf(exec, timer, state) || 0;
    setClock(exec, timer.slot, seconds, isDue(exec.time, lastDue + seconds) ? exec.time : lastDue);
  } else stopClock(exec, timer.slot);
  perform(exec, timer.do, state, "do", "timers", timer.index);
}

function updateState(exec: ExecutionContext, state: PlanState): void {
  exec.words[2 * exec.base + state.lane + STATE_TICKS]!++;
  if (state.timers.length > 0) fireTimers(exec, state);
  if (mayHaveCallbacks(exec)) makeDelayedCalls(exec, state);
  if (state.update.length > 0) perform(exec, state.update, state, "update");
  if (exec.program.bound) {
    const outcome = outcomeOf(callBound(exec, state, "update", exec.dt));
    if (outcome !== NONE && outcome !== RUNNING) finishState(exec, state, outcome);
  }
  if (state.tree) {
    if (finishedAs(exec, state) !== NONE) abort(exec, state.tree);
    else {
      const outcome = tickNode(exec, state.tree);
      if (outcome !== RUNNING) finishState(exec, state, outcome);
    }
  }
  if (state.finishWhen && finishedAs(exec, state) === NONE && test(exec, state.finishWhen, state, "finishWhen")) {
    finishState(exec, state, SUCCESS);
  }
}

function update(exec: ExecutionContext): void {
  for (let lane = FIRST_LANE; lane < exec.plan.lanesEnd; lane += LANE_SIZE) {
    const state = stateInLane(exec, lane);
    if (state) updateState(exec, state);
  }
  settle(exec);
}

export function tick(exec: ExecutionContext, dt: number): void {
  const { mode, plan, numbers, base } = exec;
  if (mode & STILL) return;
  if (mode & WATCHED) record(exec.agent, { kind: "tick", dt });
  // Counted now, since what the game sends from here on waits for the next tick.
  if (mode & HAS_EVENTS) takeWaiting(exec);
  exec.dt = dt;
  exec.turns = 0;
  numbers[base + TIME]! += dt;
  exec.words[2 * base + TICK]!++;
  if (plan.hasSense) for (const state of activeStates(exec)) perform(exec, state.sense, state, "sense");
  if (mode & HAS_EVENTS) deliverWaiting(exec);
  if (!plan.checkFirst) update(exec);
  if (plan.flags.length > 0) markFlags(exec);
  check(exec);
  if (exec.mode & ENDED) return;
  if (plan.checkFirst) update(exec);
  if (plan.flags.length > 0) clearSeenFlags(exec);
}

export function frame(exec: ExecutionContext, dt: number): void {
  const { agent } = exec;
  if (agent.mode & STILL) return;
  record(agent, { kind: "frame", dt });
  exec.dt = dt;
  for (const state of activeStates(agent)) perform(exec, state.frame, state, "frame");
}
