// Code for a scenario offers each call to what stands in for the game, before it knows whether to run the preview.

import type { HostFunction } from "../../compiler/language/code.ts";
import { NONE } from "../../compiler/plan/outcome.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import { NO_ANSWER } from "../game.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { askGame, pollGame } from "../interpreter/game-calls.ts";
import { taskOf } from "../interpreter/tasks.ts";

let latest: { answer: unknown } | { thrown: unknown };

/** Whether it is answered. If so, the code calls `takeOffered` next, in place of the game. */
export function offer(exec: ExecutionContext, host: HostFunction, ...args: unknown[]): boolean {
  const isTask = host.returns === "task";
  try {
    const answer = isTask ? pollGame(exec, host, taskOf(exec, exec.node as PlanTree)!) : askGame(exec, host, args);
    latest = { answer };
    return answer !== (isTask ? NONE : NO_ANSWER);
  } catch (thrown) {
    latest = { thrown };
    return true;
  }
}

export function takeOffered(): unknown {
  if ("thrown" in latest) throw latest.thrown;
  return latest.answer;
}
