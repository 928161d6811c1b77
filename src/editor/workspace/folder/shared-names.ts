// Graphs that are linked share names, so a rename spreads: to each graph that links to one that it changed,
// and from there to the others that this graph links to.
import { resolveLink } from "../../../runtime/graph/paths.ts";
import type { Graph } from "../../../runtime/graph/types.ts";
import { own } from "../../document/records.ts";
import type { Named } from "../../refactor/names.ts";
import { type RenameRefusal, rename, renameRefusal } from "../../refactor/rename.ts";
import type { Files } from "../workspace.ts";
import { sameParts } from "./file.ts";
import { splitLinked, withLinked } from "./links.ts";

const SHARED_KINDS: readonly Named["kind"][] = ["variable", "event", "field", "host"];

export interface FolderRename {
  /** The graph of each file that changes. */
  graphs: Map<string, Graph>;
  refusal?: { reason: RenameRefusal; path: string };
}

/** Renames something that the file at `start` names, wherever the folder shares it. */
export function renameInFolder(files: Files, start: string, name: Named, to: string): FolderRename {
  const file = name.file === undefined ? start : resolveLink(start, name.file);
  const named = SHARED_KINDS.includes(name.kind) ? name : { ...name, file };
  const split = (path: string, document: Graph): Map<string, Graph> =>
    splitLinked(document, path, (key) => !own(files.get(path)!.graph!.graphs, key));
  const waiting = new Map(
    [...files].filter(([, { graph }]) => graph).map(([path]) => [path, withLinked(files, path)] as const),
  );
  const graphs = new Map<string, Graph>();
  for (let path: string | undefined = start; path !== undefined; ) {
    const document = waiting.get(path)!;
    waiting.delete(path);
    const reason = renameRefusal(document, named, to, path);
    if (reason) return { graphs, refusal: { reason, path } };
    for (const [member, graph] of split(path, rename(document, named, to, path))) {
      if (!graphs.has(member) && !sameParts(graph, files.get(member)!.graph)) graphs.set(member, graph);
    }
    path = [...waiting].find(([other, each]) =>
      [...split(other, each).keys()].some((member) => graphs.has(member)),
    )?.[0];
  }
  return { graphs };
}
