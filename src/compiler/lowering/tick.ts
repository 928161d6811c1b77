// The phases of a tick, in order.
import { INT, type Value } from "../ir/ir.ts";
import { and, choose, op, or } from "../ir/values.ts";
import { HAS_EVENTS, HAS_FINISHED, HAS_OWNED, HAS_RAISED } from "../plan/mode.ts";
import { FAILURE, NONE, RUNNING, SUCCESS } from "../plan/outcome.ts";
import { isCompletion, type PlanState, type PlanTimer, type PlanTransition } from "../plan/plan.ts";
import { finishedAs, finishState, laneBelow, Walk, withActive } from "./active.ts";
import { check } from "./check.ts";
import { hasPassed, isDue, setClock, stopClock } from "./clocks.ts";
import { deliverWaiting, settle } from "./events.ts";
import { lengthOf, perform, test } from "./hooks.ts";
import { DT, type Lowering } from "./lowering.ts";
import { takeIfAllowed, transitionsOf } from "./step.ts";
import { abort, tickNode } from "./tree.ts";
import { clearSeenFlags, markFlags } from "./variables.ts";

const STEP = { nothingTaken: 0, taken: 1, notTried: 2 } as const;
/** How many tests of urgent transitions may be written out at the leaves. */
const MOST_URGENT = 32;

function fireTimer(code: Lowering, timer: PlanTimer, node: PlanState): void {
  const clock = code.memory.clock(timer.slot);
  if (timer.repeats) {
    const length = lengthOf(code, timer, node);
    setClock(code, clock, length, choose(isDue(code, op(clock.due, "+", length)), code.memory.time, clock.due));
  } else stopClock(code, clock);
  perform(code, timer.do, { node, hook: "do", list: "timers", item: timer.index });
}

function updateState(code: Lowering, node: PlanState): void {
  const { tree, finishWhen } = node;
  const goesOn = op(finishedAs(code, node.lane), "==", NONE);
  for (const timer of node.timers)
    code.if(hasPassed(code, code.memory.clock(timer.slot)), () => fireTimer(code, timer, node));
  code.if(and(code.hasContexts, code.hasMode(HAS_OWNED)), () => code.library("makeDelayedCalls", [], { node }));
  perform(code, node.update, { node, hook: "update" });
  code.if(code.isBound(node), () => {
    const outcome = code.library("boundUpdate", [], {
      node,
      returns: INT,
      place: code.place({ node, hook: "update" }),
    });
    code.if(or(op(outcome, "==", SUCCESS), op(outcome, "==", FAILURE)), () => finishState(code, node, outcome));
  });
  if (tree) {
    const tickTree = (): void => {
      const outcome = code.keep("outcome", tickNode(code, tree));
      code.if(op(outcome, "!=", RUNNING), () => finishState(code, node, outcome));
    };
    code.if(goesOn, tickTree, () => abort(code, tree));
  }
  if (finishWhen)
    code.if(goesOn, () =>
      code.if(test(code, finishWhen, { node, hook: "finishWhen" }), () => finishState(code, node, SUCCESS)),
    );
}

/** Siblings share the count of their lane, so their parent adds to it. */
function updateFrom(code: Lowering, state: PlanState): void {
  const { memory } = code;
  const { parent, children, parallel, lane } = state;
  code.run("update", state, {}, () => {
    if (!parent || parent.parallel) code.add(memory.stateTicks(lane), 1);
    updateState(code, state);
    const below = laneBelow(state);
    if (children.length > 0 && !parallel)
      code.if(parent ? true : op(memory.lane(below), "!=", 0), () => code.add(memory.stateTicks(below), 1));
    withActive(code, state, children, (child) => updateFrom(code, child));
  });
}

/** Runs one hook of each active state, parents first. */
export function performInEach(code: Lowering, hook: "sense" | "frame"): void {
  const states = code.plan.states.filter((state) => state[hook].length > 0);
  new Walk(code, { purpose: hook, states, order: "down" }, (node) => perform(code, node[hook], { node, hook })).from();
}

/** A checked transition is urgent if another has a lower priority. */
function isUrgent(code: Lowering, { priority }: PlanTransition): boolean {
  const lowest = (): number =>
    code.plan.states
      .flatMap((state) => transitionsOf(state, "checked"))
      .reduce((least, each) => Math.min(least, each.priority), Number.POSITIVE_INFINITY);
  return priority > code.once("lowest priority", lowest);
}

/** Those of the state and of all above it, in rank order. */
function urgentAt(code: Lowering, state: PlanState): PlanTransition[] {
  const own = transitionsOf(state, "checked").filter((each) => isUrgent(code, each) && !isCompletion(each.trigger));
  return [...own, ...(state.parent ? urgentAt(code, state.parent) : [])].sort((a, b) => b.priority - a.priority);
}

/** Whether a state's transitions may be tried on the way back up from its update, in a tick in which nothing finishes. */
function checksOnTheWayUp(code: Lowering): boolean {
  const { states, checkFirst, hasImmediate, hasReactive, hasChecked } = code.plan;
  if (!hasChecked || checkFirst || hasImmediate || hasReactive || states.some((state) => state.parallel)) return false;
  let urgent = 0;
  for (const state of states) {
    if (state.children.length === 0) urgent += urgentAt(code, state).length;
    if (urgent > MOST_URGENT) return false;
  }
  return true;
}

/** The update and the polled step in one walk, which finds each active state once. */
function updateAndStep(code: Lowering, state: PlanState): Value {
  const { memory } = code;
  const { parent, children, lane } = state;
  const below = laneBelow(state);
  return code.run("update and check", state, { returns: INT }, () => {
    if (!parent) code.add(memory.stateTicks(lane), 1);
    updateState(code, state);
    if (children.length === 0) {
      code.returnIf(code.hasMode(HAS_FINISHED | (code.mayRaise ? HAS_RAISED : 0)), STEP.notTried);
      code.call({ name: "mark flags" }, () => markFlags(code));
      for (const each of urgentAt(code, state)) takeIfAllowed(code, each, STEP.taken, state);
    } else {
      code.returnIf(parent ? false : op(memory.lane(below), "==", 0), STEP.notTried);
      code.add(memory.stateTicks(below), 1);
      const result = code.run("update and check below", state, { returns: INT }, () => {
        withActive(code, state, children, (child) => code.return(updateAndStep(code, child)));
        return STEP.nothingTaken;
      });
      code.returnIf(op(result, "!=", STEP.nothingTaken), result);
    }
    for (const each of transitionsOf(state, "checked"))
      if (!isCompletion(each.trigger) && !isUrgent(code, each)) takeIfAllowed(code, each, STEP.taken);
    return STEP.nothingTaken;
  });
}

/** What follows the updates. */
function finishTick(code: Lowering): void {
  const { checkFirst } = code.plan;
  if (!checkFirst) settle(code);
  markFlags(code);
  check(code);
  if (checkFirst) {
    updateFrom(code, code.plan.root);
    settle(code);
  }
  clearSeenFlags(code);
}

export function tick(code: Lowering): void {
  const { memory, plan } = code;
  // Counted now, since what the game sends from here on waits for the next tick.
  const hasEvents = plan.hasSense ? code.keep("has events", code.hasMode(HAS_EVENTS)) : code.hasMode(HAS_EVENTS);
  const takeWaiting = (): unknown => code.library("takeWaiting");
  if (plan.hasSense) code.if(hasEvents, takeWaiting);
  code.set(code.turns, 0);
  code.add(memory.time, DT);
  code.add(memory.ticks, 1);
  performInEach(code, "sense");
  code.if(hasEvents, () => {
    if (!plan.hasSense) takeWaiting();
    deliverWaiting(code);
  });
  if (checksOnTheWayUp(code)) {
    code.if(op(updateAndStep(code, plan.root), "==", STEP.notTried), () => {
      code.call({ name: "finish tick", isCold: true }, () => finishTick(code));
      code.return();
    });
    settle(code);
    clearSeenFlags(code);
  } else {
    if (!plan.checkFirst) updateFrom(code, plan.root);
    finishTick(code);
  }
}
