// The setting in which one text of a graph is lowered, and what happens there when something goes wrong.
import { BOOLEAN, NUMBER, type Type } from "../graph/value-types.ts";
import { newLocal } from "../ir/builder.ts";
import type { ListUse, Local, Subject, Value } from "../ir/ir.ts";
import type { Attempt } from "../ir/operations.ts";
import { blank, choose, type Operand, toValue } from "../ir/values.ts";
import type { Expression } from "../language/code.ts";
import type { Lowering } from "./lowering.ts";
import { AXES, keepParts, type Parts } from "./variables.ts";

export interface Scope {
  code: Lowering;
  /** Where an error is reported. */
  place: Value;
  /** Writes what follows an error, which ends in a return. */
  fail(): void;
  parameters: readonly Parts[];
  /** By `Local.index`. Those of `let` are reads of locals that can be set. */
  locals: Parts[];
  /** It is handed round, since the modules for each sort of expression all need the one that calls them. */
  evaluate(scope: Scope, expression: Expression, use?: ListUse): Parts;
}

/** Gives the parts of the answer. */
export function attempt(
  { code, place, fail }: Scope,
  name: Attempt,
  args: readonly Value[],
  { returns, use = "keep", ...subject }: Subject & { returns?: Local["type"]; use?: ListUse } = {},
): Parts {
  const words = subject.host?.name ?? "answer";
  const types = returns?.kind === "vector" ? AXES.map(() => NUMBER) : returns ? [returns] : [];
  const into = types.map((type, axis) => newLocal(types.length > 1 ? `${words} ${"xyz"[axis]}` : words, type));
  code.emit({ op: "attempt", name, subject, args, place, into, use, yes: [], no: code.apart(fail) });
  return into.map((local) => toValue(local));
}

export function failIf({ code, place, fail }: Scope, test: Operand, name: "too-many-items" | "too-many-loops"): void {
  code.if(test, () => {
    code.library("fault", [], { name, place });
    fail();
  });
}

/** Works each out in turn. What a later one's statements could change in an earlier one is kept first. */
export function inOrder(code: Lowering, steps: readonly (() => Parts)[]): Parts[] {
  const done: Parts[] = [];
  let kept = 0;
  for (const step of steps) {
    let parts!: Parts;
    const statements = code.apart(() => {
      parts = step();
    });
    for (; statements.length > 0 && kept < done.length; kept++) done[kept] = keepParts(code, "value", done[kept]!);
    for (const statement of statements) code.emit(statement);
    done.push(parts);
  }
  return done;
}

export function evaluateAll(scope: Scope, expressions: readonly Expression[]): Parts[] {
  return inOrder(
    scope.code,
    expressions.map((expression) => () => scope.evaluate(scope, expression)),
  );
}

export function evaluateOne(scope: Scope, expression: Expression, use?: ListUse): Value {
  return scope.evaluate(scope, expression, use)[0]!;
}

/** One side or the other, and only that side's effects. */
export function either(code: Lowering, type: Type, test: Value, whenYes: () => Parts, whenNo: () => Parts): Parts {
  if (test.op === "constant") return test.value ? whenYes() : whenNo();
  const [yes, no] = [whenYes, whenNo].map((side) => {
    let parts!: Parts;
    const statements = code.apart(() => {
      parts = side();
    });
    return { parts, statements };
  }) as [Side, Side];
  const types = type.kind === "vector" ? AXES.map(() => NUMBER) : [type];
  if (yes.statements.length + no.statements.length === 0 && types.length === 1)
    return [choose(test, yes.parts[0]!, no.parts[0]!, type)];
  // A side that is a constant is the value to begin with, which saves a branch.
  const preset = [no, yes].find(
    ({ parts, statements }) => statements.length === 0 && parts.every(({ op }) => op === "constant"),
  );
  const results = types.map((each, at) => code.mutable("value", each, preset?.parts[at]));
  const write = (side: Side) => (): void => {
    for (const statement of side.statements) code.emit(statement);
    if (side !== preset) for (const [at, result] of results.entries()) code.set(result, side.parts[at]!);
  };
  code.if(test, write(yes), write(no));
  return results.map((result) => toValue(result));
}

interface Side {
  parts: Parts;
  statements: ReturnType<Lowering["apart"]>;
}

export interface SharedCode {
  name: string;
  key: string;
  /** Absent for statements. */
  type?: Type;
  args: readonly Parts[];
}

/** Calls the one procedure for code that many places read. An error in it goes on to fail the caller. */
export function callShared(scope: Scope, { name, key, type, args }: SharedCode, body: (scope: Scope) => Parts): Parts {
  const { code } = scope;
  const faulted = code.scratch("faulted", BOOLEAN);
  const vector =
    type?.kind === "vector" ? AXES.map((axis) => code.scratch(`result ${"xyz"[axis]}`, NUMBER)) : undefined;
  const returns = vector ? undefined : type;
  const notes = code.once(`shared ${name} ${key}`, () => ({ mayFail: false }));
  const named = Object.fromEntries(args.flat().map((value, at) => [`argument ${at}`, value]));
  const result = code.call({ name, key, returns, args: { place: scope.place, ...named } }, (place, ...given) => {
    const fail = (): void => {
      notes.mayFail = true;
      code.set(faulted, true);
      code.return(returns && blank(returns));
    };
    const parameters = args.map(({ length }) => given.splice(0, length));
    const parts = body({ ...scope, place: place!, fail, parameters, locals: [] });
    if (vector) for (const [axis, part] of keepParts(code, "result", parts).entries()) code.set(vector[axis]!, part);
    return parts[0];
  });
  code.if(notes.mayFail && faulted, () => {
    code.set(faulted, false);
    scope.fail();
  });
  return vector
    ? keepParts(
        code,
        "result",
        vector.map((part) => toValue(part)),
      )
    : [result];
}
