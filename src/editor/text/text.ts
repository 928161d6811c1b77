import { en } from "./en/index.ts";

export type TextKey = keyof typeof en;

/** Text with `{name}` placeholders, or a pair of them chosen by the value called `count`. */
export type Message = string | { one: string; other: string };

/** What a language supplies. */
export type Catalogue = Record<TextKey, Message>;

const catalogue: Catalogue = en;
const plurals = new Intl.PluralRules("en");

/** The interface text for a key, with its placeholders filled. */
export function t(key: TextKey, values: Record<string, string | number> = {}): string {
  const message = catalogue[key];
  const text =
    typeof message === "string" ? message : message[plurals.select(Number(values.count)) === "one" ? "one" : "other"];
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => (Object.hasOwn(values, name) ? `${values[name]}` : whole));
}
