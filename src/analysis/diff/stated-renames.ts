// The renames that two versions of a graph state with `formerly`, which no guess may overrule.
import { groupBy } from "../../common/lists.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { type Bearer, formerNamesIn } from "../editing/former-names.ts";

type Pair = readonly [from: string, to: string];

/** New names by old. Where two have an equal claim, neither is taken. */
export function statedRenames(before: Graph, after: Graph, bearer: Bearer): Map<string, string> {
  const [olds, news] = [formerNamesIn(before, bearer), formerNamesIn(after, bearer)];
  const byOldName = (lists: typeof olds): Map<string, Pair[]> =>
    groupBy(
      [...lists].flatMap(([name, list]) =>
        [...new Set(list)].flatMap((old): Pair[] => (old === name ? [] : [[old, name]])),
      ),
      ([old]) => old,
    );
  const [earlier, later] = [byOldName(olds), byOldName(news)];
  // If it had given up the name already, then another had taken that since.
  const isNews = ([from, to]: Pair): boolean =>
    !earlier.get(from)?.some(([, heir]) => heir === to || news.get(to)!.includes(heir));
  const listed = [...later.values()].flat().filter((pair) => olds.has(pair[0]) && isNews(pair));
  const [sources, targets] = [new Set(listed.map(([from]) => from)), new Set(listed.map(([, to]) => to))];
  // Two names for which the editor lists the same older one, or a name that has come back.
  const related = [...olds].flatMap(([from, list]) => {
    if (news.has(from) || sources.has(from)) return [];
    const names = list.flatMap((old) => later.get(old)?.map(([, heir]) => heir) ?? (news.has(old) ? old : []));
    return [...new Set(names)].filter((to) => !olds.has(to) && !targets.has(to)).map((to): Pair => [from, to]);
  });
  const pairs = [...listed, ...related];
  const [byFrom, byTo] = [groupBy(pairs, ([from]) => from), groupBy(pairs, ([, to]) => to)];
  const renames = new Map(pairs.filter(([from, to]) => byFrom.get(from)!.length + byTo.get(to)!.length === 2));
  // A name is free only if its old bearer has another.
  for (let size = -1; size !== renames.size; ) {
    size = renames.size;
    for (const [from, to] of renames) if (olds.has(to) && !renames.has(to)) renames.delete(from);
  }
  return renames;
}
