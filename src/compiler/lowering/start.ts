// Starting an agent, moving it at the game's request, and entering what a restore has left missing.
import { BOOLEAN } from "../graph/value-types.ts";
import { INT, type Value } from "../ir/ir.ts";
import { and, is, not, type Operand, op, or } from "../ir/values.ts";
import { HAS_LISTENERS } from "../plan/mode.ts";
import type { PlanState } from "../plan/plan.ts";
import { isActive } from "./active.ts";
import { applyChosen, enterAll, enterState, reservePlace, reservePlaces } from "./change.ts";
import { selectBelowRoot } from "./check.ts";
import { selectedClaim } from "./claims.ts";
import { settle } from "./events.ts";
import { perform } from "./hooks.ts";
import { type Lowering, REFUSED_TRANSITION } from "./lowering.ts";
import { isHeld, isLocked } from "./obstacles.ts";
import { FORCE, REFUSALS, Selection } from "./select.ts";

const NOT_FOUND = -1;

/** A selection that cannot fail: it ignores the guards on the way to the target and, only if it must, all others. */
function selectByForce(code: Lowering, select: (selection: Selection) => Value): void {
  const selection = new Selection(code, true);
  code.set(selection.force, FORCE.gentle);
  code.if(not(select(selection)), () => {
    code.set(selection.force, FORCE.total);
    select(selection);
  });
}

/** The index of the innermost state above the target that is active and not parallel, of this one and those below it. */
function domainIn(code: Lowering, state: PlanState): Value {
  const selection = new Selection(code, true);
  const { target } = selection;
  return code.run("domain in", state, { returns: INT }, () => {
    const inner = state.children.filter(({ children }) => children.length > 0);
    for (const child of inner) {
      code.if(and(op(target, ">", child.index), op(target, "<=", child.last), isActive(code, child)), () => {
        const found = code.keep("found", domainIn(code, child));
        code.returnIf(op(found, "!=", NOT_FOUND), found);
      });
    }
    return state.parallel && state.parent ? NOT_FOUND : state.index;
  });
}

function goBelow(code: Lowering, domain: PlanState, isForced: Value): Value {
  const selection = new Selection(code, true);
  const refusal = (reason: (typeof REFUSALS)[number]): number => REFUSALS.indexOf(reason) + 1;
  return code.run("go below", domain, { returns: INT, args: { force: isForced } }, (force) => {
    code.if(
      force,
      () => selectByForce(code, (forced) => forced.below(domain)),
      () => {
        code.returnIf(isHeld(code, domain), refusal("held"));
        code.returnIf(isLocked(code, domain), refusal("canExit"));
        code.set(selection.force, FORCE.none);
        code.if(not(selection.below(domain)), () => {
          selection.note("noChild", domain);
          code.return(selection.refusal);
        });
      },
    );
    applyChosen(code, domain);
    settle(code);
    return 0;
  });
}

/** Gives 0 if it moved. */
export function goTo(code: Lowering, state: Operand, isForced: Operand): Value {
  const { root, states } = code.plan;
  const selection = new Selection(code, true);
  return code.call({ name: "go to the target", returns: INT, args: { state, force: isForced } }, (target, force) => {
    code.set(selection.target, target);
    code.set(selection.refusal, 0);
    code.set(REFUSED_TRANSITION, -1);
    const domains = states.filter((each) => each === root || (each.children.length > 0 && !each.parallel));
    code.switch(
      domainIn(code, root),
      domains,
      ({ index }) => index,
      (domain) => code.return(goBelow(code, domain, force)),
    );
    return 0;
  });
}

/** For a state that no selection has tested. */
function enterUnselected(code: Lowering, state: PlanState): void {
  if (state.claim) code.set(selectedClaim(code, state).isTested, false);
  enterState(code, state);
}

export function start(code: Lowering, first: Value): void {
  const { root, initialised } = code.plan;
  for (const node of initialised) perform(code, node.init, { node, hook: "init" });
  enterUnselected(code, root);
  code.if(
    op(first, ">=", 0),
    () => goTo(code, first, true),
    () => selectBelowRoot(code),
  );
}

/** Enters whatever an edit has left missing above, beside and below the states that survived it. */
export function resume(code: Lowering): void {
  const hasEntered = code.scratch("has entered", BOOLEAN);
  const isKept = ({ index }: PlanState): Value => is("isKept", index);
  function enterChosen(state: PlanState, withState: boolean): void {
    code.set(hasEntered, true);
    if (withState) reservePlace(code, state, true);
    reservePlaces(code, { state }, true);
    if (withState) enterState(code, state);
    enterAll(code, { state });
    if (withState) reservePlace(code, state, false);
    reservePlaces(code, { state }, false);
  }
  function fillBelow(state: PlanState): void {
    // Only the root may be active alone.
    if (state.parent) selectByForce(code, (selection) => selection.below(state));
    code.if(state.parent ? true : new Selection(code).below(state), () => enterChosen(state, false));
  }
  function addRegion(region: PlanState): void {
    selectByForce(code, (selection) => selection.enterRegion(region));
    enterChosen(region, true);
  }
  function visit(state: PlanState): void {
    const { children, parallel } = state;
    code.run("resume", state, {}, () => {
      code.if(not(isActive(code, state)), () => {
        code.set(hasEntered, true);
        enterUnselected(code, state);
      });
      if (children.length === 0) return;
      const visitKept = (): void => {
        for (const child of children)
          code.if(
            isKept(child),
            () => visit(child),
            () => parallel && addRegion(child),
          );
      };
      code.if(or(...children.map(isKept)), visitKept, () => fillBelow(state));
    });
  }
  code.set(hasEntered, false);
  code.set(new Selection(code, true).target, NOT_FOUND);
  visit(code.plan.root);
  code.if(code.hasMode(HAS_LISTENERS), () => code.library("changed"));
  code.if(hasEntered, () => settle(code));
}
