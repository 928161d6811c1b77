import { CLOCK_LENGTH } from "../../compiler/plan/slots.ts";
import { toMicroseconds } from "./active.ts";
import type { Run } from "./run.ts";

/** A deadline has passed once the time is this near to it, so that sixty ticks of 1/60 are a second. */
export const TOLERANCE = 1e-6;

export function isDue(time: number, due: number): boolean {
  return time >= due - TOLERANCE;
}

/** NaN counts as no time at all. */
export function setClock(run: Run, slot: number, seconds: number, from: number = run.time): void {
  run.numbers[run.base + slot] = from + (seconds || 0);
  run.numbers[run.base + slot + CLOCK_LENGTH] = seconds || 0;
}

export function hasPassed(run: Run, slot: number): boolean {
  return isDue(run.time, run.numbers[run.base + slot]!);
}

/** A stopped clock is never due. */
export function stopClock(run: Run, slot: number): void {
  run.numbers[run.base + slot] = Number.NaN;
}

export function isStopped(run: Run, slot: number): boolean {
  return Number.isNaN(run.numbers[run.base + slot]);
}

/** For a refusal in the trace. */
export function timeLeft(run: Run, slot: number): { left: number; length: number } {
  const { numbers, base } = run;
  return { left: toMicroseconds(numbers[base + slot]! - run.time), length: numbers[base + slot + CLOCK_LENGTH]! };
}
