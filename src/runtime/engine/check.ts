// The check: passing results up, the polled step, reacting and moving on.
import type { PlanState } from "../plan/plan.ts";
import { activeChild, activeStates, finishedAs, finishState } from "./active.ts";
import { applyMoves, end } from "./change.ts";
import { settle } from "./events.ts";
import { testGuard } from "./hooks.ts";
import { FAILURE, NONE, type Outcome, SUCCESS } from "./model.ts";
import type { Run } from "./run.ts";
import { offer, Selection } from "./select.ts";
import { completes, obstacleToExit, step, testCompletion } from "./step.ts";
import type { Cause } from "./trace.ts";

function isWaiting(run: Run, state: PlanState): boolean {
  const awaited = state.checked.find((transition) => completes(run, transition) && testCompletion(run, transition));
  if (awaited && run.traced) run.emit({ type: "stay", node: state.id, reason: "waiting", transition: awaited.index });
  return awaited !== undefined;
}

/** The result that a state takes from its children, or NONE. */
function resultFromBelow(run: Run, state: PlanState): Outcome {
  const child = activeChild(run.agent, state);
  const outcome = child ? finishedAs(run, child) : NONE;
  if (outcome === NONE) return NONE;
  if (state.parallel) {
    const outcomes = state.children.map((region) => finishedAs(run, region));
    if (outcomes.includes(NONE) || state.children.some((region) => isWaiting(run, region))) return NONE;
    return outcomes.includes(FAILURE) ? FAILURE : SUCCESS;
  }
  const endsSequence = state.next === "sequence" && (outcome === FAILURE || child === state.children.at(-1));
  return (state.isLink || endsSequence) && !isWaiting(run, child!) ? outcome : NONE;
}

/** Makes a move that no transition asked for, unless a hold or a `canExit` stops it. */
function move(run: Run, domain: PlanState, { chosen }: Selection, cause: Cause & { node: string }): void {
  const obstacle = obstacleToExit(run, domain);
  if (obstacle) {
    if (run.traced) run.emit({ type: "refusal", node: chosen[0]!.state.id, ...obstacle });
    return;
  }
  applyMoves(run, [{ domain, chosen, cause }]);
  settle(run);
}

export function react(run: Run, current: PlanState): void {
  const parent = current.parent!;
  const selection = new Selection(run);
  const decided = offer(run, parent.select, parent.children, (child) =>
    child === current ? testGuard(run, child, "canEnter") : selection.enter(child, parent.select),
  );
  if (selection.chosen.length > 0) move(run, parent, selection, { kind: "react", node: current.id });
  else if (run.traced) run.emit({ type: "stay", node: current.id, reason: decided ? "stillBest" : "nothingFound" });
}

function siblings(state: PlanState, side: "later" | "earlier"): PlanState[] {
  return state.parent!.children.filter(({ index }) => (side === "later" ? index > state.index : index < state.index));
}

function boundsSearch({ isRoot, parent }: PlanState): boolean {
  return isRoot || parent!.parallel || parent!.next === "stay" || parent!.next === "sequence";
}

/** Looks for what follows a finished state, and returns the domain of what it found. */
function search(run: Run, finished: PlanState, selection: Selection): PlanState | undefined {
  const enters = (state: PlanState): boolean => selection.enter(state, "next");
  const ancestors: PlanState[] = [];
  let top = finished.parent!;
  for (; !boundsSearch(top); top = top.parent!) ancestors.unshift(top);

  const from = ancestors.find((ancestor) => !testGuard(run, ancestor, "canEnter")) ?? finished;
  const parent = from.parent!;
  const foundSibling =
    parent.next === "cycle"
      ? [...siblings(from, "later"), ...siblings(from, "earlier")].some(enters)
      : selection.amongChildren(parent, parent.select === "first" ? from : undefined);
  if (foundSibling) return parent;
  for (let above = parent; above !== top; above = above.parent!) {
    if (siblings(above, "later").some(enters)) return above.parent;
  }
  return selection.below(top) ? top : undefined;
}

function moveOn(run: Run, state: PlanState): void {
  const parent = state.parent!;
  const { next } = parent;
  const outcome = finishedAs(run, state);
  if (outcome === NONE || (next === "sequence" && outcome === FAILURE)) return;
  if (next === "stay") {
    if (run.traced) run.emit({ type: "stay", node: state.id, reason: "stay" });
    return;
  }
  if (isWaiting(run, state)) return;
  const selection = new Selection(run);
  const cause = { kind: next, node: state.id };
  if (next === "sequence") {
    if (siblings(state, "later").some((later) => selection.enter(later, "next"))) move(run, parent, selection, cause);
    else finishState(run, parent, SUCCESS);
    return;
  }
  const domain = search(run, state, selection);
  if (domain) move(run, domain, selection, cause);
  else if (run.traced) run.emit({ type: "stay", node: state.id, reason: "nothingFound" });
}

/** Enters what can be entered below a root that is active alone. */
export function selectBelowRoot(run: Run, cause: Cause): void {
  const { root } = run.plan;
  const selection = new Selection(run);
  if (selection.below(root)) applyMoves(run, [{ domain: root, chosen: selection.chosen, cause }]);
  settle(run);
}

function needsOnlyStep(run: Run, states: readonly PlanState[]): boolean {
  for (const state of states) if (state.reactive || finishedAs(run, state) !== NONE) return false;
  return true;
}

export function check(run: Run): void {
  const { agent } = run;
  const { root } = run.plan;
  if (root.children.length > 0 && !activeChild(agent, root)) selectBelowRoot(run, { kind: "spawn" });
  const states = activeStates(agent);
  if (needsOnlyStep(run, states)) {
    step(run, "checked");
    settle(run);
    return;
  }

  run.completions = undefined;
  for (const state of [...states].reverse()) {
    const outcome = finishedAs(run, state) === NONE ? resultFromBelow(run, state) : NONE;
    if (outcome !== NONE) finishState(run, state, outcome);
  }
  if (finishedAs(run, root) !== NONE && !isWaiting(run, root)) {
    end(run, finishedAs(run, root));
    return;
  }

  const finished = states.filter(
    (state) => finishedAs(run, state) !== NONE && !state.isRoot && !state.parent!.parallel,
  );
  const remaining = new Set(states);
  run.remaining = remaining;
  step(run, "checked");
  settle(run);
  for (const state of states) if (state.parent?.reactive && remaining.has(state)) react(run, state);
  for (const state of finished) if (remaining.has(state)) moveOn(run, state);
  run.remaining = undefined;
}
