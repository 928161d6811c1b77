// Renames something that a graph declares, along with every use of it.

import { type NameTable, withName } from "../../arena/names.ts";
import { groupBy } from "../../common/lists.ts";
import { mapChildren, mapEntries } from "../../compiler/graph/mapping.ts";
import type { Graph, GraphNode, State } from "../../compiler/graph/types.ts";
import { usedFiles } from "../../compiler/graph/uses.ts";
import { isTypeName } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { OWNER_NAME } from "../../compiler/language/code.ts";
import { isName, quote, unquote, WORDS } from "../../compiler/language/tokens.ts";
import { addressKey, setIn, valueIn } from "../editing/address.ts";
import { graphsOf, mapGraphs } from "../editing/graphs.ts";
import { patch, renameKey } from "../editing/records.ts";
import { distinctSpots, mentionsIn, spotKey } from "./mentions.ts";
import { isDefined, type Mention, type Named, namedKey } from "./names.ts";

export type RenameRefusal = "empty" | "unspellable" | "reserved" | "taken" | "captures";

const ARENA_TABLES: Partial<Record<Named["kind"], NameTable>> = {
  variable: "blackboard",
  host: "host",
  event: "events",
  field: "fields",
  member: "objects",
};

/**
 * The mentions of something, and of whatever has to keep the same name. When a named condition reads `range`
 * in two states that each have their own, renaming one alone would break the other.
 */
function tiedMentions(all: readonly Mention[], named: Named, known?: ReadonlySet<string>): Mention[] {
  const namesakes = all.filter((mention) => mention.named.name === named.name);
  const byNamed = groupBy(namesakes, (mention) => namedKey(mention.named));
  const bySpot = groupBy(namesakes, spotKey);
  const tied = new Set([namedKey(named), ...[...byNamed.keys()].filter((key) => known?.has(key))]);
  for (const key of tied) {
    for (const spot of new Set(byNamed.get(key)?.map(spotKey))) {
      for (const other of bySpot.get(spot)!) tied.add(namedKey(other.named));
    }
  }
  return [...tied].flatMap((key) => byNamed.get(key) ?? []);
}

/** The `namedKey` of all that a rename changes in this file. Give them to the rename of each other file, as `tied`. */
export function tiedNames(file: Graph, named: Named, path: string, tied: ReadonlySet<string>): string[] {
  return tiedMentions(mentionsIn(file, path), named, tied).map((each) => namedKey(each.named));
}

/** In a damaged graph two nodes can have one id, so the text at a mention's place may be another's, and is kept. */
function spelt(text: string, { named, place: { start, end }, mark, suffix = "" }: Mention, to: string): string {
  const written = text.slice(start, end);
  if ((mark ? unquote(written) : written) !== named.name + suffix) return text;
  const name = to + suffix;
  return start === undefined ? name : text.slice(0, start) + (mark ? quote(name, mark) : name) + text.slice(end);
}

function respell<T>(holder: T, mention: Mention, to: string): T {
  const { path } = mention.place;
  if (!mention.isKey) {
    const text = valueIn(holder, path);
    return typeof text === "string" ? setIn(holder, path, spelt(text, mention, to)) : holder;
  }
  const [tablePath, key] = [path.slice(0, -1), String(path.at(-1))];
  const table = valueIn(holder, tablePath);
  return isRecord(table) ? setIn(holder, tablePath, renameKey(table, key, spelt(key, mention, to))) : holder;
}

/** An order in which no change moves the place of a later one. */
function insideOut(a: Mention, b: Mention): number {
  return (
    Number(a.isKey ?? false) - Number(b.isKey ?? false) ||
    b.place.path.length - a.place.path.length ||
    (b.place.start ?? 0) - (a.place.start ?? 0)
  );
}

/** One text, with these mentions in it renamed. */
export function renamedText(text: string, mentions: readonly Mention[], to: string): string {
  return mentions.toSorted(insideOut).reduce((rest, mention) => spelt(rest, mention, to), text);
}

function respellAll(file: Graph, mentions: readonly Mention[], to: (named: Named) => string, path?: string): Graph {
  const byFile = groupBy(distinctSpots(mentions).sort(insideOut), (mention) => mention.place.file);
  const inGraph = (graph: Graph, at?: string): Graph => {
    const byNode = groupBy(byFile.get(at) ?? [], (mention) => mention.place.node);
    const apply = <T>(holder: T, node?: string): T =>
      (byNode.get(node) ?? []).reduce((rest, mention) => respell(rest, mention, to(mention.named)), holder);
    const visit = (node: GraphNode): GraphNode => apply(mapChildren(node, visit), node.id);
    return byNode.size === 0 ? graph : { ...apply(graph), root: visit(graph.root) as State };
  };
  return mapGraphs(file, inGraph, path);
}

/**
 * The file with every mention renamed; the same object if it has none. To follow a rename through a folder,
 * call it for each other file with that file's `path`, and with `named.file` as a path in the same folder.
 * The carried files that `done` has were renamed through another graph, and may be left as they are.
 */
export function rename(
  file: Graph,
  named: Named,
  to: string,
  path?: string,
  tied?: ReadonlySet<string>,
  done?: ReadonlyMap<string | undefined, unknown>,
): Graph {
  if (to === named.name) return file;
  const mentions = tiedMentions(mentionsIn(file, path), named, tied);
  const renamed = respellAll(
    file,
    mentions.filter(({ place }) => !done?.has(place.file)),
    () => to,
    path,
  );
  const table = ARENA_TABLES[named.kind];
  if (!table) return renamed;
  // A linked graph can have a scene of its own, in which it runs with just the graphs that it links to.
  const changed = new Set(mentions.map(({ place }) => place.file));
  const follow = (graph: Graph, at?: string): Graph =>
    isRecord(graph.scene) && (changed.has(at) || (at === path && changed.size > 0))
      ? patch(graph, { scene: withName(graph.scene, table, named.name, to) })
      : graph;
  return mapGraphs(renamed, follow, path);
}

/** Many renames at once, of a file by itself. The caller sees to it that no new name is taken. */
export function renameAll(file: Graph, nameFor: (named: Named) => string | undefined): Graph {
  const mentions = mentionsIn(file).filter(({ named }) => nameFor(named) !== undefined);
  const renamed = respellAll(file, mentions, (named) => nameFor(named)!);
  if (!isRecord(renamed.scene)) return renamed;
  const scene = mentions.reduce((rest, { named }) => {
    const table = ARENA_TABLES[named.kind];
    return table ? withName(rest, table, named.name, nameFor(named)!) : rest;
  }, renamed.scene);
  return patch(renamed, { scene });
}

/** The graph, with those characters of its scene that run another file following a rename in that file. */
export function renameInCharacters(
  graph: Graph,
  wasRenamed: (link: string) => boolean,
  named: Named,
  to: string,
): Graph {
  const table = ARENA_TABLES[named.kind];
  const follow = (character: unknown): unknown => {
    if (!isRecord(character) || typeof character.graph !== "string" || !wasRenamed(character.graph)) return character;
    const { values, variant } = character;
    if (!table) {
      const spell = (name: unknown): unknown => (name === named.name ? to : name);
      return patch(character, { variant: Array.isArray(variant) ? mapEntries(variant, spell) : spell(variant) });
    }
    const hasValue = table === "blackboard" && isRecord(values) && Object.hasOwn(values, named.name);
    return withName(
      hasValue ? { ...character, values: renameKey(values, named.name, to) } : character,
      table,
      named.name,
      to,
    );
  };
  if ((!table && named.kind !== "variant") || !isRecord(graph.scene)) return graph;
  return patch(graph, { scene: patch(graph.scene, { characters: mapEntries(graph.scene.characters, follow) }) });
}

function tableKey({ place: { file, node, path } }: Mention): string {
  return JSON.stringify([file, node, path.slice(0, -1)]);
}

/** Why a name cannot be used, whatever the graph holds. */
function spellingRefusal({ kind, name }: Named, to: string): RenameRefusal | undefined {
  if (to.trim() === "") return "empty";
  if (kind === "variant" || kind === "invariant" || kind === "claim" || kind === "tag") return undefined;
  if (kind === "object") return to === OWNER_NAME || name === OWNER_NAME ? "reserved" : undefined;
  if (kind === "type") return isTypeName(to) ? undefined : isName(to) ? "reserved" : "unspellable";
  if (kind === "event") return to === "*" ? "reserved" : undefined;
  if (WORDS.includes(to) || (kind === "field" && to === "name")) return "reserved";
  return isName(to) ? undefined : "unspellable";
}

/** Why a rename would change what the graph does, if it would. */
export function renameRefusal(
  file: Graph,
  named: Named,
  to: string,
  path?: string,
  tied?: ReadonlySet<string>,
): RenameRefusal | undefined {
  if (to === named.name) return undefined;
  const misspelt = spellingRefusal(named, to);
  if (misspelt) return misspelt;
  const before = mentionsIn(file, path);
  if (!before.some((each) => each.named.name === to)) return undefined;
  const moved = tiedMentions(before, named, tied);
  const declared = new Set(
    before
      .filter((each) => each.declares || ["builtin", "event", "object", "tag"].includes(each.named.kind))
      .map((each) => namedKey(each.named)),
  );
  const renamedKey = ({ named: old, suffix = "" }: Mention): string =>
    namedKey({ ...old, name: old.kind === "event" ? to + suffix : to });
  if (moved.some((mention) => declared.has(renamedKey(mention)))) return "taken";
  const isBeside = ({ named: other, place }: Mention): boolean =>
    other.kind === "local" && other.name === to && moved.some((each) => addressKey(each.place) === addressKey(place));
  if (named.kind === "local" && before.some(isBeside)) return "taken";
  // A graph and the shared files that it uses have one set of these names.
  const graphs = graphsOf(file, path);
  const homes = new Set(moved.map((each) => each.named.file));
  const views = Array.from(graphs, ([at, graph]) => [at, ...usedFiles(graph, at, (each) => graphs.get(each)).keys()]);
  const beside = new Set(views.filter((view) => view.some((each) => homes.has(each))).flat());
  const isAlike = (kind: Named["kind"]): boolean => (named.kind === "variant" ? kind === "variant" : isDefined(kind));
  const isRival = ({ named: other, declares }: Mention): boolean =>
    declares === true && other.name === to && beside.has(other.file) && isAlike(other.kind);
  if (isAlike(named.kind) && before.some(isRival)) return "taken";

  // An object may have fields of several types, and one value would take the place of the other.
  const tables = new Set(moved.filter(({ isKey }) => isKey).map(tableKey));
  if (
    named.kind === "member" &&
    before.some((each) => each.isKey && each.named.name === to && tables.has(tableKey(each)))
  )
    return "taken";

  // If the new name hides another, or is hidden by one, something ends up with fewer uses than it had.
  const movedSet = new Set(moved);
  const involved = before.filter(
    (each) =>
      each.named.kind !== "event" &&
      (movedSet.has(each) || (each.named.name === to && declared.has(namedKey(each.named)))),
  );
  // A local goes by an offset, which a rename can move, so those of one text are counted together.
  const keyOf = ({ named: each, place }: Mention): string =>
    namedKey({ ...each, name: to, ...(each.kind === "local" && { owner: addressKey(place) }) });
  const had = groupBy(involved, keyOf);
  const after = mentionsIn(
    respellAll(file, moved, () => to, path),
    path,
  ).filter((each) => each.named.name === to);
  const has = groupBy(after, keyOf);
  const loses = [...had].some(
    ([key, mentions]) => distinctSpots(has.get(key) ?? []).length < distinctSpots(mentions).length,
  );
  return loses ? "captures" : undefined;
}
