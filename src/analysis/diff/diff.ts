import type { Path, Place } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { type Bearer, formerNamesIn, withFormerNames } from "../editing/former-names.ts";
import { align } from "./align.ts";
import { flatten, idOf, samePlace } from "./flatten.ts";
import { candidateOf, withCandidate } from "./renamed-candidates.ts";
import { contextRenames, withContextRename } from "./renamed-contexts.ts";
import { tableOf } from "./renamed-declarations.ts";
import { withNodeNames } from "./renamed-nodes.ts";
import { findRenames } from "./renames.ts";
import { entryPath, namedIn, respellAll } from "./respell.ts";
import {
  allKeys,
  dig,
  ITEM_LISTS,
  isDefault,
  isGraph,
  isItemList,
  isPositional,
  itemName,
  type Keys,
  queryItems,
  type Role,
  same,
  spelledOut,
  type Trail,
  without,
  withStandIns,
  writtenItem,
} from "./values.ts";

/** One way in which two versions of a graph differ. */
export interface Difference {
  kind: "added" | "removed" | "changed" | "renamed" | "moved" | "reordered";
  /** In the newer version's names and positions. A removed item has its old position. */
  place: Pick<Place, "file" | "node" | "path">;
  /** Values; or names, parents' ids or lists of names, for the last three kinds. A whole node has neither. */
  before?: unknown;
  after?: unknown;
  /** For a whole node that was added or removed, the id of its parent. */
  parent?: string;
}

type At = Difference["place"];

export function isLayout({ place }: Difference): boolean {
  return place.node === undefined && place.path[0] === "layout";
}

/** Whether it is only about how a box is drawn. Sticky notes are in the layout too, but they are words. */
export function isDrawing(difference: Difference): boolean {
  const { place, before, after } = difference;
  const hasNotes =
    place.path[2] === "notes" || (place.path.length === 2 && dig(before ?? after, "notes") !== undefined);
  return isLayout(difference) && !hasNotes;
}

function below(at: At, ...keys: Path): At {
  return { ...at, path: [...at.path, ...keys] };
}

function* diffOrder<T>(before: T[], after: T[], place: At, nameOf: (item: T) => string): Generator<Difference> {
  const [had, has] = [new Set(before), new Set(after)];
  const [was, now] = [before.filter((each) => has.has(each)), after.filter((each) => had.has(each))];
  if (was.some((each, at) => each !== now[at]))
    yield { kind: "reordered", place, before: was.map(nameOf), after: now.map(nameOf) };
}

/** `written` gives an item as the file has it, and `inside` the differences within one. */
function* diffItems(
  before: Keys[],
  after: Keys[],
  at: At,
  inside: (was: Keys, now: Keys, at: At) => Iterable<Difference>,
  written: (item: Keys) => unknown = (item) => item,
): Generator<Difference> {
  const origins = align(before, after);
  const positions = new Map(origins.map((origin, index) => [origin, index]));
  for (const [index, item] of before.entries()) {
    if (!positions.has(index)) yield { kind: "removed", place: below(at, index), before: written(item) };
  }
  for (const [index, item] of after.entries()) {
    const origin = origins[index];
    if (origin === undefined) yield { kind: "added", place: below(at, index), after: written(item) };
    else yield* inside(before[origin]!, item, below(at, index));
  }
  yield* diffOrder([...before.keys()], origins, at, (origin) => itemName(after[positions.get(origin)!]!));
}

export function* diffValue(before: unknown, after: unknown, trail: Trail, place: At): Generator<Difference> {
  if (isDefault(before, trail) && isDefault(after, trail)) return;
  const [was, now] = [spelledOut(before, trail), spelledOut(after, trail)];
  // A whole section that comes or goes is told by its entries.
  const isTable = (value: unknown): value is Keys | undefined =>
    isRecord(value) || (value === undefined && trail.length === 1);
  const [olds, news] = [queryItems(before ?? [], trail), queryItems(after ?? [], trail)];
  if (olds && news) {
    const written = (item: Keys): unknown => writtenItem(item, trail);
    const inside = (old: Keys, item: Keys, at: At): Iterable<Difference> =>
      diffValue(written(old), written(item), [...trail, String(at.path.at(-1))], at);
    yield* diffItems(olds, news, place, inside, written);
  } else if (isTable(was) && isTable(now)) {
    for (const key of allKeys(was, now))
      yield* diffValue(own(was, key), own(now, key), [...trail, key], below(place, key));
    if (isPositional(trail)) yield* diffOrder(allKeys(was), allKeys(now), place, String);
  } else if (before === undefined) {
    if (after !== undefined) yield { kind: "added", place, after };
  } else if (after === undefined) yield { kind: "removed", place, before };
  else if (!same(before, after, trail.at(-1))) yield { kind: "changed", place, before, after };
}

function* diffKeys(before: Keys, after: Keys, role: Role, at: At): Generator<Difference> {
  for (const key of allKeys(before, after)) {
    const [was, now, itemRole] = [own(before, key), own(after, key), own(ITEM_LISTS[role], key)];
    if (was === now) continue;
    if (itemRole && isItemList(was) && isItemList(now))
      yield* diffItems(was ?? [], now ?? [], below(at, key), (old, item, place) =>
        diffKeys(old, item, itemRole, place),
      );
    else yield* diffValue(was, now, [key], below(at, key));
  }
}

function* diffNodes(before: Graph, after: Graph, top: At): Generator<Difference> {
  const [olds, news] = [flatten(before), flatten(after)];
  const name = (key: string | undefined): string | undefined => key && idOf(key);
  for (const now of news.values()) {
    const was = olds.get(now.key);
    const place = { ...top, node: idOf(now.key) };
    if (!was) yield { kind: "added", place, parent: name(now.parent) };
    else if (!samePlace(was, now)) yield { kind: "moved", place, before: name(was.parent), after: name(now.parent) };
    yield* diffKeys(was?.own ?? { id: now.own.id }, now.own, "node", place);
    if (was) yield* diffOrder(was.below, now.below, below(place, "children"), idOf);
  }
  for (const { key, parent } of olds.values()) {
    if (!news.has(key)) yield { kind: "removed", place: { ...top, node: idOf(key) }, parent: name(parent) };
  }
}

/** The graphs that every one of these versions carries. */
export function carriedByAll(...versions: Graph[]): string[] {
  return Object.keys(versions[0]!.graphs ?? {}).filter((path) =>
    versions.every(({ graphs }) => isRecord(graphs) && isGraph(own(graphs, path))),
  );
}

/** The keys of a graph, without its nodes, the carried graphs that are compared by themselves, and its version, which changes no run. */
function topOf(graph: Graph, carried: string[]): Keys {
  const top = without(graph as unknown as Keys, "root", "statewood");
  return carried.length === 0 ? top : { ...top, graphs: without(graph.graphs!, ...carried) };
}

/** What a rename does to `formerly` is part of that rename. */
function withListsOf(after: Graph, bearer: Bearer, renames: readonly { to: string }[], before: Graph): Graph {
  const lists = renames.length > 0 ? formerNamesIn(after, bearer) : undefined;
  return renames.reduce((graph, { to }) => withFormerNames(graph, bearer, to, lists!.get(to) ?? []), before);
}

function* diffGraph(original: Graph, after: Graph, top: At): Generator<Difference> {
  const { declarations: respellings, nodes } = findRenames(original, after);
  const renames = new Map(nodes.map(({ from, to }) => [from, to]));
  const renamed = withNodeNames(respellAll(original, respellings), renames);
  const variables = respellings.filter(({ table }) => table === "blackboard");
  let before = withListsOf(after, "node", nodes, withListsOf(after, "variable", variables, renamed));
  for (const { table, from, to } of respellings)
    yield {
      kind: "renamed",
      place: below(top, ...entryPath(table, to)),
      before: namedIn(table, from).name,
      after: namedIn(table, to).name,
    };
  for (const [from, to] of renames) yield { kind: "renamed", place: { ...top, node: to }, before: from, after: to };
  for (const query of Object.keys(tableOf(after, "queries"))) {
    const [from, to] = [candidateOf(before, query), candidateOf(after, query)];
    const followed = to !== undefined && to !== from && withCandidate(before, query, to);
    if (!followed) continue;
    before = followed;
    yield { kind: "renamed", place: below(top, "queries", query, "each"), before: from, after: to };
  }
  for (const each of contextRenames(before, after)) {
    const followed = withContextRename(before, each);
    if (!followed) continue;
    before = followed;
    const place = below({ ...top, node: each.holder }, "context", each.to);
    yield { kind: "renamed", place, before: each.from, after: each.to };
  }
  yield* diffNodes(before, after, top);
  const carried = carriedByAll(before, after);
  yield* diffKeys(topOf(before, carried), topOf(after, carried), "graph", top);
  for (const file of carried) yield* diffGraph(before.graphs![file]!, after.graphs![file]!, { file, path: [] });
}

/** How `after` differs from `before`. A rename is one difference, however many uses followed it. */
export function diffGraphs(before: Graph, after: Graph): Difference[] {
  return [...diffGraph(withStandIns(before), withStandIns(after), { path: [] })];
}
