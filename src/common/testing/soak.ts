/** `npm run soak` sets it to 1. A higher number multiplies every count again. */
export const SOAK: number = Number(process.env.STATEWOOD_SOAK ?? 0);

/** How many seeded cases a test takes: a quick sample in `npm test`, and all of them in a soak. */
export function cases(quick: number, soak: number): number {
  return SOAK ? soak * SOAK : quick;
}
