// A sentence is a list of words, some of which are drawn as chips.
import { blanksIn } from "../../compiler/graph/says.ts";
import { currentLanguage, type TextKey, t } from "../text/text.ts";

export interface Word {
  text: string;
  /** A chip is a variable, a fixed value or an argument. A value is what a run saw. */
  kind?: "chip" | "value";
  title?: string;
}

const HAN_MEETS_LATIN = /^(\p{Script=Han}[\w(]|[\w)°]\p{Script=Han})$/u;

/** Chinese has no spaces, except beside digits and Latin letters. */
export function gapBetween(before: string, after: string): string {
  return HAN_MEETS_LATIN.test(before.slice(-1) + after.slice(0, 1)) ? " " : "";
}

export function textOf(words: readonly Word[]): string {
  return words.reduce((text, word) => text + gapBetween(text, word.text) + word.text, "");
}

export const chip = (text: string): Word[] => [{ text, kind: "chip" }];

export function joinWords(parts: readonly Word[][], separator: string): Word[] {
  return parts.flatMap((part, at) => (at > 0 ? [{ text: separator }, ...part] : part));
}

/** A sentence with words in each of its `{blanks}`. */
export function fillBlanks(sentence: string, wordsFor: (blank: string) => Word[]): Word[] {
  let from = 0;
  const words = blanksIn(sentence).flatMap(({ name, start, end }) => {
    const lead = { text: sentence.slice(from, start - 1) };
    from = end + 1;
    return [lead, ...wordsFor(name)];
  });
  return [...words, { text: sentence.slice(from) }].filter(({ text }) => text !== "");
}

/** The interface's own sentences have the blanks `{a}`, `{b}` and `{c}`. */
export function fillInOrder(sentence: string, ...parts: Word[][]): Word[] {
  return fillBlanks(sentence, (blank) => parts["abc".indexOf(blank)] ?? chip("…"));
}

/** `moveTo` and `move_to` are "move to". An abbreviation keeps its capitals. */
export function splitName(name: string): string {
  const words = name.split(/_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/).filter(Boolean);
  return words.map((word) => (/^[A-Z][A-Z\d]+$/.test(word) ? word : word.toLowerCase())).join(" ") || name;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The interface's text for a key that is made from a user's name, if there is any. */
export function knownText(key: string): string | undefined {
  return Object.hasOwn(currentLanguage().catalogue, key) ? t(key as TextKey) : undefined;
}

/** What a parameter or a field is called. The interface knows the usual ones in each language. */
export const wordFor = (name: string): string => knownText(`word.${name}`) ?? splitName(name);

/** Statements on one line. */
export function oneLine(text: string): string {
  return text
    .trim()
    .replace(/([^\s;{,(])[ \t]*\n\s*(?=[^\s}])/g, "$1; ")
    .replace(/\s+/g, " ");
}
