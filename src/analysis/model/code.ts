// Lists the code of a node, with where each piece is written. Previews stand for the game, and are left out.
import type { Path } from "../../compiler/graph/problem.ts";
import type { Expression, Statement } from "../../compiler/language/code.ts";
import type { PlanNode, PlanTransition } from "../../compiler/plan/plan.ts";

export interface Written {
  node: PlanNode;
  path: Path;
}

export interface ExpressionSite extends Written {
  expression: Expression;
  role: "condition" | "score" | "amount" | "value";
  transition?: PlanTransition;
}

export interface StatementSite extends Written {
  statement: Statement;
}

export interface Code {
  expressions: ExpressionSite[];
  statements: StatementSite[];
}

export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.op) {
    case "not":
      return [expression.operand];
    case "chain":
      return [expression.first, ...expression.rest.map(({ operand }) => operand)];
    case "choice":
      return [expression.test, expression.yes, expression.no];
    case "axis":
      return [expression.vector];
    case "index":
      return [expression.list, expression.index];
    case "activeById":
      return [expression.id];
    case "linkArgument":
      return [expression.body];
    case "condition":
      return [...expression.args, expression.body, ...(expression.cache ? [expression.cache.seconds] : [])];
    case "math":
    case "host":
      return expression.args;
    default:
      return [];
  }
}

/** The expression and all inside it, named conditions included, each once. */
export function partsOf(expression: Expression, parts = new Set<Expression>()): Set<Expression> {
  if (parts.has(expression)) return parts;
  parts.add(expression);
  for (const operand of operandsOf(expression)) partsOf(operand, parts);
  return parts;
}

function valuesIn(statement: Statement): readonly Expression[] {
  if (statement.op === "assign" || statement.op === "discard") return [statement.value];
  if (statement.op === "call" || statement.op === "log") return statement.args;
  return statement.op === "raise" ? [statement.name, ...statement.fields.map(({ value }) => value)] : [];
}

export function codeOf(node: PlanNode): Code {
  const code: Code = { expressions: [], statements: [] };
  const expression = (
    each: Expression | undefined,
    role: ExpressionSite["role"],
    path: Path,
    transition?: PlanTransition,
  ): void => {
    if (each) code.expressions.push({ node, path, expression: each, role, transition });
  };
  const statements = (list: readonly Statement[], path: Path): void => {
    for (const statement of list) {
      code.statements.push({ node, path, statement });
      for (const value of valuesIn(statement)) expression(value, "value", path);
      if (statement.op !== "if") continue;
      for (const { test, body } of statement.branches) {
        expression(test, "condition", path);
        statements(body, path);
      }
      statements(statement.otherwise, path);
    }
  };
  for (const hook of ["enter", "update", "exit"] as const) statements(node[hook], [hook]);
  expression(node.finishWhen, "condition", ["finishWhen"]);
  expression(node.score, "score", ["score"]);
  if (node.kind !== "state") {
    expression(node.when, "condition", ["when"]);
    expression(node.amount, "amount", []);
    for (const argument of node.task?.args ?? []) expression(argument, "value", ["task"]);
    return code;
  }
  for (const hook of ["init", "sense", "frame"] as const) statements(node[hook], [hook]);
  for (const guard of ["canEnter", "canExit"] as const) expression(node[guard], "condition", [guard]);
  expression(node.cooldown?.seconds, "amount", ["cooldown"]);
  for (const timer of node.timers) {
    expression(timer.seconds, "amount", ["timers", timer.index, timer.hook]);
    statements(timer.do, ["timers", timer.index, "do"]);
  }
  for (const listener of node.listeners) statements(listener.do, ["listen", listener.index, "do"]);
  for (const transition of node.transitions) {
    const at = ["transitions", transition.index];
    expression(transition.when, "condition", [...at, "when"], transition);
    for (const key of ["after", "every", "for"] as const) expression(transition[key]?.seconds, "amount", [...at, key]);
    statements(transition.do, [...at, "do"]);
  }
  return code;
}
