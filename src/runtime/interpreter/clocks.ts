import type { Cache } from "../../compiler/language/code.ts";
import { type Outcome, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import { CLOCK_LENGTH } from "../../compiler/plan/slots.ts";
import { isDue, toMicroseconds } from "../../compiler/plan/time.ts";
import type { ExecutionContext } from "./execution-context.ts";

/** NaN counts as no time at all. */
export function setClock(exec: ExecutionContext, slot: number, seconds: number, from: number = exec.time): void {
  exec.numbers[exec.base + slot] = from + (seconds || 0);
  exec.numbers[exec.base + slot + CLOCK_LENGTH] = seconds || 0;
}

export function hasPassed(exec: ExecutionContext, slot: number): boolean {
  return isDue(exec.time, exec.numbers[exec.base + slot]!);
}

/** A stopped clock is never due. */
export function stopClock(exec: ExecutionContext, slot: number): void {
  exec.numbers[exec.base + slot] = Number.NaN;
}

export function isStopped(exec: ExecutionContext, slot: number): boolean {
  return Number.isNaN(exec.numbers[exec.base + slot]);
}

/** For a refusal in the trace. */
export function timeLeft(exec: ExecutionContext, slot: number): { left: number; length: number } {
  const { numbers, base } = exec;
  return { left: toMicroseconds(numbers[base + slot]! - exec.time), length: numbers[base + slot + CLOCK_LENGTH]! };
}

/** Whether the state's cooldown starts at an exit with this outcome. */
export function coolsOnExit({ cooldownFrom }: PlanState, outcome: Outcome): boolean {
  return cooldownFrom === "exit" || (cooldownFrom === "success" && outcome === SUCCESS);
}

/** Whether a kept result may be given again. A shared file's that only invariants read has no slot. */
export function isFresh(exec: Parameters<typeof hasPassed>[0], { slot }: Cache): boolean {
  return slot >= 0 && !hasPassed(exec, slot);
}
