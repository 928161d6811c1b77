// Exits and enters states, once it has been decided which.
import { BOOLEAN, STRING } from "../graph/value-types.ts";
import { EVENT, type Scratch, type Value } from "../ir/ir.ts";
import { and, none, not, type Operand, op } from "../ir/values.ts";
import { HAS_LISTENERS, HAS_OWNED } from "../plan/mode.ts";
import { NONE, outcomeOf, SUCCESS } from "../plan/outcome.ts";
import { childTowards, isBelow, type PlanDelay, type PlanState } from "../plan/plan.ts";
import { stateTag } from "../plan/slots.ts";
import { finishedAs, finishState, Walk, withActive } from "./active.ts";
import { giveClaimBack, keyOf, reserve, selectedClaim, takeClaim } from "./claims.ts";
import { stopClock } from "./clocks.ts";
import { callBound, perform, startClock } from "./hooks.ts";
import type { Lowering } from "./lowering.ts";
import { laneNumber } from "./memory.ts";
import { eachEntered, keyOfEntry, type Route, withEntered } from "./routes.ts";
import { isWide } from "./select.ts";
import { abort } from "./tree.ts";

/** Everything below the route's state exits, and the route is entered. `source` is known to be active. */
export interface Move extends Route {
  source?: PlanState;
}

/** Whether the state in a lane was active, or had finished, before this check's step, and has not been left since. */
export function standing(code: Lowering, lane: number, as: "was active" | "had finished"): Scratch {
  return code.scratch(`state ${laneNumber(lane)} ${as}`, BOOLEAN);
}

/** The first leaf that the moves under way exit, or enter; "" at any other time. */
function moving(code: Lowering, way: "from" | "to"): Scratch {
  return code.scratch(`moving ${way}`, STRING);
}

function namesLeaves(code: Lowering): boolean {
  const { plan, options } = code;
  return code.once(
    "names leaves",
    () => plan.readsChange || !!options.bound || plan.states.some((state) => state.keepsPrevious),
  );
}

export function disarm(code: Lowering, delay: PlanDelay): void {
  code.set(code.memory.armedBy(delay), none(EVENT));
  stopClock(code, code.memory.clock(delay.clock.slot));
}

/** Makes a state active, with nothing left in its fields from the states that share them. */
function occupy(code: Lowering, state: PlanState): void {
  const { memory } = code;
  const { lane, parent } = state;
  code.set(memory.lane(lane), stateTag(state));
  code.set(memory.stateTicks(lane), 0);
  code.set(memory.enteredAt(state), memory.time);
  if (code.options.overlaid) for (const node of state.treeNodes) code.set(memory.running(node), 0);
  for (const transition of state.transitions) if (transition.for) stopClock(code, memory.clock(transition.for.slot));
  for (const delay of state.delays) disarm(code, delay);
  if (state.previousSlot >= 0) code.set(memory.previous(state), moving(code, "from"));
  if (parent && parent.historySlot >= 0) code.set(memory.history(parent), stateTag(state));
}

/** Runs the state's `enter` or `exit`, and then that of bound code. */
function runHooks(code: Lowering, node: PlanState, hook: "enter" | "exit"): void {
  const other = moving(code, hook === "enter" ? "from" : "to");
  const given =
    code.plan.readsChange && node[hook].length > 0 && code.given(hook === "enter" ? "fromState" : "toState");
  if (given) code.set(given, other);
  perform(code, node[hook], { node, hook });
  if (given) code.set(given, "");
  code.if(code.isBound(node), () => callBound(code, node, hook, other));
}

export function enterState(code: Lowering, state: PlanState): void {
  code.run("enter", state, {}, () => {
    occupy(code, state);
    if (state.claim) {
      const { key, isTested } = selectedClaim(code, state);
      code.if(not(isTested), () => code.set(key, keyOf(code, state)));
      takeClaim(code, state, key);
    }
    runHooks(code, state, "enter");
    if (state.cooldown && state.cooldownFrom === "enter") startClock(code, state.cooldown, state);
    for (const clock of state.entryClocks) startClock(code, clock, state);
    if (state.final && state.parent) finishState(code, state.parent, outcomeOf(state.final));
  });
}

export function exitState(code: Lowering, state: PlanState): void {
  const { memory } = code;
  const { lane, tree, cooldown, cooldownFrom } = state;
  code.run("exit", state, {}, () => {
    const outcome = code.keep("outcome", finishedAs(code, lane));
    if (tree) abort(code, tree);
    runHooks(code, state, "exit");
    code.if(and(code.hasContexts, code.hasMode(HAS_OWNED)), () => code.library("cleanUp", [], { node: state }));
    if (state.claim) giveClaimBack(code, state);
    const cools = cooldownFrom === "exit" || and(cooldownFrom === "success", op(outcome, "==", SUCCESS));
    if (cooldown) code.if(cools, () => startClock(code, cooldown, state));
    if (state.historySlot >= 0) code.if(op(outcome, "!=", NONE), () => code.set(memory.history(state), 0));
    // The states that share these fields expect them to be empty.
    for (const delay of state.delays) disarm(code, delay);
    if (state.previousSlot >= 0) code.set(memory.previous(state), none(STRING));
    code.set(memory.lane(lane), 0);
    for (const as of ["had finished", "was active"] as const) code.set(standing(code, lane, as), false);
  });
}

function exits(code: Lowering): Walk {
  const options = { purpose: "leave", states: code.plan.states, order: "back" } as const;
  return code.once("exits", () => new Walk(code, options, (state) => exitState(code, state)));
}

/** Innermost first. The way down to the source needs no tests. */
export function exitAll(code: Lowering, { state, source }: Move): void {
  const known = source && isBelow(state, source) && childTowards(state, { targets: [source] });
  if (!known || isWide(state)) {
    exits(code).below(state);
    return;
  }
  for (const child of state.parallel ? [...state.children].reverse() : [known]) {
    if (child !== known) exits(code).from(child);
    else {
      exitAll(code, { state: child, source });
      exitState(code, child);
    }
  }
}

export function enterAll(code: Lowering, route: Route): void {
  eachEntered(code, "enter", route, (state) => enterState(code, state));
}

/** Game code that runs between the test of a claim and the entry may tick or spawn another member, who must find no place. */
export function reservePlace(code: Lowering, state: PlanState, isReserved: boolean): void {
  if (!state.claim) return;
  const { key, isTested } = selectedClaim(code, state);
  code.if(isTested, () => reserve(code, state, key, isReserved));
  if (isReserved) return;
  code.set(isTested, false);
  code.set(key, none(key.type));
}

export function reservePlaces(code: Lowering, route: Route, isReserved: boolean): void {
  if (code.plan.claims.length === 0) return;
  eachEntered(code, isReserved ? "reserve" : "unreserve", route, (state) => reservePlace(code, state, isReserved));
}

function firstActiveLeaf(code: Lowering, state: PlanState): Value {
  return code.run("first leaf below", state, { returns: STRING }, () => {
    const children = state.parallel ? state.children.slice(0, 1) : state.children;
    withActive(code, state, children, (child) =>
      code.return(child.children.length > 0 ? firstActiveLeaf(code, child) : child.id),
    );
    return "";
  });
}

function firstEnteredLeaf(code: Lowering, route: Route): Value {
  return code.run("first leaf entered below", route.state, { key: keyOfEntry(code, route), returns: STRING }, () => {
    withEntered(code, route, (child) =>
      code.return(child.state.children.length > 0 ? firstEnteredLeaf(code, child) : child.state.id),
    );
    return "";
  });
}

/** What comes before any state exits. Of moves that are made together, the first in document order names the leaves. */
export function beginMove(code: Lowering, move: Move, isHeard: Operand): void {
  code.if(isHeard, () => code.library("changing", [move.state.index]));
  code.if(and(namesLeaves(code), op(moving(code, "to"), "==", "")), () => {
    code.set(moving(code, "from"), firstActiveLeaf(code, move.state));
    code.set(moving(code, "to"), firstEnteredLeaf(code, move));
  });
  reservePlaces(code, move, true);
}

/** What comes after all the moves that were made together. */
export function endMoves(code: Lowering, isHeard: Operand): void {
  if (namesLeaves(code)) for (const way of ["from", "to"] as const) code.set(moving(code, way), "");
  code.if(isHeard, () => code.library("changed"));
}

/** Carries out one move: the exits, what comes `between`, then the entries. */
export function applyMove(code: Lowering, move: Move, between?: () => void): void {
  const isHeard = code.keep("is heard", code.hasMode(HAS_LISTENERS));
  beginMove(code, move, isHeard);
  exitAll(code, move);
  between?.();
  enterAll(code, move);
  reservePlaces(code, move, false);
  endMoves(code, isHeard);
}

/** Moves to what the latest selection chose below the domain. */
export function applyChosen(code: Lowering, domain: PlanState): void {
  code.run("move below", domain, {}, () => applyMove(code, { state: domain }));
}

/** Exits every state, the root last. `ending` is the agent's mode from then on. */
export function end(code: Lowering, ending: Operand): void {
  const { mode } = code.memory;
  code.call({ name: "end", args: { ending }, isCold: true }, (bits) => {
    code.if(code.hasMode(HAS_LISTENERS), () => code.library("changing", [-1]));
    exits(code).from();
    code.set(mode, op(mode, "|", bits));
    code.library("ended");
  });
}
