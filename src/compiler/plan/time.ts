// How the runtime rounds and compares times. A tool that reasons about clocks has to do the same.

export function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

/** A deadline has passed once the time is this near to it, so that sixty ticks of 1/60 are a second. */
export const TOLERANCE = 1e-6;

export function isDue(time: number, due: number): boolean {
  return time >= due - TOLERANCE;
}
