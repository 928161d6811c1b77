// Graphs that are linked share names, so a rename spreads: to each graph that links to one that it changed,
// and from there to the others that this graph links to.

import { graphsOf } from "../../../analysis/editing/graphs.ts";
import type { Named } from "../../../analysis/names/names.ts";
import { type RenameRefusal, rename, renameInCharacters, renameRefusal } from "../../../analysis/names/rename.ts";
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

function documentsIn(files: Files): Map<string, Graph> {
  return new Map([...files].filter(([, { graph }]) => graph).map(([path]) => [path, withLinked(files, path)]));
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
  const waiting = documentsIn(files);
  const graphs = new Map<string, Graph>();
  for (let path: string | undefined = start; path !== undefined; ) {
    const document = waiting.get(path)!;
    waiting.delete(path);
    const reason = renameRefusal(document, named, to, path);
    if (reason) return { graphs, refusal: { reason, path } };
    for (const [member, graph] of split(files, path, rename(document, named, to, path))) {
      if (!graphs.has(member) && !sameParts(graph, files.get(member)!.graph)) graphs.set(member, graph);
    }
    path = [...waiting].find(([other, each]) =>
      [...split(files, other, each).keys()].some((member) => graphs.has(member)),
    )?.[0];
  }
  const renamed = new Set(graphs.keys());
  for (const [path, { graph }] of files) {
    const holder = graphs.get(path) ?? graph;
    const followed = holder && renameInCharacters(holder, (link) => renamed.has(resolveLink(path, link)), named, to);
    if (followed !== holder) graphs.set(path, followed!);
  }
  return { graphs };
}
