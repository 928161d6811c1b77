// The moves that no transition asks for: to a better child, and on from a finished one.
import type { PlanState } from "../../compiler/plan/plan.ts";
import { finishedAs, finishState } from "./active.ts";
import { applyMoves } from "./change.ts";
import { settle } from "./events.ts";
import { testGuard } from "./hooks.ts";
import { FAILURE, NONE, SUCCESS } from "./model.ts";
import type { Run } from "./run.ts";
import { offer, Selection } from "./select.ts";
import { completes, obstacleToExit, testCompletion } from "./step.ts";
import type { Cause, TraceDetail } from "./trace.ts";

/** The first child of `parent` that can be entered, of those whose index lies between the two. */
function entersBetween(choice: Selection, parent: PlanState, after: number, before = Infinity): boolean {
  return parent.children.some((child) => child.index > after && child.index < before && choice.enter(child, "next"));
}

/** Moves to what was chosen, unless a hold or a `canExit` stops it. */
function move(run: Run, choice: Selection, domain: PlanState, kind: Cause["kind"], from: PlanState): void {
  const { chosen } = choice;
  const obstacle = obstacleToExit(run, domain);
  if (obstacle) {
    if (run.traced) run.emit({ type: "refusal", node: chosen[0]!.state.id, ...obstacle });
    return;
  }
  applyMoves(run, [{ domain, chosen, cause: { kind, node: from.id } }]);
  settle(run);
}

function stay(run: Run, { id }: PlanState, reason: Extract<TraceDetail, { type: "stay" }>["reason"]): void {
  if (run.traced) run.emit({ type: "stay", node: id, reason });
}

export function isWaiting(run: Run, state: PlanState): boolean {
  for (const transition of state.checked) {
    if (!completes(run, transition) || !testCompletion(run, transition)) continue;
    if (run.traced) run.emit({ type: "stay", node: state.id, reason: "waiting", transition: transition.index });
    return true;
  }
  return false;
}

export function react(run: Run, current: PlanState): void {
  const parent = current.parent!;
  const choice = new Selection(run);
  let last = current;
  const decided = offer(run, parent.select, parent.children, (child) => {
    last = child;
    return child === current ? testGuard(run, child, "canEnter") : choice.enter(child, parent.select);
  });
  if (decided && last !== current) move(run, choice, parent, "react", current);
  else stay(run, current, decided ? "stillBest" : "nothingFound");
}

/** The state below which a search stays, when a child of this one has finished. */
export function searchTop(state: PlanState): PlanState {
  const { isRoot, parent } = state;
  return isRoot || parent!.parallel || parent!.next === "stay" || parent!.next === "sequence"
    ? state
    : searchTop(parent!);
}

/** The outermost of `state` and its ancestors below `top` whose `canEnter` is now false. */
function outermostBarred(run: Run, state: PlanState, top: PlanState): PlanState | undefined {
  if (state === top) return undefined;
  return outermostBarred(run, state.parent!, top) ?? (testGuard(run, state, "canEnter") ? undefined : state);
}

/** Looks for what follows a finished state, and returns the domain of what it found. */
function search(run: Run, choice: Selection, finished: PlanState): PlanState | undefined {
  const top = searchTop(finished.parent!);
  const from = outermostBarred(run, finished.parent!, top) ?? finished;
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

export function moveOn(run: Run, state: PlanState): void {
  const parent = state.parent!;
  const outcome = finishedAs(run, state);
  if (state.isRoot || parent.parallel || outcome === NONE) return;
  const { next } = parent;
  if (next === "stay") stay(run, state, "stay");
  if (next === "stay" || (next === "sequence" && outcome === FAILURE) || isWaiting(run, state)) return;
  const choice = new Selection(run);
  if (next === "sequence") {
    if (entersBetween(choice, parent, state.index)) move(run, choice, parent, next, state);
    else finishState(run, parent, SUCCESS, state);
    return;
  }
  const domain = search(run, choice, state);
  if (domain) move(run, choice, domain, next, state);
  else stay(run, state, "nothingFound");
}
