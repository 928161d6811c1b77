import { groupBy } from "../../common/lists.ts";
import { align, contentOf, identityOf } from "../diff/align.ts";
import { fingerprint, type Keys } from "../diff/values.ts";
import { type Side, type Versions, withConflicts } from "./conflict.ts";

/** What makes an item that both sides added one item, in the order in which it is tried. */
const SAMENESS: readonly ((item: Keys) => string | undefined)[] = [
  (item) => fingerprint(item),
  (item) => (item.id === undefined ? undefined : fingerprint([item.id, identityOf(item)])),
  contentOf,
  (item) => (item.id === undefined ? identityOf(item) : undefined),
];

/** For each item, the nearest one before it that all versions have. */
function predecessors(keys: readonly string[], others: readonly string[]): string[] {
  const shared = new Set(others);
  let last = "";
  return keys.map((key) => (last = shared.has(key) ? key : last));
}

/**
 * The items of three versions of a list, in order, under keys that are equal for what is one item. `doubtful` has the
 * keys of those that a side may have replaced. In a list that `repeats`, equal items in different places are two.
 */
export function keyItems(
  lists: Versions<readonly Keys[]>,
  repeats: boolean,
): { items: Versions<Map<string, Keys>>; doubtful: Set<string> } {
  const guessed = new Set<number>();
  const keysOf = (side: Side): string[] =>
    align(lists.base, lists[side], guessed).map((origin, at) => (origin === undefined ? `${side} ${at}` : `${origin}`));
  const [ours, theirs] = [keysOf("ours"), keysOf("theirs")];
  const unpaired = new Set([...ours.keys()].filter((at) => ours[at]!.startsWith("ours")));
  const gaps = { ours: predecessors(ours, theirs), theirs: predecessors(theirs, ours) };
  for (const sameness of SAMENESS) {
    const signOf = (side: Side, at: number): string | undefined => {
      const sign = sameness(lists[side][at]!);
      return sign && repeats ? `${gaps[side][at]} ${sign}` : sign;
    };
    const added = groupBy(unpaired, (at) => signOf("ours", at));
    for (const at of lists.theirs.keys()) {
      const twin = theirs[at]!.startsWith("theirs") ? added.get(signOf("theirs", at) ?? "")?.shift() : undefined;
      if (twin === undefined) continue;
      theirs[at] = ours[twin]!;
      unpaired.delete(twin);
    }
  }

  const ourIds = new Set([...unpaired].map((at) => lists.ours[at]!.id));
  const taken = new Set([...lists.ours, ...lists.theirs].map(({ id }) => id));
  /** Two people who number their transitions both reach for the same next id. */
  const withFreeId = (item: Keys, key: string): Keys => {
    if (typeof item.id !== "string" || !key.startsWith("theirs") || !ourIds.has(item.id)) return item;
    let number = 2;
    while (taken.has(`${item.id}-${number}`)) number++;
    const id = `${item.id}-${number}`;
    return withConflicts({ ...item, id }, [{ kind: "added", ours: item.id, theirs: id }]);
  };
  const items = {
    base: new Map(lists.base.map((item, at) => [`${at}`, item])),
    ours: new Map(lists.ours.map((item, at) => [ours[at]!, item])),
    theirs: new Map(lists.theirs.map((item, at) => [theirs[at]!, withFreeId(item, theirs[at]!)])),
  };
  return { items, doubtful: new Set(Array.from(guessed, String)) };
}
