// The check: passing results up, the polled step, reacting and moving on.
import { BOOLEAN } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { and, choose, FALSE, not, op, or } from "../ir/values.ts";
import { HAS_FINISHED } from "../plan/mode.ts";
import { FAILURE, NONE, SUCCESS } from "../plan/outcome.ts";
import type { PlanState } from "../plan/plan.ts";
import { finishedAs, finishState, isActive, laneBelow, Walk } from "./active.ts";
import { applyChosen, end, standing } from "./change.ts";
import { settle } from "./events.ts";
import type { Lowering } from "./lowering.ts";
import { isChildWaiting, isWaiting, moveOn, movesOn, react } from "./moving-on.ts";
import { Selection } from "./select.ts";
import { step } from "./step.ts";
import { completionNote, completionsOf } from "./transitions.ts";

function lanesOf(states: readonly PlanState[]): number[] {
  return Array.from(new Set(states.map(({ lane }) => lane)));
}

function takeResultOfRegions(code: Lowering, state: PlanState): void {
  const results = state.children.map(({ lane }) => finishedAs(code, lane));
  code.returnIf(or(...results.map((result) => op(result, "==", NONE))));
  for (const region of state.children) code.returnIf(isWaiting(code, region));
  finishState(code, state, choose(or(...results.map((result) => op(result, "==", FAILURE))), FAILURE, SUCCESS));
}

function takeResultOfChild(code: Lowering, state: PlanState): void {
  const { children, isLink } = state;
  const outcome = code.keep("outcome", finishedAs(code, laneBelow(state)));
  code.returnIf(op(outcome, "==", NONE));
  const endsHere = or(isLink, op(outcome, "==", FAILURE), isActive(code, children[children.length - 1]!));
  code.if(endsHere, () => code.if(not(isChildWaiting(code, state)), () => finishState(code, state, outcome)));
}

/** Children first. Also notes how each lane stands. */
function passResultsUp(code: Lowering): void {
  const all = code.plan.states;
  const notes = all.flatMap(completionsOf).flatMap((each) => (each.when ? completionNote(code, each) : []));
  for (const note of new Set(notes)) code.set(note, 0);
  const states = all.filter(
    ({ children, parallel, isLink, next }) => children.length > 0 && (parallel || isLink || next === "sequence"),
  );
  const takeResult = (state: PlanState): void =>
    code.if(op(finishedAs(code, state.lane), "==", NONE), () =>
      code.run("take the result below", state, {}, () =>
        (state.parallel ? takeResultOfRegions : takeResultOfChild)(code, state),
      ),
    );
  new Walk(code, { purpose: "pass results up", states, order: "back" }, takeResult).from();
  for (const lane of lanesOf(all))
    code.set(standing(code, lane, "had finished"), op(finishedAs(code, lane), "!=", NONE));
}

function isAlone(code: Lowering): Value {
  const { root } = code.plan;
  return root.children.length > 0 ? op(code.memory.lane(laneBelow(root)), "==", 0) : FALSE;
}

/** Enters what can be entered below a root that is active alone. */
export function selectBelowRoot(code: Lowering): void {
  const { root } = code.plan;
  const { mode } = code.memory;
  code.call({ name: "select below the root", isCold: true }, () => {
    const tryAgain = (): void => code.set(mode, op(mode, "|", HAS_FINISHED));
    code.if(new Selection(code).below(root), () => applyChosen(code, root), tryAgain);
    settle(code);
  });
}

/** What comes before the step, in a check that may have to move on. Gives whether the agent goes on. */
function beginCheck(code: Lowering): Value {
  const { root } = code.plan;
  return code.call({ name: "begin check", returns: BOOLEAN, isCold: true }, () => {
    code.if(isAlone(code), () => selectBelowRoot(code));
    passResultsUp(code);
    const outcome = finishedAs(code, root.lane);
    code.returnIf(op(outcome, "==", NONE), true);
    code.returnIf(isWaiting(code, root), true);
    end(code, outcome);
    return false;
  });
}

/** Visits each state whose child stands as it did before the step, parents first. */
function withStanding(
  code: Lowering,
  as: Parameters<typeof standing>[2],
  states: readonly PlanState[],
  visit: (code: Lowering, parent: PlanState) => void,
): void {
  const purpose = as === "was active" ? "reconsider" : "move on";
  new Walk(code, { purpose, states, order: "down" }, (parent) =>
    code.if(standing(code, laneBelow(parent), as), () => visit(code, parent)),
  ).from();
}

/** Moves on, and spares later checks from looking for results if there are none left. */
function endCheck(code: Lowering): void {
  const { states } = code.plan;
  const { mode } = code.memory;
  code.call({ name: "end check", isCold: true }, () => {
    withStanding(code, "had finished", states.filter(movesOn), moveOn);
    const lanes = lanesOf(states);
    for (const lane of lanes) code.set(standing(code, lane, "had finished"), false);
    const isSettled = and(not(isAlone(code)), ...lanes.map((lane) => op(finishedAs(code, lane), "==", NONE)));
    code.if(isSettled, () => code.set(mode, op(mode, "&", ~HAS_FINISHED)));
  });
}

/** Returns from the tick if the agent ends. */
export function check(code: Lowering): void {
  const reactive = code.plan.states.filter((state) => state.reactive && state.children.length > 0);
  const hadFinished = code.keep("had finished", code.hasMode(HAS_FINISHED));
  code.if(hadFinished, () => code.returnIf(not(beginCheck(code))));
  for (const lane of new Set(reactive.map(laneBelow)))
    code.set(standing(code, lane, "was active"), op(code.memory.lane(lane), "!=", 0));
  step(code, "checked");
  settle(code);
  withStanding(code, "was active", reactive, react);
  code.if(hadFinished, () => endCheck(code));
}
