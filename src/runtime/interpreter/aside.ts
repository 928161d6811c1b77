// Works out code on an agent between its ticks, and leaves no sign of it in the agent, its trace or its recording.
import type { Expression } from "../../compiler/language/code.ts";
import { WATCHED } from "../../compiler/plan/mode.ts";
import type { PlanNode } from "../../compiler/plan/plan.ts";
import { RANDOM } from "../../compiler/plan/slots.ts";
import { othersName } from "../claim-keys.ts";
import type { Game } from "../game.ts";
import type { ClaimHolders, Reading } from "../trace.ts";
import { beginExecution, endExecution } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { ExecutionContext } from "./execution-context.ts";
import { gameOf } from "./game-calls.ts";
import { setWord, word } from "./memory.ts";
import type { AgentState, RunningTask } from "./model.ts";

export interface AsideOptions {
  /** The node whose code it counts as. */
  node: PlanNode;
  dt: number;
  /** Answers in the game's place. `ask` puts the question to the agent's own game. */
  answer(name: string, args: readonly unknown[], ask: () => unknown): unknown;
}

/** The value of an expression. `readings` is given the values of its parts. */
export type Evaluate = (expression: Expression, readings?: Reading[]) => unknown;

/** What `answer` or the code throws passes through. */
export function aside<Result>(
  agent: AgentState,
  { node, dt, answer }: AsideOptions,
  work: (evaluate: Evaluate) => Result,
): Result {
  const exec = beginExecution(new ExecutionContext(agent.groupState.program));
  exec.attach(agent);
  const real = gameOf(exec);
  const questions: Pick<Game<AgentState, RunningTask>, "ask" | "othersHolding"> = {
    ask: (_, at, question, args) => answer(question.name, args, () => real.ask(agent, at, question, args)),
    othersHolding: (_, at, claim, key) =>
      answer(othersName(claim), [key], () => real.othersHolding(agent, at, claim, key, true)) as ClaimHolders,
  };
  exec.program = { ...exec.program, previews: true, gameOf: () => questions as Game<AgentState, RunningTask> };
  // Inside a loop, a named condition is a part of the readings, and has no entry of its own in the trace.
  Object.assign(exec, { isAside: true, traced: false, loopDepth: 1, dt, node });
  const [mode, seed] = [exec.mode, word(exec, RANDOM)];
  exec.mode &= ~WATCHED;
  try {
    return work((expression, readings) => {
      exec.readings = readings;
      return evaluate(exec, expression);
    });
  } finally {
    exec.mode = mode;
    // A preview may have drawn a number.
    setWord(exec, RANDOM, seed);
    endExecution(exec);
  }
}
