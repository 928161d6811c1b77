// Runs statements, each turned into a function as expressions are.

import type { Statement } from "../../compiler/language/code.ts";
import { NO_ANSWER } from "../game.ts";
import { printValue } from "../operators.ts";
import { finishHere } from "./active.ts";
import { type Compute, computeOf, evaluate, evaluateAll } from "./evaluate.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { askGame, logToGame } from "./game-calls.ts";
import { write } from "./memory.ts";
import { outcomeOf, raise } from "./model.ts";

export function execute(exec: ExecutionContext, statements: readonly Statement[]): void {
  for (let at = 0; at < statements.length; at++) {
    const statement = statements[at]!;
    statement.plain ??= prepare(statement);
    (statement.plain as Compute)(exec);
  }
}

/** Runs a preview's statements with its parameters. */
export function executeWith(exec: ExecutionContext, statements: readonly Statement[], args: readonly unknown[]): void {
  const outerArgs = exec.args;
  exec.args = args;
  execute(exec, statements);
  exec.args = outerArgs;
}

export function log(exec: ExecutionContext, values: readonly unknown[]): void {
  const isHeard = exec.program.onLog ?? exec.program.gameOf;
  if (!isHeard && !exec.traced) return;
  const text = values.map(printValue).join(" ");
  if (exec.traced) exec.emit({ type: "log", node: exec.node.id, text });
  if (isHeard) logToGame(exec, text);
}

function prepare(statement: Statement): Compute {
  switch (statement.op) {
    case "assign": {
      const { variable } = statement;
      const { name, node: holder, type, slot, shared, givenSlot } = variable;
      const isPlainNumber = type.kind === "number" && shared < 0 && givenSlot < 0;
      const compute = computeOf(statement.value);
      return (exec) => {
        const value = compute(exec);
        if (isPlainNumber) exec.numbers[exec.base + slot] = value as number;
        else write(exec, variable, value);
        if (exec.traced) exec.emit({ type: "write", name, holder, value, by: exec.spot });
      };
    }
    case "if":
      return (exec) =>
        execute(exec, statement.branches.find(({ test }) => evaluate(exec, test))?.body ?? statement.otherwise);
    case "call":
      return (exec) => {
        const values = evaluateAll(exec, statement.args);
        const { host, preview } = statement;
        if (askGame(exec, host, values) === NO_ANSWER && preview) executeWith(exec, preview, values);
      };
    case "discard":
      return computeOf(statement.value);
    case "log":
      return (exec) => log(exec, evaluateAll(exec, statement.args));
    case "finish":
      return (exec) => finishHere(exec, outcomeOf(statement.result));
    case "raise":
      return (exec) => {
        const name = evaluate(exec, statement.name) as string;
        const fields = statement.fields.map((field) => [field.name, evaluate(exec, field.value)] as const);
        raise(exec.agent, name, fields.length > 0 ? fields : undefined);
      };
  }
}
