// Transitions with a `delay`, which an event arms and a later check takes.

import type { PlanDelay } from "../../compiler/plan/plan.ts";
import { hasPassed, stopClock, timeLeft } from "./clocks.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { startClock } from "./hooks.ts";
import type { AgentEvent, MemoryRow } from "./model.ts";

/** Nothing unless it is armed. Its source has to be active. */
export function armingEvent({ values, valueBase }: MemoryRow, delay: PlanDelay): AgentEvent | undefined {
  return values[valueBase + delay.eventSlot] as AgentEvent | undefined;
}

export function setArmingEvent({ values, valueBase }: MemoryRow, delay: PlanDelay, event?: AgentEvent): void {
  values[valueBase + delay.eventSlot] = event;
}

function traceWaiting(exec: ExecutionContext, delay: PlanDelay): void {
  const { source, index } = delay.due;
  const { name: event } = armingEvent(exec, delay)!;
  const left = timeLeft(exec, delay.clock.slot);
  exec.emit({ type: "refusal", node: source.id, transition: index, reason: "delay", event, ...left });
}

/** With the event that is being delivered. One that is armed already keeps its event and its clock. */
export function arm(exec: ExecutionContext, delay: PlanDelay): void {
  if (!armingEvent(exec, delay)) {
    setArmingEvent(exec, delay, exec.event);
    startClock(exec, delay.clock, delay.due.source);
  }
  if (exec.traced) traceWaiting(exec, delay);
}

export function disarm(exec: ExecutionContext, delay: PlanDelay): void {
  setArmingEvent(exec, delay);
  stopClock(exec, delay.clock.slot);
}

/** Whether this check is to try it. */
export function isDelayOver(exec: ExecutionContext, delay: PlanDelay): boolean {
  if (hasPassed(exec, delay.clock.slot)) return true;
  if (exec.traced && armingEvent(exec, delay)) traceWaiting(exec, delay);
  return false;
}
