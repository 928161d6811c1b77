import { create } from "zustand";

/** Lower is better: the whole text, its start, a word's start, anywhere, every word somewhere, the words' initials. */
function distance(text: string, wanted: string): number {
  const at = text.indexOf(wanted);
  if (at === 0) return text === wanted ? 0 : 1;
  if (at > 0) return text[at - 1] === " " ? 2 : 3;
  if (wanted.split(" ").every((word) => text.includes(word))) return 4;
  return text.replace(/(\S)\S*\s*/g, "$1").startsWith(wanted) ? 5 : Infinity;
}

const plain = (text: string): string => text.normalize("NFKC").toLowerCase();

/** The items that match, best first. A match in an item's first text beats an equal one in its others. */
export function bestMatches<T>(items: readonly T[], query: string, textsOf: (item: T) => string[], most: number): T[] {
  const wanted = plain(query).trim();
  if (wanted === "") return items.slice(0, most);
  const scoreOf = (item: T): number =>
    Math.min(...textsOf(item).map((text, place) => distance(plain(text), wanted) + (place > 0 ? 2.5 : 0)));
  return items
    .map((item) => ({ item, score: scoreOf(item) }))
    .filter(({ score }) => score < Infinity)
    .sort((a, b) => a.score - b.score)
    .slice(0, most)
    .map(({ item }) => item);
}

/** What narrows the displayed list. */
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
