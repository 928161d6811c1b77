import type { PlanState } from "../../compiler/plan/plan.ts";
import { isActive } from "../interpreter/active.ts";
import { announce, enterState, reservePlaces } from "../interpreter/change.ts";
import { settle } from "../interpreter/events.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { Selection, selectByForce } from "../interpreter/select.ts";
import type { Via } from "../trace.ts";

/** Enters whatever an edit has left missing above, beside and below the states that survived it. */
export function complete(exec: ExecutionContext, path: ReadonlySet<PlanState>, exited: readonly PlanState[]): void {
  const entered: PlanState[] = [];
  function enter(state: PlanState, via?: Via, key?: unknown): void {
    entered.push(state);
    enterState(exec, state, { kind: "swap" }, via, "", key);
  }
  function enterAll({ chosen }: Selection): void {
    reservePlaces(exec, chosen, true);
    for (const { state, via, key } of chosen) enter(state, via, key);
    reservePlaces(exec, chosen, false);
  }
  function visit(state: PlanState): void {
    if (!isActive(exec, state)) enter(state);
    const kept = state.children.filter((child) => path.has(child));
    if (kept.length === 0 && !state.parent) {
      // Only the root may be active alone.
      const selection = new Selection(exec);
      if (selection.below(state)) enterAll(selection);
    } else if (kept.length === 0) enterAll(selectByForce(exec, [], (selection) => selection.below(state)));
    else {
      for (const child of state.parallel ? state.children : kept) {
        if (path.has(child)) visit(child);
        else enterAll(selectByForce(exec, [], (selection) => selection.enterRegion(child)));
      }
    }
  }
  visit(exec.plan.root);
  announce(exec, exited, entered);
  if (entered.length > 0) settle(exec);
}
