// The check: passing results up, the polled step, reacting and moving on.

import type { PlanState } from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE, RESULT_MASK } from "../../compiler/plan/slots.ts";
import { activeChild, finishedAs, finishState, occupant } from "./active.ts";
import { applyMoves, end } from "./change.ts";
import { settle } from "./events.ts";
import { word } from "./memory.ts";
import { HAS_FINISHED } from "./mode.ts";
import { FAILURE, NONE, type Outcome, SUCCESS } from "./model.ts";
import { isWaiting, moveOn, react } from "./moving-on.ts";
import type { Run } from "./run.ts";
import { Selection } from "./select.ts";
import { step } from "./step.ts";

// How a state stood before the check's step.
export const WAS_ACTIVE = 1;
export const HAD_FINISHED = 2;

function resultOfRegions(run: Run, regions: readonly PlanState[]): Outcome {
  let outcome: Outcome = SUCCESS;
  for (const region of regions) {
    if (finishedAs(run, region) === NONE) return NONE;
    if (finishedAs(run, region) === FAILURE) outcome = FAILURE;
  }
  for (const region of regions) if (isWaiting(run, region)) return NONE;
  return outcome;
}

/** The result that a state takes from its children, or NONE. */
function resultFromBelow(run: Run, state: PlanState): Outcome {
  const child = activeChild(run, state);
  const outcome = child ? finishedAs(run, child) : NONE;
  if (outcome === NONE) return NONE;
  if (state.parallel) return resultOfRegions(run, state.children);
  const endsSequence = state.next === "sequence" && (outcome === FAILURE || child!.last === state.last);
  return (state.isLink || endsSequence) && !isWaiting(run, child!) ? outcome : NONE;
}

/** Enters what can be entered below a root that is active alone. */
export function selectBelowRoot(run: Run): void {
  const { root } = run.plan;
  const selection = new Selection(run);
  if (selection.below(root)) applyMoves(run, [{ domain: root, chosen: selection.chosen, cause: { kind: "spawn" } }]);
  else run.mode |= HAS_FINISHED;
  settle(run);
}

/** Children first. Also notes how each lane stands. */
function passResultsUp(run: Run): void {
  for (let lane = run.plan.lanesEnd - LANE_SIZE; lane >= FIRST_LANE; lane -= LANE_SIZE) {
    const state = occupant(run, lane);
    if (state && (state.parallel || state.isLink || state.next === "sequence") && finishedAs(run, state) === NONE) {
      const outcome = resultFromBelow(run, state);
      if (outcome !== NONE) finishState(run, state, outcome, activeChild(run, state));
    }
    run.standing[lane] = !state ? 0 : finishedAs(run, state) === NONE ? WAS_ACTIVE : HAD_FINISHED;
  }
}

function isAlone(run: Run): boolean {
  const { root } = run.plan;
  return root.children.length > 0 && word(run, root.lane + LANE_SIZE) === 0;
}

/** What comes before the step, in a check that may have to react or move on. Returns whether the agent goes on. */
export function beginCheck(run: Run): boolean {
  const { root } = run.plan;
  if (isAlone(run)) selectBelowRoot(run);
  run.completions = undefined;
  passResultsUp(run);
  const hasEnded = finishedAs(run, root) !== NONE && !isWaiting(run, root);
  if (hasEnded) end(run, finishedAs(run, root));
  return !hasEnded;
}

/** Spares later checks from looking for results, if there are none left. */
export function endCheck(run: Run): void {
  const { lanesEnd } = run.plan;
  let results = 0;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) results |= word(run, lane) & RESULT_MASK;
  if (results === NONE && !isAlone(run)) run.mode &= ~HAS_FINISHED;
}

export function check(run: Run): void {
  const { lanesEnd, hasChecked, hasReactive } = run.plan;
  const hadFinished = (run.mode & HAS_FINISHED) !== 0;
  if ((hadFinished || hasReactive) && !beginCheck(run)) return;
  if (hasChecked) step(run, "checked");
  settle(run);
  for (let lane = FIRST_LANE + LANE_SIZE; hasReactive && lane < lanesEnd; lane += LANE_SIZE) {
    if (run.standing[lane] !== 0 && occupant(run, lane)!.parent!.reactive) react(run, occupant(run, lane)!);
  }
  if (!hadFinished) return;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    if (run.standing[lane] === HAD_FINISHED) moveOn(run, occupant(run, lane)!);
  }
  endCheck(run);
}
