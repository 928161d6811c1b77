// The check: passing results up, the polled step, reacting and moving on.
import type { PlanState } from "../plan/plan.ts";
import { FIRST_LANE, LANE_SIZE } from "../plan/slots.ts";
import { activeChild, finishedAs, finishState, occupant } from "./active.ts";
import { applyMoves, end } from "./change.ts";
import { settle } from "./events.ts";
import { FAILURE, HAS_FINISHED, NONE, type Outcome, SUCCESS } from "./model.ts";
import { isWaiting, moveOn, react } from "./moving-on.ts";
import type { Run } from "./run.ts";
import { Selection } from "./select.ts";
import { step } from "./step.ts";

// How a state stood before the check's step.
export const WAS_ACTIVE = 1;
const HAD_FINISHED = 2;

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
  const child = activeChild(run.agent, state);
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
  settle(run);
}

/** Children first. Also notes how each lane stands. */
function passResultsUp(run: Run): void {
  for (let lane = run.plan.lanesEnd - LANE_SIZE; lane >= FIRST_LANE; lane -= LANE_SIZE) {
    const state = occupant(run.agent, lane);
    const outcome = state && finishedAs(run, state) === NONE ? resultFromBelow(run, state) : NONE;
    if (outcome !== NONE) finishState(run, state!, outcome);
    run.standing[lane] = !state ? 0 : finishedAs(run, state) === NONE ? WAS_ACTIVE : HAD_FINISHED;
  }
}

export function check(run: Run): void {
  const { agent, standing } = run;
  const { root, lanesEnd, hasReactive } = run.plan;
  if (root.children.length > 0 && !activeChild(agent, root)) selectBelowRoot(run);
  const goesFurther = hasReactive || (agent.mode & HAS_FINISHED) !== 0;
  if (goesFurther) {
    run.completions = undefined;
    passResultsUp(run);
    if (finishedAs(run, root) !== NONE && !isWaiting(run, root)) {
      end(run, finishedAs(run, root));
      return;
    }
  }
  step(run, "checked");
  settle(run);
  if (!goesFurther) return;

  for (let lane = FIRST_LANE + LANE_SIZE; hasReactive && lane < lanesEnd; lane += LANE_SIZE) {
    if (standing[lane] !== 0 && occupant(agent, lane)!.parent!.reactive) react(run, occupant(agent, lane)!);
  }
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    if (standing[lane] === HAD_FINISHED) moveOn(run, occupant(agent, lane)!);
  }
  agent.mode &= ~HAS_FINISHED;
  for (let lane = FIRST_LANE; lane < lanesEnd; lane += LANE_SIZE) {
    const state = occupant(agent, lane);
    if (state && finishedAs(run, state) !== NONE) agent.mode |= HAS_FINISHED;
  }
}
