import { BOOLEAN } from "../graph/value-types.ts";
import type { Local, Value } from "../ir/ir.ts";
import { is, op, toValue } from "../ir/values.ts";
import type { Expression, HostCall, Statement } from "../language/code.ts";
import { operandsOf } from "../language/walk.ts";
import { NONE, outcomeOf } from "../plan/outcome.ts";
import type { PlanNode } from "../plan/plan.ts";
import { finishState } from "./active.ts";
import { change, forEach, isChange, mutableParts, setParts, stored } from "./collections.ts";
import { evaluate, MOST_WRITTEN_OUT } from "./expressions.ts";
import { ENDING } from "./lowering.ts";
import { attempt, callShared, evaluateAll, evaluateOne, type Scope } from "./scope.ts";
import { survey } from "./survey.ts";
import { keepParts, type Parts, whole, writeVariable } from "./variables.ts";

type Branches = Extract<Statement, { op: "if" }>;

/** More branches than this are tried one after another, since each would nest in the last. */
const MOST_NESTED = 8;

/** A value such as `append(list, x)` that is assigned to the very list that it is made from changes that in place. */
function assigned(scope: Scope, value: Expression, isTarget: (source: Expression) => boolean): Parts {
  const [source] = operandsOf(value);
  return isChange(value) && isTarget(source!)
    ? [change(scope, value, () => stored(scope, source!))]
    : evaluate(scope, value);
}

function branch(scope: Scope, node: PlanNode, { branches, otherwise }: Branches): void {
  const { code } = scope;
  const isOpen = branches.length > MOST_NESTED ? code.mutable("is open", BOOLEAN, true) : undefined;
  const tryFrom = (at: number): void => {
    const { test, body } = branches[at]!;
    const take = (): void => {
      if (isOpen) code.set(isOpen, false);
      execute(scope, node, body);
    };
    const goOn = (): unknown => (at + 1 < branches.length ? tryFrom(at + 1) : execute(scope, node, otherwise));
    code.if(evaluateOne(scope, test), take, isOpen ? undefined : goOn);
  };
  if (!isOpen) tryFrom(0);
  else {
    for (const at of branches.keys()) code.if(isOpen, () => tryFrom(at));
    code.if(isOpen, () => execute(scope, node, otherwise));
  }
}

/** Runs a preview's statements with its parameters. */
export function runPreview(
  scope: Scope,
  node: PlanNode,
  { host, preview }: HostCall<Statement[]>,
  args: Parts[],
): void {
  const { code } = scope;
  if (!preview) return;
  const { size, mayFinish } = survey(code, preview);
  const run = (inner: Scope): Parts => {
    execute(inner, node, preview);
    return [];
  };
  // What `finish()` ends depends on where it is called from.
  const key = `${code.keyOf(preview)} ${mayFinish && node.kind === "state" ? node.index : ""}`;
  if (size > MOST_WRITTEN_OUT) callShared(scope, { name: `preview of ${host.name}`, key, args }, run);
  else run({ ...scope, parameters: args.map((parts) => keepParts(code, "argument", parts)), locals: [] });
}

function executeOne(scope: Scope, node: PlanNode, statement: Statement): unknown {
  const { code, place } = scope;
  switch (statement.op) {
    case "assign": {
      const { variable, value } = statement;
      const isTarget = (source: Expression): boolean => source.op === "variable" && source.variable === variable;
      return writeVariable(code, variable, assigned(scope, value, isTarget));
    }
    case "let":
    case "assignLocal": {
      const { local, value } = statement;
      const isTarget = (source: Expression): boolean => source.op === "local" && source.local === local;
      const parts = keepParts(code, local.name, assigned(scope, value, isTarget));
      if (statement.op === "let")
        scope.locals[local.index] = mutableParts(code, local.name, local.type).map((each) => toValue(each));
      const locals = scope.locals[local.index]!.map((read) => (read as Extract<Value, { op: "read" }>).from as Local);
      return setParts(code, locals, parts);
    }
    case "for":
      return forEach(scope, { list: statement.list, terms: statement.body }, (inner, item) => {
        inner.locals[statement.item.index] = item;
        execute(inner, node, statement.body);
      });
    case "if":
      return branch(scope, node, statement);
    case "call": {
      const { host } = statement;
      const args = evaluateAll(scope, statement.args);
      const ask = (): unknown => attempt(scope, "ask", args.map(whole), { host });
      const isSupplied = code.answers(host, args.map(whole), place);
      return code.if(isSupplied, ask, () => runPreview(scope, node, statement, args));
    }
    case "discard":
      return evaluate(scope, statement.value);
    case "log": {
      const values = evaluateAll(scope, statement.args).map(whole);
      return code.if(is("isLogged"), () => attempt(scope, "log", values));
    }
    case "finish": {
      const outcome = outcomeOf(statement.result);
      if (node.kind === "state") return finishState(code, node, outcome);
      return code.if(op(ENDING, "==", NONE), () => code.set(ENDING, outcome));
    }
    case "raise":
    case "tell": {
      const { name, fields } = statement;
      const args = evaluateAll(scope, [name, ...fields.map(({ value }) => value)]).map(whole);
      return code.library(statement.op, args, { names: fields.map((field) => field.name), place });
    }
  }
}

/** `node` is the one that they are written on, or that calls the preview. */
export function execute(scope: Scope, node: PlanNode, statements: readonly Statement[]): void {
  for (const statement of statements) executeOne(scope, node, statement);
}
