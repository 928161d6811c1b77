// Takes a step back on top of whatever has happened since, so that nobody else's change goes with it.
import { diffGraphs, isDrawing } from "../../analysis/diff/diff.ts";
import { patch } from "../../analysis/editing/records.ts";
import { mergeGraphs } from "../../analysis/merge/merge.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { linkedPaths } from "../../edits/carry.ts";
import { toEditable, toFile } from "../../edits/set-aside.ts";
import { type FileId, type Files, type FolderFile, sameGraph } from "./folder/file.ts";
import { relink } from "./folder/links.ts";
import { following, type Moves, placesToRestore } from "./folder/moves.ts";
import { takenAmong } from "./folder/paths.ts";
import type { Step } from "./history.ts";
import type { ProjectState, Reversal } from "./table.ts";
import type { Transaction } from "./transaction.ts";

/** `now` without the change from `before` to `after`. Where a later change clashes with that, it holds both. */
function withoutChange(now: Graph, before: Graph, after: Graph): { graph: Graph; hasConflicts: boolean } {
  if (sameGraph(now, after)) return { graph: before, hasConflicts: false };
  const merged = mergeGraphs({ base: toFile(after), ours: toFile(before), theirs: toFile(now) });
  // A box that somebody has dragged since stays where they put it.
  const dragged = Object.fromEntries(merged.overruled.map((id) => [id, own(now.layout, id)]));
  const layout = merged.graph.layout && patch(merged.graph.layout, dragged);
  return { graph: toEditable(patch(merged.graph, { layout })), hasConflicts: merged.conflicts.length > 0 };
}

/** Whether going from `old` to `now` takes back or replaces the user's last edit of a file, as a stale copy of it does. */
export function overwritesEdit(steps: readonly Step[], id: FileId, old: Graph, now: Graph): boolean {
  const differ = (a: Graph, b: Graph): boolean => !diffGraphs(toFile(a), toFile(b)).every(isDrawing);
  const { before, after } =
    steps
      .map(({ differences }) => differences.get(id))
      .findLast((each) => each?.before && differ(each.before, each.after!)) ?? {};
  if (!before || !after) return false;
  const holdsEdit = (graph: Graph): boolean => {
    const without = withoutChange(graph, before, after);
    return !without.hasConflicts && differ(graph, without.graph);
  };
  return !holdsEdit(now) && holdsEdit(old);
}

/** Of files that a step created, those that no other file has come to link to. */
function unlinked(created: readonly string[], files: Files, graphs: ReadonlyMap<string, Graph>): string[] {
  const free = new Set(created);
  const waiting = created.length === 0 ? [] : [...files.keys()].filter((path) => !free.has(path));
  for (const path of waiting) {
    const graph = graphs.get(path) ?? files.get(path)!.graph;
    for (const link of graph ? linkedPaths(graph) : []) {
      if (free.delete(resolveLink(path, link))) waiting.push(resolveLink(path, link));
    }
  }
  return [...free];
}

function movesBack({ moved }: Step, files: Files, paths: ReadonlyMap<FileId, string>): Map<string, string> {
  const leaving = new Set(moved.map(({ to }) => to));
  const isTaken = takenAmong([...files.keys()].filter((path) => !leaving.has(path)));
  const possible = moved.filter(
    ({ id, from, to }) => (id ? paths.get(id) === to : !files.has(to)) && !isTaken(from) && !files.has(from),
  );
  return new Map(possible.map(({ from, to }) => [to, from]));
}

/** `sinceDeletion` are the moves that the folder has recorded since the step deleted files, if it did. */
export function reverse(
  step: Step,
  state: ProjectState,
  sinceDeletion?: readonly Moves[],
): { transaction: Transaction; reversal: Reversal } {
  const { files } = state;
  const paths = new Map(Array.from(files, ([path, { id }]) => [id, path]));
  const since = state.moves.slice(step.movesBefore);
  const graphs = new Map<string, Graph>();
  const [created, conflicted, skipped, unreadable]: [string[], string[], string[], string[]] = [[], [], [], []];

  for (const [id, difference] of step.differences) {
    const path = paths.get(id);
    if (path === undefined) {
      if (difference.before) skipped.push(difference.path);
      continue;
    }
    const [before, after] = [difference.before, difference.after].map((graph) =>
      graph && (since.length > 0 || path !== difference.path)
        ? relink(graph, difference.path, following(since), path)
        : graph,
    );
    const { graph: now, conflict, unreadable: isUnreadable } = files.get(path)!;
    // In a conflict, or once it cannot be read, the stored file holds something that the graph does not.
    const isAsCreated = !before && sameGraph(now, after) && !conflict && !(now && isUnreadable);
    if (!before) (isAsCreated ? created : skipped).push(path);
    else if (!now) unreadable.push(path);
    else {
      const { graph, hasConflicts } = withoutChange(now, before, after!);
      graphs.set(path, graph);
      if (hasConflicts) conflicted.push(path);
    }
  }
  // What a file action removes goes to Recently deleted, as it would if the user deleted it.
  const remove = step.isFileAction ? created : unlinked(created, files, graphs);
  const moves = movesBack(step, files, paths);
  const gone = step.removed.filter(([, { id }]) => !paths.has(id));
  const create: [string, FolderFile][] = placesToRestore(gone, sinceDeletion ?? since, files);
  const removing = new Set(remove);
  skipped.push(
    ...created.filter((path) => !removing.has(path)),
    ...step.moved.filter(({ id, from, to }) => id && !moves.has(to) && paths.get(id) !== from).map(({ to }) => to),
  );
  return {
    transaction: { graphs, create, remove, moves },
    reversal: {
      restored: create.map(([path]) => path),
      removed: remove,
      moved: [...moves].filter(([path]) => files.has(path)).map(([, to]) => to),
      conflicted,
      skipped,
      unreadable,
      reopen: create.find(([, { id }]) => id === step.home)?.[0],
    },
  };
}
