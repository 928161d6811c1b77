export interface Range {
  min: number;
  max: number;
}

/** The declared range, with any missing end guessed from a usual value. A typed value may lie outside it. */
export function sliderRange({ min, max }: Partial<Range>, usual: number): Range {
  const room = 10 ** Math.ceil(Math.log10(Math.max(2 * Math.abs(usual), Number.isInteger(usual) ? 10 : 1)));
  const floor = usual < 0 ? -room : 0;
  const low = min ?? (max !== undefined && max <= floor ? max - room : floor);
  return { min: low, max: max !== undefined && max > low ? max : Math.max(room, low + room) };
}
