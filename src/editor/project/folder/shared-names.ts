// Graphs share names with the files that they link to or use, so a rename spreads: to each graph that holds a file
// which it changed, and from there to the other files that this graph holds.

import { graphsOf } from "../../../analysis/editing/graphs.ts";
import type { Named } from "../../../analysis/names/names.ts";
import {
  type RenameRefusal,
  rename,
  renameInCharacters,
  renameRefusal,
  tiedNames,
} from "../../../analysis/names/rename.ts";
import { groupBy } from "../../../common/lists.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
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
  "type",
  "member",
  "object",
];

export interface FolderRename {
  /** The graph of each file that changes. */
  graphs: Map<string, Graph>;
  refusal?: { reason: RenameRefusal; path: string };
}

/** A name being typed is tried on the same folder at each keystroke, and mentions are remembered by document. */
const lastDocuments = new WeakMap<Files, ReadonlyMap<string, Graph>>();

function documentsIn(files: Files): ReadonlyMap<string, Graph> {
  if (!lastDocuments.has(files)) {
    const readable = [...files].filter(([, { graph }]) => graph);
    lastDocuments.set(files, new Map(readable.map(([path]) => [path, withLinked(files, path)])));
  }
  return lastDocuments.get(files)!;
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

/** Renames something that the file at `start` names, wherever the folder shares it. */
export function renameInFolder(files: Files, start: string, name: Named, to: string): FolderRename {
  const file = name.file === undefined ? start : resolveLink(start, name.file);
  const named = SHARED_KINDS.includes(name.kind) ? name : { ...name, file };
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
    for (const [member, graph] of split(files, path, rename(document, named, to, path, tied))) {
      if (graphs.has(member) || sameParts(graph, files.get(member)!.graph)) continue;
      graphs.set(member, graph);
      for (const holder of holders.get(member)!) reached.add(holder.path);
    }
  }
  const renamed = new Set(graphs.keys());
  for (const [path, { graph }] of files) {
    const holder = graphs.get(path) ?? graph;
    const followed = holder && renameInCharacters(holder, (link) => renamed.has(resolveLink(path, link)), named, to);
    if (followed !== holder) graphs.set(path, followed!);
  }
  return { graphs };
}
