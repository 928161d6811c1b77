// One step: tries the transitions of the active states in rank order, and takes those that the rules allow.
import { BOOLEAN } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { type Operand, op } from "../ir/values.ts";
import type { PlanState, PlanTransition } from "../plan/plan.ts";
import { Walk } from "./active.ts";
import { applyMove } from "./change.ts";
import type { Lowering } from "./lowering.ts";
import { applyTaken, isOutranked, noteTaken, takenCount } from "./regions.ts";
import { act, isCandidate, labelOf, mayTake, moveOf } from "./transitions.ts";

type StepKind = "checked" | "immediate" | "onEvent";

/** In a larger graph, taking a transition is not written out in the tick, which keeps the code short. */
const MOST_STATES = 100;

const PURPOSES: Record<StepKind, string> = { checked: "check", immediate: "check at once", onEvent: "offer event to" };

/** In rank order. */
export function transitionsOf(state: PlanState, kind: StepKind): PlanTransition[] {
  const own = state[kind].map((transition) => transition.delay?.arming ?? transition);
  return kind === "checked" ? [...own, ...state.delays.map(({ due }) => due)].sort((a, b) => a.rank - b.rank) : own;
}

function isInRegion({ parent }: PlanState): boolean {
  return parent !== undefined && (parent.parallel || isInRegion(parent));
}

/** A walk for each priority, the highest first. Within one, rank is the order of a walk that has children first. */
function walksByRank(
  code: Lowering,
  kind: StepKind,
  transitions: readonly PlanTransition[],
  mayEnd: boolean,
  consider: (transition: PlanTransition) => void,
): Walk[] {
  const levels = new Map<number, Map<PlanState, PlanTransition[]>>();
  for (const transition of transitions) {
    const { priority, source } = transition;
    const level = levels.get(priority) ?? levels.set(priority, new Map()).get(priority)!;
    (level.get(source) ?? level.set(source, []).get(source)!).push(transition);
  }
  return Array.from(levels)
    .sort(([a], [b]) => b - a)
    .map(([priority, level]) => {
      const options = { purpose: PURPOSES[kind], key: `${priority}`, states: Array.from(level.keys()), mayEnd };
      return new Walk(code, { ...options, order: "up" }, (state) => level.get(state)!.forEach(consider));
    });
}

function take(code: Lowering, transition: PlanTransition): void {
  const move = moveOf(transition);
  const between = (): void => act(code, transition, true);
  code.run(`% take ${labelOf(transition)}`, transition.source, { isCold: code.plan.states.length > MOST_STATES }, () =>
    move ? applyMove(code, move, between) : between(),
  );
}

/** Without regions, the first that is taken outranks all the rest, so `taken` is returned there and then. */
export function takeIfAllowed(
  code: Lowering,
  transition: PlanTransition,
  taken: Operand = true,
  leaf?: PlanState,
): void {
  code.if(isCandidate(code, transition), () =>
    code.if(mayTake(code, transition, leaf), () => {
      take(code, transition);
      code.return(taken);
    }),
  );
}

function takeFirst(code: Lowering, kind: StepKind, transitions: readonly PlanTransition[]): boolean {
  const consider = (transition: PlanTransition): void => takeIfAllowed(code, transition);
  for (const walk of walksByRank(code, kind, transitions, true, consider)) code.returnIf(walk.from(), true);
  return false;
}

function takeTogether(code: Lowering, kind: StepKind, transitions: readonly PlanTransition[]): boolean {
  const count = takenCount(code);
  const numbers = new Map(transitions.map((transition, at) => [transition, at]));
  const consider = (transition: PlanTransition): unknown =>
    code.run(`% try ${labelOf(transition)}`, transition.source, {}, () =>
      code.if(isCandidate(code, transition), () => {
        code.if(op(count, ">", 0), () => code.returnIf(isOutranked(code, transition)));
        code.if(mayTake(code, transition), () => noteTaken(code, numbers.get(transition)!, transition));
      }),
    );
  code.set(count, 0);
  for (const walk of walksByRank(code, kind, transitions, false, consider)) walk.from();
  code.returnIf(op(count, "==", 0), false);
  code.call({ name: `take ${kind}` }, () => applyTaken(code, kind, transitions));
  return true;
}

/** Whether it took anything. */
export function step(code: Lowering, kind: StepKind): Value {
  return code.call({ name: `step ${kind}`, returns: BOOLEAN }, () => {
    const transitions = code.plan.states.flatMap((state) => transitionsOf(state, kind));
    return (transitions.some(({ source }) => isInRegion(source)) ? takeTogether : takeFirst)(code, kind, transitions);
  });
}
