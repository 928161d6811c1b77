/** None of these is the accent, green, red or amber, which have meanings of their own. */
export const COLOURS = ["grey", "brown", "pink", "purple", "sky", "teal"] as const;

/** A saved colour as CSS: one of the names, which follow the theme, or `#rrggbb`. Anything else is no colour. */
export function cssColour(saved: unknown): string | undefined {
  if (COLOURS.includes(saved as never)) return `var(--tint-${saved})`;
  return typeof saved === "string" && /^#([\da-f]{3}){1,2}$/i.test(saved) ? saved : undefined;
}
