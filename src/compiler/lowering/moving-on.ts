// The moves that no transition asks for: to a better child, and on from a finished one.
import { BOOLEAN } from "../graph/value-types.ts";
import { INT, type Value } from "../ir/ir.ts";
import { and, not, type Operand, op } from "../ir/values.ts";
import { FAILURE, NONE, SUCCESS } from "../plan/outcome.ts";
import { type PlanState, searchTop } from "../plan/plan.ts";
import { finishedAs, finishState, isActive, laneBelow, positionIn, positionOf, withActive } from "./active.ts";
import { applyChosen } from "./change.ts";
import { settle } from "./events.ts";
import { testGuard } from "./hooks.ts";
import type { Lowering } from "./lowering.ts";
import { isHeld, isLocked } from "./obstacles.ts";
import { offer } from "./scores.ts";
import { RESTARTS, Selection } from "./select.ts";
import { completes, completionsOf, testCompletion } from "./transitions.ts";

const NOTHING_FOUND = -1;

/** Moves to what was chosen, unless a hold or a `canExit` stops it. */
function move(code: Lowering, domain: PlanState): void {
  code.run("move if free below", domain, {}, () => {
    code.returnIf(isHeld(code, domain));
    code.returnIf(isLocked(code, domain));
    applyChosen(code, domain);
    settle(code);
  });
}

/** Whether a finished state has a completion transition that is yet to be taken. */
export function isWaiting(code: Lowering, state: PlanState): Value {
  return code.run("is waiting", state, { returns: BOOLEAN }, () => {
    for (const transition of completionsOf(state))
      code.if(completes(code, transition), () => code.returnIf(testCompletion(code, transition), true));
    return false;
  });
}

export function isChildWaiting(code: Lowering, parent: PlanState): Value {
  return code.run("is waiting below", parent, { returns: BOOLEAN }, () => {
    const children = parent.children.filter((child) => completionsOf(child).length > 0);
    withActive(code, parent, children, (child) => code.return(isWaiting(code, child)));
    return false;
  });
}

export function react(code: Lowering, parent: PlanState): void {
  const moveIf = (isChosen: Value): void =>
    code.if(isChosen, () => {
      move(code, parent);
      code.return();
    });
  code.run("react", parent, {}, () =>
    offer(
      code,
      parent,
      () => true,
      (child) =>
        code.if(
          isActive(code, child),
          () => code.returnIf(testGuard(code, child, "canEnter")),
          () => moveIf(new Selection(code).enter(child)),
        ),
    ),
  );
}

/** Whether a child can be entered, of those from one position up to another. */
function entersBetween(code: Lowering, parent: PlanState, from: Operand, to: Operand = parent.children.length): Value {
  return code.run("select the next child of", parent, { returns: BOOLEAN, args: { from, to } }, (first, end) => {
    const at = code.mutable("at", INT, first);
    code.while(op(at, "<", end), () => {
      code.returnIf(new Selection(code).enterAt(parent, at), true);
      code.add(at, 1);
    });
    return false;
  });
}

/** Looks after the state, then after each of its ancestors, and at last at all the children of the top. */
function searchAbove(code: Lowering, state: PlanState): Value {
  return code.run("search above", state, { returns: INT }, () => {
    if (state === searchTop(state)) code.returnIf(new Selection(code).amongChildren(state), state.index);
    else {
      const parent = state.parent!;
      code.returnIf(entersBetween(code, parent, positionOf(code, state) + 1), parent.index);
      code.return(searchAbove(code, parent));
    }
    return NOTHING_FOUND;
  });
}

/** Looks for what follows the child at a position. Gives the index of the domain of what it found. */
function searchFrom(code: Lowering, parent: PlanState, position: Operand): Value {
  return code.run("search in", parent, { returns: INT, args: { position } }, (from) => {
    if (parent.next === "cycle") {
      code.returnIf(entersBetween(code, parent, op(from, "+", 1)), parent.index);
      code.returnIf(entersBetween(code, parent, 0, from), parent.index);
    } else
      code.returnIf(
        new Selection(code).amongChildren(parent, parent.select === "first" ? from : undefined),
        parent.index,
      );
    return searchAbove(code, parent);
  });
}

/** From the top of the search down to the state. */
function domainsOf(state: PlanState): PlanState[] {
  return state === searchTop(state) ? [state] : [...domainsOf(state.parent!), state];
}

/** It starts from the outermost ancestor whose `canEnter` is now false, or else from the finished child. */
function search(code: Lowering, parent: PlanState): Value {
  return code.run("search after the child of", parent, { returns: INT }, () => {
    for (const above of domainsOf(parent).slice(1)) {
      code.if(not(testGuard(code, above, "canEnter")), () =>
        code.return(searchFrom(code, above.parent!, positionOf(code, above))),
      );
    }
    return searchFrom(code, parent, positionIn(code, parent, code.memory.lane(laneBelow(parent))));
  });
}

export function movesOn({ children, parallel, isLink, next }: PlanState): boolean {
  return children.length > 0 && !parallel && !isLink && next !== "stay";
}

/** From the child of this state that has finished. */
export function moveOn(code: Lowering, parent: PlanState): void {
  const lane = laneBelow(parent);
  code.run("move on in", parent, {}, () => {
    const outcome = finishedAs(code, lane);
    code.returnIf(op(outcome, "==", NONE));
    code.returnIf(and(parent.next === "sequence", op(outcome, "==", FAILURE)));
    code.returnIf(isChildWaiting(code, parent));
    if (parent.next === "sequence") {
      const found = entersBetween(code, parent, op(positionIn(code, parent, code.memory.lane(lane)), "+", 1));
      code.if(
        found,
        () => move(code, parent),
        () => finishState(code, parent, SUCCESS),
      );
      return;
    }
    const { restarts } = new Selection(code);
    const mayAvoid = code.once("cools on exit", () =>
      code.plan.states.some((each) => each.cooldown && each.cooldownFrom !== "enter"),
    );
    code.set(restarts, RESTARTS.avoided);
    const domain = code.mutable("domain", INT, search(code, parent));
    // A state that waited for a cooldown which only its own exit starts would wait for ever.
    const isStuck = code.keep(
      "is stuck",
      and(mayAvoid, op(domain, "==", NOTHING_FOUND), op(restarts, "==", RESTARTS.didAvoid)),
    );
    code.set(restarts, RESTARTS.allowed);
    code.if(isStuck, () => code.set(domain, search(code, parent)));
    code.switch(
      domain,
      domainsOf(parent),
      ({ index }) => index,
      (each) => move(code, each),
    );
  });
}
