// Choosing among children by their scores.
import type { Select } from "../graph/types.ts";
import { NUMBER } from "../graph/value-types.ts";
import { type Buffer, INT, type Value } from "../ir/ir.ts";
import { constant, type Operand, op, toValue } from "../ir/values.ts";
import type { PlanNode, PlanState } from "../plan/plan.ts";
import { positionOf } from "./active.ts";
import { measure } from "./hooks.ts";
import type { Lowering } from "./lowering.ts";

export function scoreOf(code: Lowering, node: PlanNode): Value {
  return node.score ? measure(code, node.score, { node, hook: "score" }) : constant(1, NUMBER);
}

export function scoreBuffer(code: Lowering, leastLength: number): Buffer {
  return code.buffer("scores", NUMBER, leastLength);
}

/** The position of the next pick among `count` scores of the buffer, or -1 if none is above 0. */
export function pick(code: Lowering, select: Select, first: number, count: number): Value {
  const buffer = scoreBuffer(code, first + count);
  return code.call({ name: `pick by ${select}`, returns: INT, args: { first, count } }, (start, size) => {
    const each = (visit: (score: Value, at: Operand) => void): void => {
      const at = code.mutable("at", INT);
      code.while(op(at, "<", size), () => {
        visit(code.keep("score", { op: "element", type: NUMBER, buffer, index: op(start, "+", at) }), at);
        code.add(at, 1);
      });
    };
    const [best, highest, total] = [
      code.mutable("best", INT, -1),
      code.mutable("highest", NUMBER),
      code.mutable("total", NUMBER),
    ];
    each((score, at) => {
      if (select !== "utility") code.if(op(score, ">", 0), () => code.add(total, score));
      code.if(op(score, ">", highest), () => {
        code.set(best, at);
        code.set(highest, score);
      });
    });
    code.returnIf(select === "utility" || op(best, "<", 0), best);
    const drawn = code.keep("drawn", op(code.library("random", [], { returns: NUMBER }), "*", total));
    const sum = code.mutable("sum", NUMBER);
    each((score, at) => {
      code.if(op(score, ">", 0), () => code.add(sum, score));
      code.returnIf(op(sum, ">", drawn), at);
    });
    // An infinite weight is never exceeded.
    return best;
  });
}

/** Where its children's scores begin in the buffer: after those of the choices that are open above it. */
function firstScore({ parent }: PlanState): number {
  return parent ? firstScore(parent) + (parent.select === "first" ? 0 : parent.children.length) : 0;
}

/** Offers children in the order that `select` gives, until `consider` returns from the procedure. */
export function offer(
  code: Lowering,
  parent: PlanState,
  isOffered: (child: PlanState) => Operand,
  consider: (child: PlanState) => void,
): void {
  const { select, children } = parent;
  if (select === "first") {
    for (const child of children) code.if(isOffered(child), () => consider(child));
    return;
  }
  const first = firstScore(parent);
  const scores = scoreBuffer(code, first + children.length);
  for (const [at, child] of children.entries()) {
    const setScore = (score: Operand): void => code.setElement(scores, first + at, score);
    code.if(
      isOffered(child),
      () => setScore(scoreOf(code, child)),
      () => setScore(0),
    );
  }
  const picked = code.mutable("picked", INT, pick(code, select, first, children.length));
  code.while(op(picked, ">=", 0), () => {
    code.switch(toValue(picked), children, (child) => positionOf(code, child), consider);
    code.setElement(scores, op(picked, "+", first), 0);
    code.set(picked, pick(code, select, first, children.length));
  });
}
