import { create } from "zustand";
import { persist } from "zustand/middleware";
import { notify } from "../ui/notices.ts";
import { remembered } from "../ui/preferences.ts";
import { english } from "./en/language.ts";
import { type Language, setLanguage, t } from "./text.ts";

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

export const useLanguageChoice = create<{ choice: Locale | "browser" }>()(
  persist(() => ({ choice: "browser" as Locale | "browser" }), remembered("language")),
);

/** The language on show, which follows the choice once its text has arrived. */
export const useLocale = create<Locale>(() => "en");

function wantedLocale(): Locale {
  const { choice } = useLanguageChoice.getState();
  return choice !== "browser" && Object.hasOwn(LANGUAGES, choice) ? choice : preferredLocale(navigator.languages);
}

async function showWanted(): Promise<void> {
  const locale = wantedLocale();
  try {
    const language = await LANGUAGES[locale].load();
    if (locale !== wantedLocale()) return;
    setLanguage(language);
    document.documentElement.lang = locale;
    useLocale.setState(locale, true);
  } catch {
    notify({ tone: "error", title: t("language.failed") });
  }
}

/** Keeps the text in step with the user's choice and the browser's languages. */
export function startLanguage(): Promise<void> {
  window.addEventListener("languagechange", showWanted);
  useLanguageChoice.subscribe(showWanted);
  return showWanted();
}
