// All of the interpreter that generated code may call.

import { defaultValue, equalValues } from "../../compiler/graph/value-types.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import { AWAY, HAS_OWNED, HAS_RAISED, NOT_RUNNING, WATCHED } from "../../compiler/plan/mode.ts";
import type { PlanNode } from "../../compiler/plan/plan.ts";
import { remainder } from "../operators.ts";
import type { CodeLocation } from "../trace.ts";
import { fitAnswer } from "./answers.ts";
import { beginCheck, endCheck } from "./check.ts";
import { deliverWaiting, settleOn } from "./events.ts";
import { log } from "./execute.ts";
import { ExecutionContext } from "./execution-context.ts";
import { askGame, cleanUp, makeDelayedCalls } from "./game-calls.ts";
import { apply, interpret, takeAll } from "./handover.ts";
import { takeWaiting } from "./inbox.ts";
import { progressOf, watchPromise } from "./live-game.ts";
import { clearSeenFlags, markFlags, random, write } from "./memory.ts";
import { type Callable, type Compiled, fieldOf, type Page, type Program, raise } from "./model.ts";
import { isWaiting } from "./moving-on.ts";
import { pick } from "./select.ts";
import { outranking, testCompletion } from "./step.ts";
import { cancelTask, pollTask, setTask } from "./tasks.ts";
import { abort } from "./tree.ts";

function caught(
  exec: ExecutionContext,
  thrown: unknown,
  node: PlanNode,
  hook: string,
  list?: CodeLocation["list"],
  item?: number,
): void {
  exec.at(node, hook, list, item);
  exec.caught(thrown);
}

export const SUPPORT = {
  abort,
  apply,
  beginCheck,
  cancelTask,
  caught,
  cleanUp,
  clearSeenFlags,
  defaultValue,
  deliverWaiting,
  endCheck,
  equalValues,
  fieldOf,
  fitAnswer,
  interpret,
  isWaiting,
  log,
  makeDelayedCalls,
  markFlags,
  outranking,
  pick,
  pollTask,
  progressOf,
  raise,
  random,
  remainder,
  setTask,
  settleOn,
  takeAll,
  takeWaiting,
  testCompletion,
  watchPromise,
  write,
};

/**
 * With `fixed`, the code is for that page alone. It calls the game through `hosts`, and leaves alone
 * the agents whose mode has any bit of `apart`.
 */
export type CodeFactory = (
  support: typeof SUPPORT,
  exec: ExecutionContext,
  fixed: Page | undefined,
  hosts: Program["supplied"],
  apart: number,
) => Compiled;

export function instantiate(factory: CodeFactory, program: Program, fixed?: Page, records = false): Compiled {
  const exec = new ExecutionContext(program);
  // The interpreter records what it calls. A task whose work is not the one in this list is left to it as well.
  const recorded =
    (host: HostFunction): Callable =>
    (_, ...args) =>
      askGame(exec, host, args);
  const hosts = records ? program.plan.hosts.map(recorded) : program.supplied;
  // The code leaves out what its graph cannot bring about, but an agent may have that from an earlier graph.
  const apart = NOT_RUNNING | WATCHED | AWAY | HAS_RAISED | (hosts.length > 0 ? 0 : HAS_OWNED);
  exec.compiled = factory(SUPPORT, exec, fixed, hosts, records ? 0 : apart);
  return exec.compiled;
}
