import { mapVersions, SIDES, type Versions } from "./conflict.ts";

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
  const sets = Object.values(versions).map((keys) => new Set(keys));
  const isCommon = (key: string): boolean => wanted.has(key) && sets.every((set) => set.has(key));
  const common = mapVersions(versions, (keys) => keys.filter(isCommon));

  const [front, end]: [string[], string[]] = [[], []];
  const followers = new Map(common.base.map((key): [string, string[]] => [key, []]));
  const placed = new Set(common.base);
  for (const side of SIDES) {
    let gap = common.base.length > 0 ? front : end;
    for (const key of versions[side]) {
      if (isCommon(key)) gap = key === common[side].at(-1) ? end : followers.get(key)!;
      else if (wanted.has(key) && !placed.has(key)) gap.push(key);
      if (wanted.has(key)) placed.add(key);
    }
  }
  end.push(...[...wanted].filter((key) => !placed.has(key)));

  const around = (keys: string[]): string[] => [
    ...front,
    ...keys.flatMap((key) => [key, ...followers.get(key)!]),
    ...end,
  ];
  const combined = combine(common);
  return combined ? { order: around(combined) } : { order: around(common.ours), theirs: around(common.theirs) };
}
