// Looks up the names in statements, and in the call of a task, and checks their types.

import { BOOLEAN, VECTOR } from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import { BUILTIN_STATEMENTS } from "./builtins.ts";
import {
  AXES,
  checkArguments,
  checkCall,
  checkChain,
  checkExpression,
  checkName,
  findCallee,
  observed,
} from "./check.ts";
import { checkBinding } from "./check-collections.ts";
import { BROKEN, type Expression, type HostCall, type HostFunction, type Local, type Statement } from "./code.ts";
import { expectType, letType, settle } from "./fit.ts";
import { declareLocal, inBlock, type Scope } from "./scope.ts";
import type { AssignSyntax, CallSyntax, NameSyntax, StatementSyntax, Syntax } from "./syntax.ts";

const BROKEN_STATEMENT: Statement = { op: "discard", value: BROKEN };

export function checkStatements(scope: Scope, list: readonly StatementSyntax[]): Statement[] {
  const outer = scope.locals.length;
  return inBlock(scope, () =>
    list.map((syntax) => {
      const statement = scope.term(() => checkStatement(scope, syntax, outer));
      scope.observer?.statement(syntax);
      return statement;
    }),
  );
}

/** `outer` is how many locals belong to the blocks around this one. */
function checkStatement(scope: Scope, syntax: StatementSyntax, outer: number): Statement {
  switch (syntax.kind) {
    case "error":
      return { op: "discard", value: checkExpression(scope, syntax) };
    case "assign":
      return checkAssignment(scope, syntax);
    case "call":
      return checkCallStatement(scope, syntax);
    case "let": {
      const { name } = syntax.name;
      const value = checkExpression(scope, syntax.value);
      if (scope.locals.slice(outer).some((local) => local.name === name))
        scope.report("let-twice", syntax.name, { name });
      return { op: "let", local: declareLocal(scope, syntax.name, letType(value.type), true), value };
    }
    case "for":
      return {
        op: "for",
        ...checkBinding(scope, checkExpression, syntax.binding, () => checkStatements(scope, syntax.body)),
      };
    case "if": {
      const branches = syntax.branches.map(({ test, body }) => ({
        test: checkExpression(scope, test, BOOLEAN),
        body: checkStatements(scope, body),
      }));
      return { op: "if", branches, otherwise: checkStatements(scope, syntax.otherwise) };
    }
  }
}

const isEntry = (expression: Expression): expression is Expression & { op: "collection" } =>
  expression.op === "collection" && expression.name === "lookup";

/** Vectors and maps are values, so setting an axis or an entry replaces all of the variable that holds it. */
function checkAssignment(scope: Scope, syntax: AssignSyntax): Statement {
  const { target, operator } = syntax;
  const current =
    target.kind === "name" ? observed(scope, target, checkName(scope, target)) : checkExpression(scope, target);
  const part = current.op === "axis" ? current.vector : current;
  const [whole, key] = isEntry(part) ? (part.args as [Expression, Expression]) : [part];
  // An entry is read through a local that has no name, so that its key is worked out once.
  const held: Local = { name: "", type: part.type, index: scope.locals.length, isLet: false };
  const before: Expression = key ? { op: "local", local: held, type: held.type } : part;
  const changed = current.op === "axis" ? { ...current, vector: before } : before;
  let value = inBlock(scope, () => {
    if (key) scope.locals.push(held);
    if (operator) return scope.term(() => checkChain(scope, changed, [{ operator, operand: syntax.value }], syntax));
    return checkExpression(scope, syntax.value);
  });
  if (current.type.kind === "unknown") return BROKEN_STATEMENT;

  if (whole.op === "member") {
    scope.report("assigns-field", target, { name: whole.field.key });
    return BROKEN_STATEMENT;
  }
  const holder = target.kind === "member" ? target.object : target;
  const named = key && holder.kind === "index" ? holder.list : holder;
  const isWritable = (whole.op === "variable" && !whole.variable.isItem) || (whole.op === "local" && whole.local.isLet);
  if (named.kind !== "name" || !isWritable) {
    const isItem = named.kind === "index" && named.list.kind === "name";
    const name = isItem ? `${(named.list as NameSyntax).name}[…]` : named.kind === "name" ? named.name : "…";
    scope.report("not-assignable", target, { name });
    return BROKEN_STATEMENT;
  }
  if (whole.op === "variable" && whole.variable.isConst)
    scope.report("assigns-const", target, { name: whole.variable.name });
  settle(current.type, value.type);
  expectType(scope, value, current.type, syntax.value);
  if (current.op === "axis") {
    const args = AXES.map((_, axis) => (axis === current.axis ? value : { ...current, vector: before, axis }));
    value = { op: "math", name: "vec", args, type: VECTOR };
  }
  if (key) value = { op: "put", map: whole, key, held, value, type: whole.type };
  return whole.op === "local"
    ? { op: "assignLocal", local: whole.local, value }
    : { op: "assign", variable: whole.variable, value };
}

function checkHostCall(scope: Scope, call: CallSyntax, host: HostFunction): HostCall<Statement[]> {
  const args = checkArguments(scope, call, host);
  return { host, args, preview: scope.preview(call.callee) as Statement[] | undefined };
}

function checkCallStatement(scope: Scope, call: CallSyntax): Statement {
  const { name } = call.callee;
  const { condition, host } = findCallee(scope, call);
  if (host && !host.returns) return { op: "call", ...checkHostCall(scope, call, host) };
  const builtin = condition || host ? undefined : own(BUILTIN_STATEMENTS, name);
  if (!builtin) return { op: "discard", value: checkCall(scope, call) };

  if (name === "log") return { op: "log", args: call.args.map((argument) => checkExpression(scope, argument)) };
  // Telling the others changes nothing in the agent itself.
  if (scope.sensing && name !== "tell") scope.report("not-in-sense", call.callee, { name });
  if (name !== "raise" && name !== "tell") {
    checkArguments(scope, call, builtin);
    return { op: "finish", result: name === "finish" ? "success" : "failure" };
  }
  const [written] = call.args;
  const payload = written?.kind === "literal" ? scope.payload(String(written.value), call) : [];
  const [event = BROKEN, ...values] = checkArguments(scope, call, {
    params: [...builtin.params, ...payload],
    least: 1,
  });
  return {
    op: name,
    name: event,
    fields: values.map((value, index) => ({ name: payload[index]?.name ?? "", value })),
  };
}

export function checkTask(scope: Scope, syntax: Syntax): HostCall<Statement[]> | undefined {
  const call: Syntax = syntax.kind === "name" ? { ...syntax, kind: "call", callee: syntax, args: [] } : syntax;
  if (call.kind === "call") {
    const { name } = call.callee;
    const host = scope.host(name);
    scope.observer?.call(call, "host", host);
    if (host?.returns === "task") return checkHostCall(scope, call, host);
    if (!host) {
      scope.report("unknown-function", call.callee, { name }, () => scope.known("functions"));
      return undefined;
    }
  }
  scope.report("not-a-task", syntax);
  return undefined;
}
