// The check: passing results up, the polled step, reacting and moving on.

import { HAS_FINISHED } from "../../compiler/plan/mode.ts";
import { FAILURE, NONE, type Outcome, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE, RESULT_MASK } from "../../compiler/plan/slots.ts";
import { activeChild, finishedAs, finishState, stateInLane } from "./active.ts";
import { applyMoves, end } from "./change.ts";
import { settle } from "./events.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { word } from "./memory.ts";
import { isWaiting, moveOn, react } from "./moving-on.ts";
import { Selection } from "./select.ts";
import { step } from "./step.ts";

// How a state stood before the check's step.
const WAS_ACTIVE = 1;
const HAD_FINISHED = 2;

function resultOfRegions(exec: ExecutionContext, regions: readonly PlanState[]): Outcome {
  let outcome: Outcome = SUCCESS;
  for (const region of regions) {
    if (finishedAs(exec, region) === NONE) return NONE;
    if (finishedAs(exec, region) === FAILURE) outcome = FAILURE;
  }
  for (const region of regions) if (isWaiting(exec, region)) return NONE;
  return outcome;
}

/** The result that a state takes from its children, or NONE. */
function resultFromBelow(exec: ExecutionContext, state: PlanState): Outcome {
  const child = activeChild(exec, state);
  const outcome = child ? finishedAs(exec, child) : NONE;
  if (outcome === NONE) return NONE;
  if (state.parallel) return resultOfRegions(exec, state.children);
  const endsSequence = state.next === "sequence" && (outcome === FAILURE || child!.last === state.last);
  return (state.isLink || endsSequence) && !isWaiting(exec, child!) ? outcome : NONE;
}

/** Enters what can be entered below a root that is active alone. */
export function selectBelowRoot(exec: ExecutionContext): void {
  const { root } = exec.plan;
  const selection = new Selection(exec);
  if (selection.below(root)) applyMoves(exec, [{ domain: root, chosen: selection.chosen, cause: { kind: "spawn" } }]);
  else exec.mode |= HAS_FINISHED;
  settle(exec);
}

/** Children first. Also notes how each lane stands. */
function passResultsUp(exec: ExecutionContext): void {
  for (let lane = exec.plan.lanesEnd - LANE_SIZE; lane >= FIRST_LANE; lane -= LANE_SIZE) {
    const state = stateInLane(exec, lane);
    if (state && (state.parallel || state.isLink || state.next === "sequence") && finishedAs(exec, state) === NONE) {
      const outcome = resultFromBelow(exec, state);
      if (outcome !== NONE) finishState(exec, state, outcome, activeChild(exec, state));
    }
    exec.standing[lane] = !state ? 0 : finishedAs(exec, state) === NONE ? WAS_ACTIVE : HAD_FINISHED;
  }
}

function isAlone(exec: ExecutionContext): boolean {
  const { root } = exec.plan;
  return root.children.length > 0 && word(exec, root.lane + LANE_SIZE) === 0;
}

/** What comes before the step, in a check that may have to react or move on. Returns whether the agent goes on. */
function beginCheck(exec: ExecutionContext): boolean {
  const { root } = exec.plan;
  if (isAlone(exec)) selectBelowRoot(exec);
  exec.completions = undefined;
  passResultsUp(exec);
  const hasEnded = finishedAs(exec, root) !== NONE && !isWaiting(exec, root);
  if (hasEnded) end(exec, finishedAs(exec, root));
  return !hasEnded;
}

/** Spares later checks from looking for results, if there are none left. */
function endCheck(exec: ExecutionContext): void {
  const { lanesEnd } = exec.plan;
  let results = 0;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) results |= word(exec, lane) & RESULT_MASK;
  if (results === NONE && !isAlone(exec)) exec.mode &= ~HAS_FINISHED;
}

export function check(exec: ExecutionContext): void {
  const { lanesEnd, hasChecked, hasReactive } = exec.plan;
  const hadFinished = (exec.mode & HAS_FINISHED) !== 0;
  if ((hadFinished || hasReactive) && !beginCheck(exec)) return;
  if (hasChecked) step(exec, "checked");
  settle(exec);
  for (let lane = FIRST_LANE + LANE_SIZE; hasReactive && lane < lanesEnd; lane += LANE_SIZE) {
    if (exec.standing[lane] !== 0 && stateInLane(exec, lane)!.parent!.reactive) react(exec, stateInLane(exec, lane)!);
  }
  if (!hadFinished) return;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    if (exec.standing[lane] === HAD_FINISHED) moveOn(exec, stateInLane(exec, lane)!);
  }
  endCheck(exec);
}
