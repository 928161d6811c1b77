// Runs statements, each turned into a function as expressions are.

import type { Statement } from "../../compiler/language/code.ts";
import { NO_ANSWER } from "../game.ts";
import { printValue } from "../operators.ts";
import { finishHere } from "./active.ts";
import { type Compute, computeOf, evaluate, evaluateAll } from "./evaluate.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { askGame } from "./game-calls.ts";
import { write } from "./memory.ts";
import { outcomeOf, raise } from "./model.ts";

export function execute(run: ExecutionContext, statements: readonly Statement[]): void {
  for (let at = 0; at < statements.length; at++) {
    const statement = statements[at]!;
    statement.plain ??= prepare(statement);
    (statement.plain as Compute)(run);
  }
}

/** Runs a preview's statements with its parameters. */
export function executeWith(run: ExecutionContext, statements: readonly Statement[], args: readonly unknown[]): void {
  const outerArgs = run.args;
  run.args = args;
  execute(run, statements);
  run.args = outerArgs;
}

export function log(run: ExecutionContext, values: readonly unknown[]): void {
  const { onLog } = run.program;
  if (!onLog && !run.traced) return;
  const text = values.map(printValue).join(" ");
  if (run.traced) run.emit({ type: "log", node: run.node.id, text });
  onLog?.(text, run.agent);
}

function prepare(statement: Statement): Compute {
  switch (statement.op) {
    case "assign": {
      const { variable } = statement;
      const { name, node: holder, type, slot, shared, givenSlot } = variable;
      const isPlainNumber = type.kind === "number" && shared < 0 && givenSlot < 0;
      const compute = computeOf(statement.value);
      return (run) => {
        const value = compute(run);
        if (isPlainNumber) run.numbers[run.base + slot] = value as number;
        else write(run, variable, value);
        if (run.traced) run.emit({ type: "write", name, holder, value, by: run.spot });
      };
    }
    case "if":
      return (run) =>
        execute(run, statement.branches.find(({ test }) => evaluate(run, test))?.body ?? statement.otherwise);
    case "call":
      return (run) => {
        const values = evaluateAll(run, statement.args);
        const { host, preview } = statement;
        if (askGame(run, host, values) === NO_ANSWER && preview) executeWith(run, preview, values);
      };
    case "discard":
      return computeOf(statement.value);
    case "log":
      return (run) => log(run, evaluateAll(run, statement.args));
    case "finish":
      return (run) => finishHere(run, outcomeOf(statement.result));
    case "raise":
      return (run) => {
        const name = evaluate(run, statement.name) as string;
        const fields = statement.fields.map((field) => [field.name, evaluate(run, field.value)] as const);
        raise(run.agent, name, fields.length > 0 ? fields : undefined);
      };
  }
}
