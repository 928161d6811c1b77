// Widths come from a table, not from the browser, so that a graph has the same shape on every machine.

/** The widths of Inter's characters in ems; slightly generous. */
const WIDTHS = new Map<string, number>(
  (
    [
      [0.27, "ijlI"],
      [0.3, " .,:;'!·"],
      [0.39, "ftr()[]/\\|`"],
      [0.48, '1-_"*{}'],
      [0.57, "acksvxyzJL?"],
      [0.63, "bdeghnopqu023456789EF"],
      [0.67, "+=<>~&#$BPRSTZ"],
      [0.9, "mwM"],
      [1, "W%@→↔"],
    ] as const
  ).flatMap(([width, letters]) => [...letters].map((letter): [string, number] => [letter, width])),
);

function emWidth(letter: string): number {
  const code = letter.codePointAt(0)!;
  if (code >= 0x1f000 || (code >= 0x2600 && code < 0x2800)) return 1.35;
  // From Hangul and the CJK blocks on, letters are square.
  return WIDTHS.get(letter) ?? (code >= 0x1100 ? 1.02 : 0.75);
}

/** No box is wider than this many letters, so there is no need to measure more. */
const MOST_LETTERS = 200;

export function textWidth(text: string, fontSize: number, bold = false): number {
  let ems = 0;
  for (const letter of text.slice(0, MOST_LETTERS)) ems += emWidth(letter);
  return Math.ceil(ems * fontSize * (bold ? 1.04 : 1));
}
