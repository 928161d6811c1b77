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
  expectType,
  findCallee,
  observed,
} from "./check.ts";
import { BROKEN, type Expression, type HostCall, type HostFunction, type Statement } from "./code.ts";
import type { Scope } from "./scope.ts";
import type { AssignSyntax, CallSyntax, StatementSyntax, Syntax } from "./syntax.ts";

const BROKEN_STATEMENT: Statement = { op: "discard", value: BROKEN };

export function checkStatements(scope: Scope, list: readonly StatementSyntax[]): Statement[] {
  return list.map((syntax) => {
    const statement = scope.term(() => checkStatement(scope, syntax));
    scope.observer?.statement(syntax);
    return statement;
  });
}

function checkStatement(scope: Scope, syntax: StatementSyntax): Statement {
  if (syntax.kind === "error") return { op: "discard", value: checkExpression(scope, syntax) };
  if (syntax.kind === "assign") return checkAssignment(scope, syntax);
  if (syntax.kind === "call") return checkCallStatement(scope, syntax);
  const branches = syntax.branches.map(({ test, body }) => ({
    test: checkExpression(scope, test, BOOLEAN),
    body: checkStatements(scope, body),
  }));
  return { op: "if", branches, otherwise: checkStatements(scope, syntax.otherwise) };
}

function checkAssignment(scope: Scope, syntax: AssignSyntax): Statement {
  const { target, operator } = syntax;
  const current =
    target.kind === "name" ? observed(scope, target, checkName(scope, target)) : checkExpression(scope, target);
  const value = operator
    ? checkChain(scope, current, [{ operator, operand: syntax.value }], syntax)
    : checkExpression(scope, syntax.value);
  if (current.type.kind === "unknown") return BROKEN_STATEMENT;

  const whole = current.op === "axis" ? current.vector : current;
  const named = target.kind === "member" ? target.object : target;
  if (whole.op === "member") {
    scope.report("assigns-field", target, { name: whole.field.key });
    return BROKEN_STATEMENT;
  }
  if (whole.op !== "variable" || named.kind !== "name") {
    scope.report("not-assignable", target, { name: named.kind === "name" ? named.name : "…" });
    return BROKEN_STATEMENT;
  }
  const { variable } = whole;
  if (variable.isConst) scope.report("assigns-const", target, { name: variable.name });
  expectType(scope, value, current.type, syntax.value);
  if (current.op !== "axis") return { op: "assign", variable, value };

  // A vector is a value, so setting one axis replaces all of it.
  const args = AXES.map((_, axis): Expression => (axis === current.axis ? value : { ...current, axis }));
  return { op: "assign", variable, value: { op: "math", name: "vec", args, type: VECTOR } };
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
  if (scope.sensing) scope.report("not-in-sense", call.callee, { name });
  if (name !== "raise") {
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
    op: "raise",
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
