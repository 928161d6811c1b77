// Breaks sentences into lines.
import { gapBetween, type Word } from "../../../sentences/words.ts";
import { textWidth } from "./text-width.ts";

const FONT = 11;
/** Also in sentence.css. */
const CHIP_PADDING = 8;
/** A word with the space before it, or up to four Chinese characters with their punctuation. */
const UNBROKEN = /\s*(?:\p{Script=Han}{1,4}|[^\s\p{Script=Han}]+)[，：；、）”]*|\s+$/gu;

export function wordsWidth(words: readonly Word[], bold = false): number {
  return words.reduce((sum, { text, kind }, at) => {
    const gap = gapBetween(words[at - 1]?.text ?? "", text);
    return sum + (kind ? CHIP_PADDING + textWidth(text, FONT, bold) : textWidth(gap + text, FONT, bold));
  }, 0);
}

function broken(words: readonly Word[], width: number, most: number, bold: boolean): Word[][] {
  const lines: Word[][] = [[]];
  for (const word of words) {
    // A chip stays whole if a line can hold it.
    const isWhole = lines.length === most || (word.kind && wordsWidth([word], bold) <= width);
    for (const [at, text] of (isWhole ? [word.text] : (word.text.match(UNBROKEN) ?? [])).entries()) {
      const line = lines.at(-1)!;
      const last = at > 0 ? line.at(-1) : undefined;
      const longer = last ? line.with(-1, { ...last, text: last.text + text }) : [...line, { ...word, text }];
      const staysOn = line.length === 0 || lines.length === most || /^[\s,;:)，：；、）]*$/.test(text);
      if (staysOn || wordsWidth(longer, bold) <= width) lines[lines.length - 1] = longer;
      else lines.push([{ ...word, text: text.trimStart() }]);
    }
  }
  return lines;
}

/** At most `most` lines, of which the last takes what is left. They are about as long as each other, so the box is narrow. */
export function wrapWords(words: Word[], width: number, most: number, bold = false): Word[][] {
  const whole = wordsWidth(words, bold);
  if (whole <= width) return [words];
  const greedy = broken(words, width, most, bold);
  for (let narrower = whole / greedy.length + 10; narrower < width; narrower += 20) {
    const even = broken(words, narrower, most + 1, bold);
    if (even.length <= greedy.length) return even;
  }
  return greedy;
}
