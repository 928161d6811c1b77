import type { Place, Problem } from "../../compiler/graph/problem.ts";
import { parseType, printType } from "../../compiler/graph/value-types.ts";
import type { en } from "./en/index.ts";
import { english } from "./en/language.ts";

export type TextKey = keyof typeof en;

/** Text with `{name}` placeholders, or a pair of them chosen by the value called `count`. */
export type Message = string | { one: string; other: string };

/** One feature's text in another language: the keys of its English, no more and no fewer. */
export type Translation<English> = Record<keyof English, Message>;

/** What a language supplies. */
export type Catalogue = Translation<typeof en>;

export type TextValues = Readonly<Record<string, string | number>>;

export interface Language {
  catalogue: Catalogue;
  plurals: Intl.PluralRules;
  /** The notes and names inside the examples, by their English. */
  exampleText?: ReadonlyMap<string, string>;
  /** The names that their code uses. */
  exampleWords?: ReadonlyMap<string, string>;
  /** The opposite of a sentence with `{blanks}`, if it is plain enough to be sure of that. */
  negate(sentence: string): string | undefined;
  place(place: Place): string;
  cause(problem: Problem): string;
  message(problem: Problem): string;
}

let language: Language = english;

export function currentLanguage(): Language {
  return language;
}

export function setLanguage(next: Language): void {
  language = next;
}

export function fill(text: string, values: TextValues): string {
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => (Object.hasOwn(values, name) ? `${values[name]}` : whole));
}

/** The interface text for a key, with its placeholders filled. The language can change, so keep the key, not this. */
export function t(key: TextKey, values: TextValues = {}): string {
  const { catalogue, plurals } = language;
  const message = catalogue[key];
  if (typeof message === "string") return fill(message, values);
  return fill(message[plurals.select(Number(values.count)) === "one" ? "one" : "other"], values);
}

/** What the interface calls a type. A declared one keeps the name that the user gave it. */
export function typeLabel(written: string): string {
  const key = `type.${written}`;
  if (Object.hasOwn(language.catalogue, key)) return t(key as TextKey);
  const type = parseType(written);
  if (type.kind === "map")
    return t("type.mapOf", { key: typeLabel(printType(type.key)), value: typeLabel(printType(type.value)) });
  return written.endsWith("[]") ? t("type.listOf", { name: written.slice(0, -2) }) : written;
}

const MOST_ITEMS = 8;

/** The first items of a list, and how many more it has. */
export function itemsText(items: readonly unknown[], spell: (item: unknown) => string): string {
  const more = items.length > MOST_ITEMS ? [t("input.more", { count: items.length - MOST_ITEMS })] : [];
  return [...items.slice(0, MOST_ITEMS).map((item) => spell(item)), ...more].join(", ");
}
