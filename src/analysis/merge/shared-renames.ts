// Git merges one file at a time, so the rename of a shared declaration shows in a graph only as uses that changed.
// The shared files tell such a rename from an edit, and the uses that the other side has added then follow it.
import type { Graph } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { compile } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import { flatten } from "../diff/flatten.ts";
import { newPassages } from "../diff/passages.ts";
import { KINDS } from "../diff/respell.ts";
import { dig, type Keys, without } from "../diff/values.ts";
import { graphsOf } from "../editing/graphs.ts";
import { patch, unlessEmpty } from "../editing/records.ts";
import { mentionsIn } from "../names/mentions.ts";
import { type Named, namedKey } from "../names/names.ts";
import { rename } from "../names/rename.ts";
import { type Conflict, otherSide, SIDES, type Side, type Versions } from "./conflict.ts";

/** Linked graphs and shared files, by path. */
type Lent = Record<string, Graph>;

const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
const FOLLOWED: readonly Named["kind"][] = [...Object.values(KINDS).filter((kind) => kind !== "variant"), "field"];

/** Each word of `before` that is another word in `after`, where a text or a key is otherwise the same. */
function swappedWords(before: Graph, after: Graph): [from: string, to: string][] {
  const found = new Map<string, [string, string]>();
  const compare = (was: unknown, now: unknown): void => {
    if (was === now) return;
    if (typeof was === "string" && typeof now === "string") {
      const [olds, news] = [was.match(WORD) ?? [], now.match(WORD) ?? []];
      for (const [at, word] of olds.length === news.length ? olds.entries() : [])
        if (word !== news[at]) found.set(`${word} ${news[at]}`, [word, news[at]!]);
    } else if (was && now && typeof was === "object" && typeof now === "object") {
      for (const [key, item] of Object.entries(was)) compare(item, dig(now, key));
      const [gone, come] = [Object.keys(was), Object.keys(now)];
      for (const [at, key] of gone.entries()) if (dig(now, key) === undefined) compare(key, come[at]);
    }
  };
  const news = flatten(after);
  for (const { key, own } of flatten(before).values()) compare(own, news.get(key)?.own);
  const [was, now] = [before, after].map((graph) => without(graph as unknown as Keys, "root", "layout", "graphs"));
  compare(was, now);
  return [...found.values()];
}

function lend(graph: Graph, lent: Lent): Graph {
  return { ...graph, graphs: { ...graph.graphs, ...lent } };
}

/** A graph with nothing but the files that `graph` takes from outside. */
function holderOf(graph: Graph, links: Links | undefined): Graph {
  const carried = graphsOf(graph);
  const outside = [...compile(graph, { links, orShared: true }).files].filter(([path]) => !carried.has(path));
  return { statewood: graph.statewood, uses: graph.uses, root: { id: "Root" }, graphs: Object.fromEntries(outside) };
}

function declares(holder: Graph, named: Named): boolean {
  return mentionsIn(holder).some((each) => each.declares && namedKey(each.named) === namedKey(named));
}

function mentions(graph: Graph, lent: Lent, named: Named): boolean {
  return mentionsIn(lend(graph, lent)).some(
    (each) => each.place.file === undefined && namedKey(each.named) === namedKey(named),
  );
}

/** Something that a side calls by another name wherever the base used it. */
interface SharedRename {
  named: Named;
  to: string;
  /** The files from outside, with the old name. */
  lent: Lent;
  /** If not, the side may have begun to use something else, which it declared in a version that cannot be seen here. */
  isCertain: boolean;
}

function renamesBy(side: Side, versions: Versions<Graph>, links: Record<Side, Links | undefined>): SharedRename[] {
  const { base, [side]: changed } = versions;
  const swaps = changed.uses ? swappedWords(base, changed) : [];
  if (swaps.length === 0) return [];
  const holder = holderOf(changed, links[side]);
  const others = links.ours === links.theirs ? undefined : holderOf(changed, links[otherSide(side)]);
  const shared = mentionsIn(holder).filter(
    (each) => each.declares && FOLLOWED.includes(each.named.kind) && isShared(holder.graphs![each.place.file!]!),
  );
  return swaps.flatMap(([from, to]) =>
    shared.flatMap(({ named }) => {
      if (named.name !== from && named.name !== to) return [];
      const [old, fresh] = [from, to].map((name) => ({ ...named, name })) as [Named, Named];
      const hasNew = named.name === to;
      if (declares(holder, hasNew ? old : fresh)) return [];
      const flipped = rename(holder, named, hasNew ? from : to).graphs!;
      const [before, after] = hasNew ? [flipped, holder.graphs!] : [holder.graphs!, flipped];
      const hasLeft = mentions(base, before, old) && !mentions(changed, before, old);
      if (!hasLeft || mentions(base, after, fresh) || !mentions(changed, after, fresh)) return [];
      // An event needs no declaration, so a missing one proves nothing.
      const wasThere = others ? declares(others, old) && !declares(others, fresh) : named.kind !== "event";
      return { named: old, to, lent: before, isCertain: hasNew && wasThere };
    }),
  );
}

/** The versions under the names that the shared files now have, and a conflict for each use that may have to follow. */
export function followSharedRenames(
  given: Versions<Graph>,
  links: Record<Side, Links | undefined>,
): { versions: Versions<Graph>; conflicts: Conflict[] } {
  const versions = { ...given };
  const conflicts: Conflict[] = [];
  for (const side of links.ours ? SIDES : []) {
    const by = otherSide(side);
    for (const { named, to, lent, isCertain } of renamesBy(side, versions, links)) {
      for (const version of isCertain ? (["base", by] as const) : []) {
        const renamed = rename(lend(versions[version], lent), named, to);
        const carried = Object.entries(renamed.graphs!).filter(([path]) => !Object.hasOwn(lent, path));
        versions[version] = patch(renamed, { graphs: unlessEmpty(carried) && Object.fromEntries(carried) });
      }
      const added = isCertain ? [] : newPassages(lend(versions.base, lent), lend(versions[by], lent));
      for (const { place, mentions: inside } of added) {
        if (inside.some((each) => namedKey(each.named) === namedKey(named)))
          conflicts.push({ kind: "hidden", by, place, name: named.name });
      }
    }
  }
  return { versions, conflicts };
}
