// Keeps each file as it was when the open one was opened, since those are the names that saved games hold.

import { graphsOf, mapGraphs } from "../../../analysis/editing/graphs.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { type NameChange, withRenameNoted } from "../../../edits/former-names.ts";
import { project } from "../workspace.ts";

let atOpening = project.state;

project.store.subscribe((now) => {
  if (now.opened !== atOpening.opened) atOpening = now;
});

/** A file that has been read again since counts from then. One that was in no storage has no such graph. */
function graphAtOpening(path: string): Graph | undefined {
  const file = project.at(path);
  const unmoved = atOpening.files.get(path);
  const then = unmoved?.id === file?.id ? unmoved : [...atOpening.files.values()].find(({ id }) => id === file?.id);
  if (file?.source && file.source.bytes !== then?.source?.bytes) return file.stored && file.source.graphs[0];
  return then?.stored && then.graph;
}

/** A file's graph after a rename, with `formerly` written in it and in the graphs that it carries. */
export function notingRename(path: string, after: Graph, change: NameChange): Graph {
  const [before, opened] = [project.at(path)?.graph, graphAtOpening(path)];
  if (!before || !opened) return after;
  const [olds, firsts] = [graphsOf(before), graphsOf(opened)];
  return mapGraphs(after, (graph, at) => withRenameNoted(olds.get(at) ?? graph, graph, firsts.get(at), change));
}

/** The same for one of the document's graphs, by its path there. It may be a file, or be carried by the open one. */
export function shownAtOpening(key: string | undefined): Graph | undefined {
  const { path } = project.state;
  const open = graphAtOpening(path);
  return (open && graphsOf(open).get(key)) ?? (key === undefined ? undefined : graphAtOpening(resolveLink(path, key)));
}
