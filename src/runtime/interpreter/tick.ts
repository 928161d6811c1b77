// The phases of a tick, in order.

import type { PlanState, PlanTimer } from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE, STATE_TICKS, TICK, TIME } from "../../compiler/plan/slots.ts";
import { activeStates, finishedAs, finishState, occupant } from "./active.ts";
import { record } from "./calls.ts";
import { check } from "./check.ts";
import { hasPassed, isDue, setClock, stopClock } from "./clocks.ts";
import { deliverWaiting, settle } from "./events.ts";
import { callBound, callGame, lengthOf, perform, test } from "./hooks.ts";
import { takeWaiting } from "./inbox.ts";
import { clearSeenFlags, markFlags } from "./memory.ts";
import { ENDED, HAS_EVENTS, HAS_OWNED, STILL, WATCHED } from "./mode.ts";
import { NONE, outcomeOf, RUNNING, SUCCESS } from "./model.ts";
import type { Run } from "./run.ts";
import { abort, tickNode } from "./tree.ts";

function fireTimers(run: Run, state: PlanState): void {
  for (const timer of state.timers) if (hasPassed(run, timer.slot)) fireTimer(run, timer, state);
}

function fireTimer(run: Run, timer: PlanTimer, state: PlanState): void {
  if (timer.repeats) {
    const lastDue = run.numbers[run.base + timer.slot]!;
    const seconds = lengthOf(run, timer, state) || 0;
    setClock(run, timer.slot, seconds, isDue(run.time, lastDue + seconds) ? run.time : lastDue);
  } else stopClock(run, timer.slot);
  perform(run, timer.do, state, "do", "timers", timer.index);
}

export function makeDelayedCalls(run: Run, state: PlanState): void {
  const due = run.agent.extras!.owned!.get(state)?.delayed.takeDue(run.time);
  // An earlier call may have cancelled a later one.
  if (due) for (const { call } of due) if (call) callGame(run, call, state, "after");
}

function updateState(run: Run, state: PlanState): void {
  run.words[2 * run.base + state.lane + STATE_TICKS]!++;
  if (state.timers.length > 0) fireTimers(run, state);
  if (run.mode & HAS_OWNED) makeDelayedCalls(run, state);
  if (state.update.length > 0) perform(run, state.update, state, "update");
  if (run.program.bound) {
    const outcome = outcomeOf(callBound(run, state, "update", run.dt));
    if (outcome !== NONE && outcome !== RUNNING) finishState(run, state, outcome);
  }
  if (state.tree) {
    if (finishedAs(run, state) !== NONE) abort(run, state.tree);
    else {
      const outcome = tickNode(run, state.tree);
      if (outcome !== RUNNING) finishState(run, state, outcome);
    }
  }
  if (state.finishWhen && finishedAs(run, state) === NONE && test(run, state.finishWhen, state, "finishWhen")) {
    finishState(run, state, SUCCESS);
  }
}

function update(run: Run): void {
  for (let lane = FIRST_LANE; lane < run.plan.lanesEnd; lane += LANE_SIZE) {
    const state = occupant(run, lane);
    if (state) updateState(run, state);
  }
  settle(run);
}

export function tick(run: Run, dt: number): void {
  const { mode, plan, numbers, base } = run;
  if (mode & STILL) return;
  if (mode & WATCHED) record(run.agent, { kind: "tick", dt });
  // Counted now, since what the game sends from here on waits for the next tick.
  const waiting = mode & HAS_EVENTS ? takeWaiting(run) : 0;
  run.dt = dt;
  numbers[base + TIME]! += dt;
  run.words[2 * base + TICK]!++;
  if (plan.hasSense) for (const state of activeStates(run)) perform(run, state.sense, state, "sense");
  if (waiting !== 0) deliverWaiting(run, waiting);
  if (!plan.checkFirst) update(run);
  if (plan.flags.length > 0) markFlags(run);
  check(run);
  if (run.mode & ENDED) return;
  if (plan.checkFirst) update(run);
  if (plan.flags.length > 0) clearSeenFlags(run);
}

export function frame(run: Run, dt: number): void {
  const { agent } = run;
  if (agent.mode & STILL) return;
  record(agent, { kind: "frame", dt });
  run.dt = dt;
  for (const state of activeStates(agent)) perform(run, state.frame, state, "frame");
}
