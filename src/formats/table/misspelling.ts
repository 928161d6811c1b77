import { nearest } from "../../compiler/graph/nearest.ts";

/** Shorter names, such as 追击 and 攻击, are one letter apart by chance. */
const SHORTEST = 4;
/** Keeps a huge table of unknown targets from taking quadratic time. Past it they are only warned of. */
const MOST_COMPARISONS = 100_000;

/** `Phase2` is not a misspelling of `Phase1`, so only names with the same digits are compared. */
function digitsOf(name: string): string {
  return name.replace(/\D/g, "");
}

/** A function that finds which of these names a name is a misspelling of. */
export function misspellingFinder(names: readonly string[]): (name: string) => string | undefined {
  const groups = new Map<string, string[]>();
  for (const name of names.filter(({ length }) => length >= SHORTEST)) {
    const digits = digitsOf(name);
    if (!groups.has(digits)) groups.set(digits, []);
    groups.get(digits)!.push(name);
  }
  let comparisons = 0;
  return (name) => {
    const candidates = groups.get(digitsOf(name)) ?? [];
    comparisons += candidates.length;
    return comparisons > MOST_COMPARISONS ? undefined : nearest(name, candidates);
  };
}
