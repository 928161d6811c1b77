import { contains, type PlanState, type PlanTransition } from "../../../compiler/plan/plan.ts";
import { ancestry, type Model } from "../../model/model.ts";
import type { Reach } from "../../model/reach.ts";

/** An arrow from one numbered point to another. */
type Move = [from: number, to: number];

// Each state has two points: being in it, and selecting below it.
const inside = ({ index }: PlanState): number => 2 * index;
const selecting = ({ index }: PlanState): number => 2 * index + 1;

function takesNoTime(model: Model, transition: PlanTransition): boolean {
  const { source, domain } = transition;
  const restarts = domain !== undefined && !contains(source, domain);
  const clocks = [transition.for, transition.every, restarts ? transition.after : undefined];
  return clocks.every((clock) => !clock || model.fixed(clock.seconds) === 0);
}

function* quickMoves(model: Model, reach: Reach): Generator<Move> {
  const raises = model.statements.some(({ statement }) => statement.op === "raise");
  const isQuick = (transition: PlanTransition): boolean =>
    transition.trigger === "event" ? raises : reach.transitions.has(transition) && takesNoTime(model, transition);
  for (const state of model.plan.states.filter((each) => reach.nodes.has(each))) {
    const { parent, children, transitions } = state;
    if (children.length === 0) yield [selecting(state), inside(state)];
    if (state.reactive) yield [inside(state), selecting(state)];
    for (const { targets, domain } of transitions.filter(isQuick)) {
      // Entering one region of a parallel state selects in them all.
      const entered = targets.map((target) => ancestry(target, domain).findLast(({ parallel }) => parallel) ?? target);
      for (const each of entered) yield [inside(state), selecting(each)];
    }
    if (!parent) continue;
    yield [inside(state), inside(parent)];
    yield [selecting(parent), selecting(state)];
    if (reach.movesOn.has(state)) yield [inside(state), selecting(model.plan.root)];
  }
}

/** The points that go when those with no way in, or no way out, are peeled off again and again. */
function pointsOffCycles(count: number, moves: Iterable<Move>): Set<number> {
  const outgoing = Array.from({ length: count }, (): number[] => []);
  const incoming = outgoing.map((): number[] => []);
  for (const [from, to] of moves) {
    outgoing[from]!.push(to);
    incoming[to]!.push(from);
  }
  const waysIn = incoming.map(({ length }) => length);
  const waysOut = outgoing.map(({ length }) => length);
  const peeled = new Set([...waysIn.keys()].filter((point) => waysIn[point] === 0 || waysOut[point] === 0));
  for (const point of peeled) {
    for (const next of outgoing[point]!) if (--waysIn[next]! === 0) peeled.add(next);
    for (const previous of incoming[point]!) if (--waysOut[previous]! === 0) peeled.add(previous);
  }
  return peeled;
}

/** The leaves that lie between cycles of moves that take no time, whatever the conditions. Flicker needs one. */
export function leavesOnQuickCycles(model: Model, reach: Reach): PlanState[] {
  const { states, nodes } = model.plan;
  const offCycles = pointsOffCycles(2 * nodes.length, quickMoves(model, reach));
  return states.filter((state) => state.children.length === 0 && !offCycles.has(inside(state)));
}
