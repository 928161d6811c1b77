// Graphs share names with the files that they link to or use, so a rename spreads: to each graph that holds a file
// which it changed, and from there to the other files that this graph holds.

import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { findUses, mentionsIn } from "../../../analysis/names/mentions.ts";
import { type Named, namedKey } from "../../../analysis/names/names.ts";
import {
  type RenameRefusal,
  rename,
  renameInCharacters,
  renameRefusal,
  tiedNames,
} from "../../../analysis/names/rename.ts";
import { groupBy } from "../../../common/lists.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { isShared } from "../../../compiler/graph/uses.ts";
import { own } from "../../../compiler/graph/values.ts";
import { followInnerRename } from "../../../edits/inner-rename.ts";
import { type Files, sameParts } from "./file.ts";
import { splitLinked, withLinked } from "./links.ts";

const SHARED_KINDS: readonly Named["kind"][] = [
  "variable",
  "event",
  "field",
  "host",
  "claim",
  "tag",
  "type",
  "member",
  "object",
];

export interface FolderRename {
  /** The graph of each file that changes. */
  graphs: Map<string, Graph>;
  refusal?: { reason: RenameRefusal; path: string };
}

/** By a file's graph. Mentions are remembered by document, so one whose files have not changed keeps its identity. */
const lastDocuments = new WeakMap<Graph, Graph>();

function documentAt(files: Files, path: string): Graph {
  const graph = files.get(path)!.graph!;
  const [last, document] = [lastDocuments.get(graph), withLinked(files, path)];
  const [had, has] = [Object.entries(last?.graphs ?? {}), Object.entries(document.graphs ?? {})];
  const isSame = had.length === has.length && had.every(([key, each]) => own(document.graphs, key) === each);
  if (!last || !isSame) lastDocuments.set(graph, document);
  return lastDocuments.get(graph)!;
}

function documentsIn(files: Files): Map<string, Graph> {
  return new Map([...files].filter(([, { graph }]) => graph).map(([path]) => [path, documentAt(files, path)]));
}

/** Something that the file at `start` names, as the whole folder names it. */
function inFolder(start: string, name: Named): Named {
  if (SHARED_KINDS.includes(name.kind)) return name;
  return { ...name, file: name.file === undefined ? start : resolveLink(start, name.file) };
}

/**
 * Where the rest of the folder uses something that a shared file declares, leaving out the files that the document
 * at `start` holds. To give a variable a default of one's own is a use. Each place has its file's path in the folder.
 */
export function usesElsewhere(files: Files, start: string, name: Named): Place[] {
  if (!files.get(start)?.graph) return [];
  const [named, opened] = [inFolder(start, name), documentAt(files, start)];
  const held = graphsOf(opened, start);
  if (![...held.values()].some(isShared)) return [];
  const homes = mentionsIn(opened, start).flatMap(({ named: each, declares, place: { file } }) =>
    declares && isShared(held.get(file)!) && namedKey(each) === namedKey(named) ? [file] : [],
  );
  if (homes.length === 0) return [];
  const places = [...documentsIn(files)].flatMap(([path, document]) => {
    const members = graphsOf(document, path);
    return homes.some((home) => members.has(home)) ? findUses(document, named, path, named.kind === "variable") : [];
  });
  const outside = places.filter(({ file }) => !held.has(file));
  return [...new Map(outside.map((place) => [JSON.stringify(place), place])).values()];
}

/** The documents of the files that link to the graph at `holder`, each with that graph as it carries it. */
export function documentsLinkingTo(files: Files, holder: string): { file: Graph; graph: Graph }[] {
  return [...documentsIn(files)].flatMap(([path, file]) => {
    const graph = path === holder ? undefined : graphsOf(file, path).get(holder);
    return graph ? { file, graph } : [];
  });
}

function split(files: Files, path: string, document: Graph): Map<string, Graph> {
  return splitLinked(document, path, (key) => !own(files.get(path)!.graph!.graphs, key));
}

/** The graphs that change when nodes of the file at `holder` get other ids: those that write `Link/Inner`. */
export function renameNodeInFolder(files: Files, holder: string, ids: ReadonlyMap<string, string>): Map<string, Graph> {
  const followed = [...documentsIn(files)].map(
    ([path, document]) =>
      [path, split(files, path, followInnerRename(document, holder, ids, path)).get(path)!] as const,
  );
  return new Map(followed.filter(([path, graph]) => !sameParts(graph, files.get(path)!.graph)));
}

const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const wordsByGraph = new WeakMap<Graph, ReadonlySet<string>>();

function wordsIn(graph: Graph): ReadonlySet<string> {
  if (!wordsByGraph.has(graph)) {
    const texts: string[] = [];
    JSON.stringify({ ...graph, layout: undefined }, (key, value) => {
      texts.push(key, typeof value === "string" ? value : "");
      return value;
    });
    wordsByGraph.set(graph, new Set(texts.join(" ").match(WORD)));
  }
  return wordsByGraph.get(graph)!;
}

/** Quick enough for each keystroke. A name that no file writes can clash with none. */
export function isWrittenIn(files: Files, name: string): boolean {
  const words = name.match(WORD) ?? [];
  return [...files.values()].some(({ graph }) => graph && words.every((word) => wordsIn(graph).has(word)));
}

/** What `renameInFolder` would refuse in the document at `start` alone. */
export function refusalAt(files: Files, start: string, name: Named, to: string): FolderRename["refusal"] {
  const reason = renameRefusal(documentAt(files, start), inFolder(start, name), to, start);
  return reason && { reason, path: start };
}

/** Reads, a step for each, the graphs that a rename at `start` is likely to reach. The rename then finds them read. */
export function* readingForRename(files: Files, start: string): Generator<void> {
  const held = graphsOf(documentAt(files, start), start);
  for (const [path, { graph }] of files) {
    const document = graph && documentAt(files, path);
    if (document && [...graphsOf(document, path).keys()].some((each) => held.has(each))) mentionsIn(document, path);
    yield;
  }
}

/** Renames something that the file at `start` names, wherever the folder shares it. */
export function renameInFolder(files: Files, start: string, name: Named, to: string): FolderRename {
  const named = inFolder(start, name);
  const documents = documentsIn(files);
  const holdings = [...documents].flatMap(([path, document]) =>
    Array.from(split(files, path, document).keys(), (member) => ({ member, path })),
  );
  const holders = groupBy(holdings, ({ member }) => member);
  const graphs = new Map<string, Graph>();
  const tied = new Set<string>();
  const reached = new Set([start]);
  for (const path of reached) {
    const document = documents.get(path)!;
    const reason = renameRefusal(document, named, to, path, tied);
    if (reason) return { graphs, refusal: { reason, path } };
    for (const key of tiedNames(document, named, path, tied)) tied.add(key);
    for (const [member, graph] of split(files, path, rename(document, named, to, path, tied, graphs))) {
      if (graphs.has(member) || sameParts(graph, files.get(member)!.graph)) continue;
      graphs.set(member, graph);
      for (const holder of holders.get(member)!) reached.add(holder.path);
    }
  }
  for (const [path, { graph }] of files) {
    const holder = graphs.get(path) ?? graph;
    const followed = holder && renameInCharacters(holder, (link) => reached.has(resolveLink(path, link)), named, to);
    if (followed !== holder) graphs.set(path, followed!);
  }
  return { graphs };
}
