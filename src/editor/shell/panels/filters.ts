import { create } from "zustand";

/** What narrows the list on show. */
export const useFilters = create(() => ({ text: "", onlyActive: false, onlyLines: false }));

/** Whether each word of a filter is somewhere in the texts. */
export function matches(filter: string, ...texts: string[]): boolean {
  if (filter === "") return true;
  const all = texts.join(" ").toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
