// Events, and the settling that follows everything an agent does.

import { LIMITS } from "../../compiler/graph/limits.ts";
import { HAS_RAISED } from "../../compiler/plan/mode.ts";
import { matchesEvent } from "../../compiler/plan/plan.ts";
import { HEARD } from "../../compiler/plan/slots.ts";
import { activeStates, isActive } from "./active.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { measure, perform } from "./hooks.ts";
import { keepWaiting, nextWaiting } from "./inbox.ts";
import { setWord } from "./memory.ts";
import type { AgentEvent } from "./model.ts";
import { step } from "./step.ts";

/** Whether any listener or wait heard it. */
function tellListeners(exec: ExecutionContext, { name }: AgentEvent): boolean {
  let heard = false;
  for (const state of activeStates(exec)) {
    for (const listener of state.listeners) {
      if (!matchesEvent(listener.events, name)) continue;
      heard = true;
      exec.looping?.add(state.id);
      perform(exec, listener.do, state, "do", "listen", listener.index);
    }
    for (const wait of state.eventWaits) {
      if (!isActive(exec, wait) || !matchesEvent(wait.events, name)) continue;
      heard = true;
      setWord(exec, wait.runningSlot, HEARD);
    }
  }
  return heard;
}

/** The listeners and a step for one event. One that was not raised may be buffered. */
function deliver(exec: ExecutionContext, event: AgentEvent, raised: boolean): void {
  const { name } = event;
  exec.event = event;
  const heard = event.until === undefined && tellListeners(exec, event);
  const taken = step(exec, "onEvent");
  exec.event = undefined;
  const buffer = taken || raised ? undefined : exec.plan.events.get(name)?.buffer;
  if (buffer) keepWaiting(exec, event.until ?? exec.time + measure(exec, buffer, exec.plan.root, "buffer"));
  if (exec.traced) {
    exec.emit({
      type: "event",
      name,
      outcome: buffer ? "buffered" : taken || heard ? "handled" : "dropped",
      raised,
      heard,
    });
  }
}

function stepImmediate(exec: ExecutionContext): boolean {
  return exec.plan.hasImmediate && step(exec, "immediate");
}

export function nextRaised(exec: ExecutionContext): AgentEvent | undefined {
  const event = exec.agent.extras!.raised.shift();
  if (!event) exec.mode &= ~HAS_RAISED;
  return event;
}

function deliverRaised(exec: ExecutionContext): boolean {
  const event = exec.mode & HAS_RAISED ? nextRaised(exec) : undefined;
  if (event) deliver(exec, event, true);
  return event !== undefined;
}

/** How many steps a settle may take. */
export function beginSettle(exec: ExecutionContext): number {
  return Math.min(LIMITS.settleSteps, LIMITS.freeSteps + Math.max(0, LIMITS.tickSteps - exec.steps));
}

export function giveUp(exec: ExecutionContext, most: number): void {
  const ids = Array.from(exec.looping ?? []);
  exec.hasGivenUp = true;
  // A call that the tick queued may meet the same loop.
  if (exec.errors?.some((error) => error.problem.code === "endless-loop")) return;
  exec.at(exec.plan.byId.get(ids[0]!) ?? exec.plan.root, "");
  exec.report("endless-loop", {
    limit: most < LIMITS.settleSteps ? LIMITS.tickSteps : most,
    names: (ids.length > 0 ? ids : [exec.node.id]).map((id) => `"${id}"`).join(", "),
  });
}

export function endSettle(exec: ExecutionContext, steps: number): void {
  if (exec.hasGivenUp && exec.agent.extras) exec.agent.extras.raised = [];
  exec.looping = undefined;
  if (steps <= LIMITS.freeSteps) return;
  exec.steps += steps - LIMITS.freeSteps;
  exec.needsDraining = true;
}

export function settle(exec: ExecutionContext): void {
  let took = stepImmediate(exec);
  if (!took && !(exec.mode & HAS_RAISED)) return;
  const most = beginSettle(exec);
  let steps = 0;
  while (!exec.hasGivenUp && (took || deliverRaised(exec))) {
    if (++steps > most) giveUp(exec, most);
    else {
      if (steps >= most - LIMITS.watchedSteps) exec.looping ??= new Set();
      took = stepImmediate(exec);
    }
  }
  endSettle(exec, steps);
}

/** Offers what `takeWaiting` found when the tick began. */
export function deliverWaiting(exec: ExecutionContext): void {
  for (let event = nextWaiting(exec); event; event = nextWaiting(exec)) {
    deliver(exec, event, false);
    if (!exec.hasGivenUp) settle(exec);
  }
}
