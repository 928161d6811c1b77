// Most of what a transition enters is known as the graph is built. Only the rest is chosen, and noted, as the agent runs.
import { BOOLEAN } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { not, TRUE } from "../ir/values.ts";
import { childTowards, type PlanState } from "../plan/plan.ts";
import { positionOf } from "./active.ts";
import type { Lowering } from "./lowering.ts";
import {
  chosenBelow,
  type History,
  historyAt,
  isWide,
  keyOfWay,
  NO_WAY,
  Selection,
  type Way,
  wayInto,
} from "./select.ts";

/** What is entered below a state. Without a way, it is whatever the latest selection chose. */
export interface Route {
  state: PlanState;
  way?: Way;
  history?: History;
}

function keyOfRoute({ way, history }: Route): string {
  return way ? `${keyOfWay(way)} ${history}` : "chosen";
}

/** Whether no selection can fail at the state or below it. */
function isSure(code: Lowering, state: PlanState): boolean {
  const { cooldown, canEnter, claim, children, parallel, select } = state;
  return code.once(`is sure ${state.index}`, () => {
    const mayFail = cooldown || canEnter || claim || code.mayBeBound(state) || (!parallel && select !== "first");
    return !mayFail && children.every((child) => isSure(code, child));
  });
}

function routeInto(state: PlanState, whole: Way): Route {
  const way = wayInto(state, whole);
  return { state, way, history: historyAt(state, way) };
}

/** The children that are entered if the selection succeeds, where nothing but the graph decides which. */
function certainChildren(code: Lowering, { state, way, history }: Route): Route[] | undefined {
  const { children, parallel, select } = state;
  if (children.length === 0) return [];
  if (!way || isWide(state)) return undefined;
  const onTheWay = childTowards(state, way);
  const initial = { targets: state.initial };
  if (history && !onTheWay) return undefined;
  if (parallel) {
    const regions = children.map((region) => {
      if (wayInto(region, way) !== NO_WAY) return routeInto(region, way);
      const isCertain = wayInto(region, initial) === NO_WAY || (region.history !== "deep" && isSure(code, region));
      return isCertain ? routeInto(region, initial) : undefined;
    });
    return regions.includes(undefined) ? undefined : (regions as Route[]);
  }
  if (onTheWay) return [routeInto(onTheWay, way)];
  const first = childTowards(state, initial) ?? (select === "first" ? children[0] : undefined);
  return first && isSure(code, first) ? [routeInto(first, initial)] : undefined;
}

/** Whether the route can be taken. */
export function selectRoute(code: Lowering, route: Route): Value {
  const { state, way, history } = route;
  const selection = new Selection(code);
  const certain = certainChildren(code, route);
  if (!certain) return selection.below(state, way, history);
  if (certain.length === 0) return TRUE;
  return code.run("select the way below", state, { key: keyOfRoute(route), returns: BOOLEAN }, () => {
    for (const child of certain) {
      code.returnIf(not(selection.admits(child.state)), false);
      code.returnIf(not(selectRoute(code, child)), false);
    }
    return true;
  });
}

/** Routes that enter whatever was chosen share their procedures. */
export function keyOfEntry(code: Lowering, route: Route): string {
  return certainChildren(code, route) ? keyOfRoute(route) : "";
}

/** Visits the children that a selected route enters. */
export function withEntered(code: Lowering, route: Route, visit: (child: Route) => unknown): void {
  const { state } = route;
  const { children, parallel } = state;
  const certain = certainChildren(code, route);
  if (certain || parallel || children.length === 1)
    (certain ?? children.map((each) => ({ state: each }))).forEach(visit);
  else
    code.switch(
      chosenBelow(code, state),
      children,
      (child) => positionOf(code, child),
      (child) => visit({ state: child }),
    );
}

/** Visits all that it enters, in document order. */
export function eachEntered(code: Lowering, purpose: string, route: Route, visit: (state: PlanState) => void): void {
  const { state } = route;
  if (state.children.length === 0) return;
  code.run(`${purpose} below`, state, { key: keyOfEntry(code, route) }, () =>
    withEntered(code, route, (child) => {
      visit(child.state);
      eachEntered(code, purpose, child, visit);
    }),
  );
}
