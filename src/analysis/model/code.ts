// Lists the code of a node, with where each piece is written. Previews stand for the game, and are left out.

import type { Path } from "../../compiler/graph/problem.ts";
import type { Expression, Statement } from "../../compiler/language/code.ts";
import { childrenOf } from "../../compiler/language/walk.ts";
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

/** `if (false) { … }` is how a step is switched off. */
const isSwitchedOff = (test: Expression | undefined): boolean => test?.op === "constant" && test.value === false;

/** The code that runs. What is switched off goes to `switchedOff`, where no rule looks for mistakes. */
export function codeOf(node: PlanNode, switchedOff: Code = { expressions: [], statements: [] }): Code {
  const code: Code = { expressions: [], statements: [] };
  let into = code;
  const expression = (
    each: Expression | undefined,
    role: ExpressionSite["role"],
    path: Path,
    transition?: PlanTransition,
  ): void => {
    if (each) into.expressions.push({ node, path, expression: each, role, transition });
  };
  const statements = (list: readonly Statement[], path: Path): void => {
    for (const statement of list) {
      into.statements.push({ node, path, statement });
      const { values, blocks } = childrenOf(statement);
      for (const value of values) expression(value, "value", path);
      for (const { test, body } of blocks) {
        const outer = into;
        if (isSwitchedOff(test)) into = switchedOff;
        expression(test, "condition", path);
        statements(body, path);
        into = outer;
      }
    }
  };
  for (const hook of ["enter", "update", "exit"] as const) statements(node[hook], [hook]);
  expression(node.finishWhen, "condition", ["finishWhen"]);
  expression(node.score, "score", ["score"]);
  const { key, as: variable, limit } = node.claim ?? {};
  expression(limit, "value", ["claim"]);
  if (variable) statements([{ op: "assign", variable, value: key! }], ["claim", "key"]);
  else expression(key, "value", ["claim", "key"]);
  if (node.kind !== "state") {
    expression(node.when, "condition", ["when"]);
    expression(node.amount, "amount", []);
    expression(node.each?.list, "value", ["in"]);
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
    expression(transition.delay?.clock.seconds, "amount", [...at, "delay"]);
    statements(transition.do, [...at, "do"]);
  }
  return code;
}
