// A step in a graph with regions, where several transitions may be taken together. All are decided before any moves.
import { BOOLEAN } from "../graph/value-types.ts";
import { type Buffer, INT, type Scratch, type Value } from "../ir/ir.ts";
import { and, choose, hasBit, not, type Operand, op, toValue } from "../ir/values.ts";
import { HAS_LISTENERS } from "../plan/mode.ts";
import type { PlanState, PlanTransition } from "../plan/plan.ts";
import { withActive } from "./active.ts";
import { beginMove, endMoves, enterAll, exitAll, reservePlaces } from "./change.ts";
import type { Lowering } from "./lowering.ts";
import { laneNumber } from "./memory.ts";
import { act, moveOf } from "./transitions.ts";

/** What is noted of each transition that is taken. Without a domain, its range holds no index. */
const NOTES = ["number", "domain", "domain last", "source", "source last"] as const;
const PHASES = { begin: 1, heard: 2, exit: 4, act: 8, enter: 16, end: 32 } as const;
const ALL_PHASES = PHASES.begin | PHASES.exit | PHASES.act | PHASES.enter | PHASES.end;

export function takenCount(code: Lowering): Scratch {
  return code.scratch("taken count", INT);
}

/** Each that is taken has an active leaf to itself. */
function bufferOf(code: Lowering, name: (typeof NOTES)[number] | "order"): Buffer {
  return code.buffer(`taken ${name}`, INT, laneNumber(code.plan.lanesEnd));
}

function noted(code: Lowering, name: (typeof NOTES)[number] | "order", at: Value): Value {
  return { op: "element", type: INT, buffer: bufferOf(code, name), index: at };
}

function eachTaken(code: Lowering, visit: (at: Value) => void): void {
  const next = code.mutable("next", INT);
  code.while(op(next, "<", takenCount(code)), () => {
    visit(code.keep("at", next));
    code.add(next, 1);
  });
}

/** Whether the domain or the source of any that is taken reaches down to `first` and on to `last`. */
function anyTaken(code: Lowering, name: "domain" | "source", first: number, last: number): Value {
  return code.call({ name: `any taken ${name}`, returns: BOOLEAN, args: { first, last } }, (from, to) => {
    eachTaken(code, (at) =>
      code.returnIf(and(op(noted(code, name, at), "<=", from), op(noted(code, `${name} last`, at), ">=", to)), true),
    );
    return false;
  });
}

/** Whether each active leaf of the state is inside the source of one that is taken. */
function isCovered(code: Lowering, state: PlanState): Value {
  const { index, last, children, parent } = state;
  if (children.length === 0) return anyTaken(code, "source", index, last);
  return code.run("is covered", state, { returns: BOOLEAN }, () => {
    code.returnIf(anyTaken(code, "source", index, last), true);
    if (!parent) code.returnIf(op(code.memory.lane(children[0]!.lane), "==", 0), false);
    withActive(code, state, children, (child) => code.returnIf(not(isCovered(code, child)), false));
    return true;
  });
}

/** Rule 1: whether those that are taken leave this one nothing to do. There is at least one. */
export function isOutranked(code: Lowering, { source, domain }: PlanTransition): Value {
  return code.run("is outranked in", source, { key: `${domain?.index}`, returns: BOOLEAN, isCold: true }, () => {
    // Two ranges overlap if each begins before the other ends.
    if (domain) code.returnIf(anyTaken(code, "domain", domain.last, domain.index), true);
    return isCovered(code, source);
  });
}

export function noteTaken(code: Lowering, number: number, { source, domain }: PlanTransition): void {
  const values = [number, domain?.index ?? -1, domain?.last ?? -2, source.index, source.last];
  code.call(
    { name: "note taken", args: Object.fromEntries(NOTES.map((name, at) => [name, values[at]!])) },
    (...given) => {
      for (const [at, name] of NOTES.entries()) code.setElement(bufferOf(code, name), takenCount(code), given[at]!);
      code.add(takenCount(code), 1);
    },
  );
}

function sortByDomain(code: Lowering): void {
  const order = bufferOf(code, "order");
  eachTaken(code, (next) => {
    const at = code.mutable("place", INT, next);
    const before = noted(code, "order", op(at, "-", 1));
    code.while(and(op(at, ">", 0), op(noted(code, "domain", before), ">", noted(code, "domain", next))), () => {
      code.setElement(order, at, before);
      code.add(at, -1);
    });
    code.setElement(order, at, next);
  });
}

/** Carries out those that are taken: all the exits, each `do`, then all the entries. Their domains lie apart. */
export function applyTaken(code: Lowering, kind: string, transitions: readonly PlanTransition[]): void {
  const count = takenCount(code);
  const carryOut = (at: Value, wanted: Operand): unknown =>
    code.call(
      { name: `carry out ${kind}`, args: { number: noted(code, "number", at), phases: wanted } },
      (number, phases) =>
        code.switch(
          number,
          transitions,
          (_, each) => each,
          (transition) => {
            const move = moveOf(transition);
            const during = (phase: number, write: () => unknown): void => code.if(hasBit(phases, phase), write);
            during(PHASES.begin, () => move && beginMove(code, move, hasBit(phases, PHASES.heard)));
            during(PHASES.exit, () => move && exitAll(code, move));
            during(PHASES.act, () => act(code, transition, false));
            during(PHASES.enter, () => move && enterAll(code, move));
            during(PHASES.end, () => move && reservePlaces(code, move, false));
          },
        ),
    );
  const isHeard = code.keep("is heard", code.hasMode(HAS_LISTENERS));
  const heard = code.keep("heard", choose(isHeard, PHASES.heard, 0));
  const together = (given: Value): void => {
    code.call({ name: "sort taken" }, () => sortByDomain(code));
    eachTaken(code, (at) => carryOut(noted(code, "order", at), op(given, "|", PHASES.begin)));
    eachTaken(code, (at) => carryOut(noted(code, "order", op(op(count, "-", 1), "-", at)), PHASES.exit));
    eachTaken(code, (at) => carryOut(at, PHASES.act));
    for (const phase of [PHASES.enter, PHASES.end]) eachTaken(code, (at) => carryOut(noted(code, "order", at), phase));
  };
  code.if(
    op(count, "==", 1),
    () => carryOut(toValue(0), op(heard, "|", ALL_PHASES)),
    () => code.call({ name: `carry out several ${kind}`, args: { heard }, isCold: true }, together),
  );
  endMoves(code, isHeard);
}
