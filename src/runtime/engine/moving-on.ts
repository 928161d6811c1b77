// The moves that no transition asks for: to a better child, and on from a finished one.
import type { PlanState } from "../plan/plan.ts";
import { finishedAs, finishState } from "./active.ts";
import { applyMoves } from "./change.ts";
import { settle } from "./events.ts";
import { testGuard } from "./hooks.ts";
import { FAILURE, NONE, SUCCESS } from "./model.ts";
import type { Run } from "./run.ts";
import { offer, Selection } from "./select.ts";
import { completes, obstacleToExit, testCompletion } from "./step.ts";
import type { Cause, TraceDetail, Via } from "./trace.ts";

/** The interpreter's selection; none while generated code selects, since that keeps its own. */
type Choice = Selection | undefined;

function newChoice(run: Run): Choice {
  return run.compiled ? undefined : new Selection(run);
}

function enters({ compiled, agent }: Run, choice: Choice, state: PlanState, via: Via = "next"): boolean {
  return choice ? choice.enter(state, via) : compiled!.select(agent, agent.numbers, agent.base, state.index);
}

function entersChild({ compiled, agent }: Run, choice: Choice, parent: PlanState, excluded?: PlanState): boolean {
  if (choice) return choice.amongChildren(parent, excluded);
  return compiled!.selectAmong(agent, agent.numbers, agent.base, parent.index, excluded?.index ?? -1);
}

/** The first child of `parent` that can be entered, of those whose index lies between the two. */
function entersBetween(run: Run, choice: Choice, parent: PlanState, after: number, before = Infinity): boolean {
  for (const child of parent.children) {
    if (child.index > after && child.index < before && enters(run, choice, child)) return true;
  }
  return false;
}

/** Moves to what was chosen, unless a hold or a `canExit` stops it. */
function move(run: Run, choice: Choice, domain: PlanState, kind: Cause["kind"], from: PlanState): void {
  const { compiled, agent } = run;
  if (!choice) {
    if (compiled!.move(agent, agent.numbers, agent.base, domain.index)) settle(run);
    return;
  }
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
  const choice = newChoice(run);
  let last = current;
  const decided = offer(run, parent.select, parent.children, (child) => {
    last = child;
    return child === current ? testGuard(run, child, "canEnter") : enters(run, choice, child, parent.select);
  });
  if (decided && last !== current) move(run, choice, parent, "react", current);
  else stay(run, current, decided ? "stillBest" : "nothingFound");
}

function boundsSearch({ isRoot, parent }: PlanState): boolean {
  return isRoot || parent!.parallel || parent!.next === "stay" || parent!.next === "sequence";
}

/** The outermost of `state` and its ancestors below `top` whose `canEnter` is now false. */
function outermostBarred(run: Run, state: PlanState, top: PlanState): PlanState | undefined {
  if (state === top) return undefined;
  return outermostBarred(run, state.parent!, top) ?? (testGuard(run, state, "canEnter") ? undefined : state);
}

/** Looks for what follows a finished state, and returns the domain of what it found. */
function search(run: Run, choice: Choice, finished: PlanState): PlanState | undefined {
  let top = finished.parent!;
  while (!boundsSearch(top)) top = top.parent!;
  const from = outermostBarred(run, finished.parent!, top) ?? finished;
  const parent = from.parent!;
  const foundSibling =
    parent.next === "cycle"
      ? entersBetween(run, choice, parent, from.index) || entersBetween(run, choice, parent, -1, from.index)
      : entersChild(run, choice, parent, parent.select === "first" ? from : undefined);
  if (foundSibling) return parent;
  for (let above = parent; above !== top; above = above.parent!) {
    if (entersBetween(run, choice, above.parent!, above.index)) return above.parent;
  }
  return entersChild(run, choice, top) ? top : undefined;
}

export function moveOn(run: Run, state: PlanState): void {
  const parent = state.parent!;
  const outcome = finishedAs(run, state);
  if (state.isRoot || parent.parallel || outcome === NONE) return;
  const { next } = parent;
  if (next === "stay") stay(run, state, "stay");
  if (next === "stay" || (next === "sequence" && outcome === FAILURE) || isWaiting(run, state)) return;
  const choice = newChoice(run);
  if (next === "sequence") {
    if (entersBetween(run, choice, parent, state.index)) move(run, choice, parent, next, state);
    else finishState(run, parent, SUCCESS);
    return;
  }
  const domain = search(run, choice, state);
  if (domain) move(run, choice, domain, next, state);
  else stay(run, state, "nothingFound");
}
