import { create } from "zustand";
import { persist } from "zustand/middleware";
import { remembered } from "../preferences.ts";

export type ThemeChoice = "system" | "light" | "dark";

export const useTheme = create<{ choice: ThemeChoice }>()(
  persist(() => ({ choice: "system" as ThemeChoice }), remembered("theme")),
);

/** Keeps `data-theme` on the page in step with the user's choice and the system's preference. */
export function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const { choice } = useTheme.getState();
    const dark = choice === "system" ? system.matches : choice === "dark";
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  system.addEventListener("change", apply);
  useTheme.subscribe(apply);
  apply();
}
