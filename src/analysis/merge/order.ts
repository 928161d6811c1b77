import { mapVersions, otherSide, type Side, type Versions } from "./conflict.ts";

/** Both sides' reorderings at once, unless they moved things to or from the same position. */
function combine({ base, ours, theirs }: Versions<string[]>): string[] | undefined {
  const order = base.map((key, at) => (ours[at] === key ? theirs[at]! : ours[at]!));
  const agrees = base.every((key, at) => theirs[at] === key || theirs[at] === order[at]);
  return agrees && new Set(order).size === order.length ? order : undefined;
}

/**
 * The `wanted` keys in the order that both sides ask for. What a side added stays first, last, or after its neighbour.
 * If the sides disagree, `order` follows ours and `theirs` is the other choice.
 */
export function mergeOrder(
  versions: Versions<readonly string[]>,
  wanted: ReadonlySet<string>,
): { order: string[]; theirs?: string[] } {
  const sets = mapVersions(versions, (keys) => new Set(keys));
  const isShared = (key: string): boolean => wanted.has(key) && sets.ours.has(key) && sets.theirs.has(key);
  const isCommon = (key: string): boolean => isShared(key) && sets.base.has(key);
  const common = mapVersions(versions, (keys) => keys.filter(isCommon));

  /** The keys that all versions have, with the others around them. What both sides added goes where `leader` has it. */
  const around = (keys: string[], leader: Side): string[] => {
    const [front, end]: [string[], string[]] = [[], []];
    const followers = new Map(common.base.map((key): [string, string[]] => [key, []]));
    const forerunners = new Map<string, string[]>();
    const gaps = new Map<string, string[]>();
    for (const side of [leader, otherSide(leader)]) {
      let gap = common.base.length > 0 ? front : end;
      let start = gap.length;
      for (const key of versions[side].filter((each) => wanted.has(each))) {
        if (isCommon(key)) {
          gap = key === common[side].at(-1) ? end : followers.get(key)!;
          start = gap.length;
        } else if (!gaps.has(key)) {
          gap.push(key);
          gaps.set(key, gap);
        } else if (gaps.get(key) === gap) forerunners.set(key, gap.splice(start));
      }
    }
    const rest = [...wanted].filter((key) => !isCommon(key) && !gaps.has(key));
    return [...front, ...keys.flatMap((key) => [key, ...followers.get(key)!]), ...end, ...rest].flatMap((key) => [
      ...(forerunners.get(key) ?? []),
      key,
    ]);
  };
  const combined = combine(common);
  const [order, theirs] = [around(combined ?? common.ours, "ours"), around(combined ?? common.theirs, "theirs")];
  const theirShared = theirs.filter(isShared);
  const agrees = combined && order.filter(isShared).every((key, at) => key === theirShared[at]);
  return agrees ? { order } : { order, theirs };
}
