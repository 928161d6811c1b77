const LONGEST_COMPARED = 100;

/** Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replace = previous[column - 1]! + (a[row - 1] === b[column - 1] ? 0 : 1);
      const swapped = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swap = swapped ? twoBack[column - 2]! + 1 : replace;
      current.push(Math.min(replace, swap, previous[column]! + 1, current[column - 1]! + 1));
    }
    twoBack = previous;
    previous = current;
  }
  return previous[b.length]!;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  // The ending that all graph files share is no sign of likeness.
  const { length } = name.replace(".statewood.json", "");
  let toBeat = Math.min(length, Math.max(1, Math.round(length / 3)) + 1);
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) >= toBeat) continue;
    const distance = editDistance(wanted, candidate.toLowerCase());
    if (distance < toBeat) {
      best = candidate;
      toBeat = distance;
    }
  }
  return best;
}

const bare = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
const withoutDigits = (name: string): string => name.replace(/\d/g, "");

/**
 * The candidate that `name` can hardly be anything but a slip for. It is stricter than `nearest`, because it decides
 * whether to refuse a name that would otherwise be ignored: `moveBy` is not `moveTo`, nor `slot2` `slot1`.
 */
export function nearMiss(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  const given = bare(name);
  for (const candidate of candidates) {
    const meant = bare(candidate);
    const shorter = Math.min(given.length, meant.length);
    // Two Latin letters are too few to tell a slip from another word, but two Chinese characters are a whole one.
    const isShort = shorter < 2 || (given.length + meant.length === 4 && /^\w+$/.test(meant));
    const slips = isShort ? 0 : shorter < 7 ? 1 : 2;
    if (candidate === name || Math.abs(given.length - meant.length) > slips) continue;
    if (given === meant || (withoutDigits(given) !== withoutDigits(meant) && editDistance(given, meant) <= slips))
      return candidate;
  }
  return undefined;
}
