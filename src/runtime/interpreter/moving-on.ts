// The moves that no transition asks for: to a better child, and on from a finished one.

import { FAILURE, NONE, SUCCESS } from "../../compiler/plan/outcome.ts";
import { type PlanState, searchTop } from "../../compiler/plan/plan.ts";
import type { Cause, TraceDetail } from "../trace.ts";
import { finishedAs, finishState } from "./active.ts";
import { applyMoves } from "./change.ts";
import { settle } from "./events.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { testGuard } from "./hooks.ts";
import { offer, Selection } from "./select.ts";
import { completes, obstacleToExit, testCompletion } from "./step.ts";

/** The first child of `parent` that can be entered, of those whose index lies between the two. */
function entersBetween(choice: Selection, parent: PlanState, after: number, before = Infinity): boolean {
  return parent.children.some((child) => child.index > after && child.index < before && choice.enter(child, "next"));
}

/** Moves to what was chosen, unless a hold or a `canExit` stops it. */
function move(
  exec: ExecutionContext,
  choice: Selection,
  domain: PlanState,
  kind: Cause["kind"],
  from: PlanState,
): void {
  const { chosen } = choice;
  const obstacle = obstacleToExit(exec, domain);
  if (obstacle) {
    if (exec.traced) exec.emit({ type: "refusal", node: chosen[0]!.state.id, ...obstacle });
    return;
  }
  applyMoves(exec, [{ domain, chosen, cause: { kind, node: from.id } }]);
  settle(exec);
}

function stay(
  exec: ExecutionContext,
  { id }: PlanState,
  reason: Extract<TraceDetail, { type: "stay" }>["reason"],
): void {
  if (exec.traced) exec.emit({ type: "stay", node: id, reason });
}

export function isWaiting(exec: ExecutionContext, state: PlanState): boolean {
  for (const transition of state.checked) {
    if (!completes(exec, transition) || !testCompletion(exec, transition)) continue;
    if (exec.traced) exec.emit({ type: "stay", node: state.id, reason: "waiting", transition: transition.index });
    return true;
  }
  return false;
}

export function react(exec: ExecutionContext, current: PlanState): void {
  const parent = current.parent!;
  const choice = new Selection(exec);
  let last = current;
  const decided = offer(exec, parent.select, parent.children, (child) => {
    last = child;
    return child === current ? testGuard(exec, child, "canEnter") : choice.enter(child, parent.select);
  });
  if (decided && last !== current) move(exec, choice, parent, "react", current);
  else stay(exec, current, decided ? "stillBest" : "nothingFound");
}

/** The outermost of `state` and its ancestors below `top` whose `canEnter` is now false. */
function outermostBarred(exec: ExecutionContext, state: PlanState, top: PlanState): PlanState | undefined {
  if (state === top) return undefined;
  return outermostBarred(exec, state.parent!, top) ?? (testGuard(exec, state, "canEnter") ? undefined : state);
}

/** Looks for what follows a finished state, and returns the domain of what it found. */
function search(exec: ExecutionContext, choice: Selection, finished: PlanState): PlanState | undefined {
  const top = searchTop(finished.parent!);
  const from = outermostBarred(exec, finished.parent!, top) ?? finished;
  const parent = from.parent!;
  const foundSibling =
    parent.next === "cycle"
      ? entersBetween(choice, parent, from.index) || entersBetween(choice, parent, -1, from.index)
      : choice.amongChildren(parent, parent.select === "first" ? from : undefined);
  if (foundSibling) return parent;
  for (let above = parent; above !== top; above = above.parent!) {
    if (entersBetween(choice, above.parent!, above.index)) return above.parent;
  }
  return choice.amongChildren(top) ? top : undefined;
}

export function moveOn(exec: ExecutionContext, state: PlanState): void {
  const parent = state.parent!;
  const outcome = finishedAs(exec, state);
  if (state.isRoot || parent.parallel || outcome === NONE) return;
  const { next } = parent;
  if (next === "stay") stay(exec, state, "stay");
  if (next === "stay" || (next === "sequence" && outcome === FAILURE) || isWaiting(exec, state)) return;
  const choice = new Selection(exec);
  if (next === "sequence") {
    if (entersBetween(choice, parent, state.index)) move(exec, choice, parent, next, state);
    else finishState(exec, parent, SUCCESS, state);
    return;
  }
  choice.avoidsRestart = "yes";
  let domain = search(exec, choice, state);
  // A state that waited for a cooldown which only its own exit starts would wait for ever.
  if (!domain && choice.stopAvoiding()) domain = search(exec, choice, state);
  if (domain) move(exec, choice, domain, next, state);
  else stay(exec, state, "nothingFound");
}
