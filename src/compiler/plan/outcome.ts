/** A result or a status as a slot holds it. */
export type Outcome = typeof NONE | typeof SUCCESS | typeof FAILURE | typeof RUNNING;
export const NONE = 0;
export const SUCCESS = 1;
export const FAILURE = 2;
export const RUNNING = 3;
/** No outcome: what bound code comes to when it throws. */
export const THREW = 4;

export function outcomeOf(result: unknown): Outcome {
  return result === "success" ? SUCCESS : result === "failure" ? FAILURE : result === "running" ? RUNNING : NONE;
}
