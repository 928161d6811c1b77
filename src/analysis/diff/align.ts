// Tells which item of a list is which item of an earlier version.

import { groupBy } from "../../common/lists.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { allKeys, fingerprint, isItemList, type Keys, same, without } from "./values.ts";

/** Comparing each with each is quadratic, so a larger group of lookalikes is paired in order. */
const MOST_COMPARED = 2500;

/** What an item is known by when it has no id: a name, or a trigger and a target. */
export function identityOf({ name, event, on, to }: Keys): string | undefined {
  if (name === undefined && event === undefined && to === undefined) return undefined;
  return fingerprint({ name, event, to, on: on === "tick" ? undefined : on });
}

export function contentOf(item: Keys): string {
  return fingerprint(without(item, "id", "mergeConflicts"));
}

/** A point for each key that both have, and another if its value is the same. */
function likeness(a: Keys, b: Keys): number {
  const shared = allKeys(a).filter((key) => Object.hasOwn(b, key));
  return shared.length + shared.filter((key) => same(a[key], b[key], key)).length;
}

/** Items with different ids are different, and so are scenarios that share neither a name nor a step. */
function mayBeOne(a: Keys, b: Keys): boolean {
  if (a.id !== undefined && b.id !== undefined) return same(a.id, b.id);
  if (a.name === b.name || !Array.isArray(a.steps) || !Array.isArray(b.steps)) return true;
  const steps = new Set(a.steps.map((step) => fingerprint(step)));
  return b.steps.some((step) => steps.has(fingerprint(step)));
}

function leavesOf(value: unknown, trail = "", key = ""): string[] {
  if (value && isItemList(value)) return value.flatMap((item) => leavesOf(item, trail));
  if (!isRecord(value)) return [`${trail} ${fingerprint(value, key)}`];
  return Object.entries(value).flatMap(([each, inner]) => leavesOf(inner, `${trail}/${each}`, each));
}

/** Whether an item kept something, and lost or changed one value at most. Otherwise it may have been replaced. */
function isSmallEdit(before: Keys, after: Keys): boolean {
  const [had, has] = [leavesOf(before), new Set(leavesOf(after))];
  const lost = had.filter((leaf) => !has.has(leaf)).length;
  return lost === 0 || (lost === 1 && had.length > 1);
}

/**
 * For each item of `after`, its position in `before`: by id, by content, by trigger and target, then by position.
 * `doubtful` is given the positions in `before` whose match is only the best guess.
 */
export function align(
  before: readonly Keys[],
  after: readonly Keys[],
  doubtful = new Set<number>(),
): (number | undefined)[] {
  const origins: (number | undefined)[] = after.map(() => undefined);
  const free = new Set(before.keys());

  const pairUp = (olds: number[], news: number[]): void => {
    const isInOrder = olds.length * news.length > MOST_COMPARED;
    const pairs = isInOrder
      ? olds.slice(0, news.length).map((old, at) => ({ old, now: news[at]!, score: 0 }))
      : olds.flatMap((old) => news.map((now) => ({ old, now, score: likeness(before[old]!, after[now]!) })));
    const isOpen = ({ old, now }: (typeof pairs)[number]): boolean =>
      free.has(old) && origins[now] === undefined && mayBeOne(before[old]!, after[now]!);
    pairs.sort((a, b) => b.score - a.score);
    for (const equals of groupBy(pairs, ({ score }) => score).values()) {
      const open = equals.filter(isOpen);
      const [byOld, byNew] = [groupBy(open, ({ old }) => old), groupBy(open, ({ now }) => now)];
      for (const pair of open) {
        if (!isOpen(pair)) continue;
        origins[pair.now] = pair.old;
        free.delete(pair.old);
        if (isInOrder || byOld.get(pair.old)!.length + byNew.get(pair.now)!.length > 2) doubtful.add(pair.old);
      }
    }
  };
  const matchBy = (oldKey: (at: number) => string | undefined, newKey: (at: number) => string | undefined): void => {
    const olds = groupBy(free, oldKey);
    const news = groupBy(after.keys(), (at) => (origins[at] === undefined ? newKey(at) : undefined));
    for (const [key, group] of news) if (key !== undefined) pairUp(olds.get(key) ?? [], group);
  };

  const idOf = ({ id }: Keys): string | undefined => (id === undefined ? undefined : fingerprint(id));
  for (const keyOf of [idOf, contentOf, identityOf]) {
    matchBy(
      (at) => keyOf(before[at]!),
      (at) => keyOf(after[at]!),
    );
  }

  // What is left is paired within each gap, which is named by the matched item before it.
  let last = -1;
  const oldGaps = before.map((_, at) => (last = free.has(at) ? last : at));
  const unnamed = new Set(free);
  last = -1;
  const newGaps = origins.map((origin) => (last = origin ?? last));
  matchBy(
    (at) => String(oldGaps[at]),
    (at) => String(newGaps[at]),
  );
  for (const [at, origin = -1] of origins.entries()) {
    if (unnamed.has(origin) && !isSmallEdit(before[origin]!, after[at]!)) doubtful.add(origin);
  }
  return origins;
}
