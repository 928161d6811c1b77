// A change to several files, which happens all at once.
import type { Graph } from "../../compiler/graph/types.ts";
import { type FileId, type FolderFile, sameParts, withEdit, withLayout } from "./folder/file.ts";
import { type Move, type Moves, withLinksFollowing, withMoves } from "./folder/moves.ts";
import type { Difference, Step } from "./history.ts";
import type { ProjectState } from "./table.ts";

/** Every path is as it is before the moves. */
export interface Transaction {
  /** The new graph of each file. A path that has no file gets one. */
  graphs?: Iterable<readonly [string, Graph]>;
  /** Files to put at free paths. */
  create?: Iterable<readonly [string, FolderFile]>;
  remove?: readonly string[];
  /** Links follow. */
  moves?: Moves;
}

interface Applied extends Pick<Step, "differences" | "removed" | "moved"> {
  state: Pick<ProjectState, "files" | "path" | "moves">;
}

/** The project after a transaction, and what that changed. An automatic layout alone is not worth a write. */
export function applied(state: ProjectState, transaction: Transaction, isAutomaticLayout = false): Applied {
  const { graphs = [], create = [], remove = [], moves = new Map<string, string>() } = transaction;
  const files = new Map(state.files);
  const differences = new Map<FileId, Difference>();
  const removed = remove.map((path) => [path, files.get(path)!] as const);
  for (const path of remove) files.delete(path);
  for (const [path, graph] of graphs) {
    const old = files.get(path);
    if (sameParts(old?.graph, graph)) continue;
    const file = old && isAutomaticLayout ? withLayout(old, graph) : withEdit(old, graph);
    files.set(path, file);
    differences.set(file.id, { path, before: old?.graph, after: graph });
  }
  for (const [path, file] of create) {
    files.set(path, file);
    differences.set(file.id, { path, after: file.graph });
  }
  const moved = Array.from(moves, ([from, to]): Move => ({ id: files.get(from)?.id, from, to }));
  const next = { files, path: state.path, moves: state.moves };
  if (moves.size === 0) return { state: next, differences, removed, moved };
  return { state: withMoves({ ...next, files: withLinksFollowing(files, moves) }, moves), differences, removed, moved };
}
