// The code written on a node. Each text is a procedure, so an error in it ends that text and nothing more.
import { BOOLEAN, NUMBER } from "../graph/value-types.ts";
import type { CodePlace, IrType, Value } from "../ir/ir.ts";
import { not, type Operand, TRUE } from "../ir/values.ts";
import type { Clock, Expression, Statement } from "../language/code.ts";
import type { PlanNode, PlanState, PlanTransition } from "../plan/plan.ts";
import { asLength, setClock } from "./clocks.ts";
import { evaluate } from "./expressions.ts";
import type { Lowering } from "./lowering.ts";
import type { ClockFields } from "./memory.ts";
import { evaluateOne, type Scope } from "./scope.ts";
import { execute } from "./statements.ts";

/** `fallback` is returned after an error. */
export function scopeAt(code: Lowering, place: CodePlace, fallback?: Operand): Scope {
  return { code, place: code.place(place), fail: () => code.return(fallback), parameters: [], locals: [], evaluate };
}

/** Calls the procedure for one of a node's texts. `of` tells apart several that have one place. */
export function hook(
  code: Lowering,
  place: CodePlace,
  { returns, fallback, of = "" }: { returns?: IrType; fallback?: Operand; of?: string },
  body: (scope: Scope) => Operand,
): Value {
  const { node, hook: key, list, item } = place;
  const purpose = `% ${list ? `${list} ${item! + 1} ` : ""}${key}`;
  return code.run(purpose, node, { returns, key: `${returns?.kind} ${of}` }, () =>
    body(scopeAt(code, place, fallback)),
  );
}

function run(code: Lowering, statements: readonly Statement[], place: CodePlace, tells: boolean): Value {
  if (statements.length === 0) return TRUE;
  return hook(code, place, tells ? { returns: BOOLEAN, fallback: false } : {}, (scope) => {
    execute(scope, place.node, statements);
    return true;
  });
}

export function perform(code: Lowering, statements: readonly Statement[], place: CodePlace): void {
  run(code, statements, place, false);
}

/** Whether the statements ran to their end. */
export function performs(code: Lowering, statements: readonly Statement[], place: CodePlace): Value {
  return run(code, statements, place, true);
}

/** A condition that throws is false, but a `canExit` must not trap. */
export function test(code: Lowering, condition: Expression | undefined, place: CodePlace): Value {
  if (!condition) return TRUE;
  const fallback = place.hook === "canExit";
  return hook(code, place, { returns: BOOLEAN, fallback }, (scope) => evaluateOne(scope, condition));
}

export function testWhen(code: Lowering, { when, source, index }: PlanTransition): Value {
  return test(code, when, { node: source, hook: "when", list: "transitions", item: index });
}

/** A guard in the graph, and then the one in bound code. */
export function testGuard(code: Lowering, node: PlanState, name: "canEnter" | "canExit"): Value {
  const place = { node, hook: name };
  if (!code.mayBeBound(node)) return test(code, node[name], place);
  return code.run(`% bound ${name}`, node, { returns: BOOLEAN }, () => {
    code.returnIf(not(test(code, node[name], place)), false);
    code.returnIf(not(code.isBound(node)), true);
    return code.library("boundGuard", [], { node, name, returns: BOOLEAN, place: code.place(place) });
  });
}

/** Whether it ran to its end. `other` is the state that the agent comes from, or goes to. */
export function callBound(code: Lowering, node: PlanNode, name: "enter" | "exit", other: Operand): Value {
  return code.library("boundHook", [other], { node, name, returns: BOOLEAN, place: code.place({ node, hook: name }) });
}

/** A score, a count or a duration; 0 if it throws. */
export function measure(code: Lowering, amount: Expression, place: CodePlace, of?: string): Value {
  return hook(code, place, { returns: NUMBER, fallback: 0, of }, (scope) => evaluateOne(scope, amount));
}

/** How long one of a state's clocks runs this time. */
export function lengthOf(code: Lowering, { seconds, hook: key, list, item }: Clock, node: PlanState): Value {
  return asLength(code, measure(code, seconds, { node, hook: key, list, item }));
}

export function startClock(code: Lowering, clock: Clock, state: PlanState): void {
  const fields: ClockFields = clock === state.cooldown ? code.memory.cooldown(state) : code.memory.clock(clock.slot);
  setClock(code, fields, lengthOf(code, clock, state));
}
