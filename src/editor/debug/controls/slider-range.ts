export interface Range {
  min: number;
  max: number;
}

/** To the next of 1, 2, 5, 10, 20… */
function roundUp(amount: number): number {
  const unit = 10 ** Math.floor(Math.log10(amount));
  return unit * ([1, 2, 5].find((step) => step * unit >= amount) ?? 10);
}

/** The declared range, with any missing end guessed from a usual value. A typed value may lie outside it. */
export function sliderRange({ min, max }: Partial<Range>, usual: number): Range {
  const room = roundUp(Math.max(2 * Math.abs(usual), Number.isInteger(usual) ? 10 : 1));
  const floor = usual < 0 ? -room : 0;
  const low = min ?? (max !== undefined && max <= floor ? max - room : floor);
  return { min: low, max: max !== undefined && max > low ? max : Math.max(room, low + room) };
}
