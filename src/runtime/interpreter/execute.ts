// Runs statements, each turned into a function as expressions are.

import type { Statement, Variable } from "../../compiler/language/code.ts";
import { outcomeOf } from "../../compiler/plan/outcome.ts";
import { published } from "../collections.ts";
import { NO_ANSWER } from "../game.ts";
import { printValue } from "../operators.ts";
import type { Ranking } from "../trace.ts";
import { finishHere } from "./active.ts";
import { type Compute, computeOf, evaluate, evaluateAll } from "./evaluate.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { askGame, logToGame } from "./game-calls.ts";
import { changeInPlace, countTurn, setLocal } from "./loops.ts";
import { read, write } from "./memory.ts";
import { raise } from "./model.ts";
import { rankingsBehind, rememberRankings } from "./queries.ts";
import { tell } from "./squad.ts";

export function execute(exec: ExecutionContext, statements: readonly Statement[]): void {
  for (let at = 0; at < statements.length; at++) {
    const statement = statements[at]!;
    statement.plain ??= prepare(statement);
    (statement.plain as Compute)(exec);
  }
}

/** Runs a preview's statements with its parameters. */
export function executeWith(exec: ExecutionContext, statements: readonly Statement[], args: readonly unknown[]): void {
  const { args: outerArgs, locals: outerLocals } = exec;
  exec.args = args;
  exec.locals = undefined;
  execute(exec, statements);
  exec.args = outerArgs;
  exec.locals = outerLocals;
}

export function traceWrite(
  exec: ExecutionContext,
  { name, node: holder }: Variable,
  value: unknown,
  rankings: Ranking[] = [],
): void {
  exec.emit({ type: "write", name, holder, value, by: exec.spot, ...(rankings.length > 0 && { rankings }) });
}

/** A trace gets each variable that a loop assigns once, as the loop ends, so that it does not grow with the list. */
function executeFor(exec: ExecutionContext, { item, list, body }: Extract<Statement, { op: "for" }>): void {
  const items = evaluate(exec, list) as readonly unknown[];
  const written = exec.traced && !exec.loopWrites ? new Set<Variable>() : undefined;
  exec.loopWrites ??= written;
  exec.loopDepth++;
  try {
    for (const each of items) {
      countTurn(exec);
      setLocal(exec, item, each);
      execute(exec, body);
    }
  } finally {
    exec.loopDepth--;
    if (written) exec.loopWrites = undefined;
    for (const variable of written ?? []) traceWrite(exec, variable, read(exec, variable));
  }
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
      const { type, slot, shared, givenSlot } = variable;
      const isPlainNumber = type.kind === "number" && shared < 0 && givenSlot < 0;
      const inPlace = changeInPlace(
        statement.value,
        computeOf,
        (source) => source.op === "variable" && source.variable === variable,
      );
      const compute = inPlace ?? computeOf(statement.value);
      const computeTraced = rankingsBehind(statement.value, compute);
      return (exec) => {
        const rankings = exec.traced ? [] : undefined;
        const value = rankings ? computeTraced(exec, rankings) : compute(exec);
        if (isPlainNumber) exec.numbers[exec.base + slot] = value as number;
        else write(exec, variable, value);
        if (!exec.traced) return;
        if (exec.loopWrites) exec.loopWrites.add(variable);
        else traceWrite(exec, variable, inPlace ? published(value) : value, rankings);
      };
    }
    case "let":
    case "assignLocal": {
      const { local, value } = statement;
      const compute =
        changeInPlace(value, computeOf, (source) => source.op === "local" && source.local === local) ??
        computeOf(value);
      const computeTraced = rankingsBehind(value, compute);
      return (exec) => {
        const rankings = exec.traced ? [] : undefined;
        setLocal(exec, local, rankings ? computeTraced(exec, rankings) : compute(exec));
        if (rankings) rememberRankings(exec.locals!, local, rankings);
      };
    }
    case "for":
      return (exec) => executeFor(exec, statement);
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
    case "tell":
      return (exec) => {
        const name = evaluate(exec, statement.name) as string;
        const fields = statement.fields.map((field) => [field.name, evaluate(exec, field.value)] as const);
        if (statement.op === "tell") tell(exec, name, fields);
        else raise(exec.agent, name, fields.length > 0 ? fields : undefined);
      };
  }
}
