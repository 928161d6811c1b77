import { create } from "zustand";
import { persist } from "zustand/middleware";
import { notify } from "../ui/notices.ts";
import { remembered } from "../ui/preferences.ts";
import { LANGUAGES, type Locale, preferredLocale } from "./languages.ts";
import { setLanguage, t } from "./text.ts";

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
