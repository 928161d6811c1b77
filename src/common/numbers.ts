/** If the bounds cross, `least` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Nearer than this many decimals to a whole number, the difference is what sums of fractions leave. */
const NOISE_DECIMALS = 6;
export const MOST_DECIMALS = 18;

/**
 * Rounds for display to `decimals`, or to as many more as keep the number from looking whole, and keep it on its own
 * side of each landmark, whether that is displayed exactly or rounded alike.
 */
export function roundFaithfully(value: number, decimals: number, landmarks: readonly number[] = []): number {
  if (Number.isInteger(value) || !Number.isFinite(value)) return value;
  for (let places = decimals; places <= MOST_DECIMALS; places += 2) {
    const round = (each: number): number => Number(each.toFixed(places));
    const rounded = round(value);
    const isBlurred = (mark: number): boolean =>
      Math.abs(value - mark) <= 10 ** -places &&
      (Math.sign(rounded - mark) !== Math.sign(value - mark) || (mark !== value && rounded === round(mark)));
    if ((places >= NOISE_DECIMALS || !Number.isInteger(rounded)) && !landmarks.some(isBlurred)) return rounded;
  }
  return value;
}
