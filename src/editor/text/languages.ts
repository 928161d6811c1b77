import { english } from "./en/language.ts";
import type { Language } from "./text.ts";

/** Each is named in its own words, so that a reader who is lost in another can find it. */
export const LANGUAGES = {
  en: { name: "English", load: async () => english },
  "zh-CN": { name: "简体中文", load: async () => (await import("./zh-CN/language.ts")).chinese },
} satisfies Record<string, { name: string; load: () => Promise<Language> }>;

export type Locale = keyof typeof LANGUAGES;

export const LOCALES = Object.keys(LANGUAGES) as Locale[];

/** The first of the browser's languages that the editor has, whatever its region. */
export function preferredLocale(tags: readonly string[]): Locale {
  const base = (tag: string): string => tag.toLowerCase().split("-")[0]!;
  return tags.flatMap((tag) => LOCALES.filter((locale) => base(locale) === base(tag)))[0] ?? "en";
}
