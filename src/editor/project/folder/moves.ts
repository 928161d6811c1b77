// Files that change their paths, and the links that have to follow them.
import { groupBy } from "../../../common/lists.ts";
import { nodeIds } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { linkedPaths } from "../../../edits/carry.ts";
import type { ProjectState } from "../table.ts";
import { type FileId, type Files, type FolderFile, isDraft, sameGraph, toBeWritten, withEdit } from "./file.ts";
import { relink } from "./links.ts";
import { baseName, freePath, takenAmong } from "./paths.ts";

/** From old path to new, all at the same moment. */
export type Moves = ReadonlyMap<string, string>;

export interface Move {
  /** Absent for a place that links lead to, and that has no file. */
  id?: FileId;
  from: string;
  to: string;
}

type Placed = readonly [string, FolderFile];
type Places = Pick<ProjectState, "files" | "path" | "moves">;

/** Where a path is after some moves, made in turn. */
export function following(moves: readonly Moves[]): (path: string) => string {
  return (path) => moves.reduce((at, each) => each.get(at) ?? at, path);
}

export function withMoves({ files, path, moves: earlier }: Places, moves: Moves): Places {
  const moved = following([moves]);
  return {
    files: new Map(Array.from(files, ([at, file]) => [moved(at), file])),
    path: moved(path),
    moves: [...earlier, moves],
  };
}

/** The files at their old paths, with the links that they need once the moves are made. A new draft that moves is saved. */
export function withLinksFollowing(files: Files, moves: Moves): Files {
  const moved = following([moves]);
  const follow = (file: FolderFile, path: string): FolderFile => {
    if (!file.graph || (file.unreadable && !file.conflict)) return file;
    const graph = relink(file.graph, path, moved);
    if (isDraft(file)) return { ...file, graph, saved: moves.has(path) && !file.removed ? undefined : graph };
    return graph === file.graph ? file : withEdit(file, graph);
  };
  return new Map(Array.from(files, ([path, file]) => [path, follow(file, path)]));
}

/** The moves that give a folder another path. They include carried and missing graphs, whose links then stay as written. */
export function folderMoves(files: Files, from: string, to: string): Moves {
  const linked = [...files].flatMap(([path, { graph }]) =>
    graph ? linkedPaths(graph).map((link) => resolveLink(path, link)) : [],
  );
  const moves = [...files.keys(), ...linked]
    .filter((path) => path.startsWith(from))
    .map((path) => [path, to + path.slice(from.length)] as const);
  return new Map(moves.filter(([path, target]) => files.has(path) || !files.has(target)));
}

/** Free paths for files that were removed before `moves`, and their links brought up to date. */
export function placesToRestore(
  gone: readonly Placed[],
  moves: readonly Moves[],
  files: Files,
): [string, FolderFile][] {
  const moved = following(moves);
  const isTaken = takenAmong(files.keys());
  const placed = new Map<string, Placed>();
  const places = new Map<string, string>();
  for (const [path, file] of gone) {
    // The open file stays on display when another tab deletes it, and gives way to the real one.
    const givesWay = (at: string): boolean => !!file.graph && !!files.get(at)?.removed && isDraft(files.get(at)!);
    const there = files.get(path);
    const isRestored = file.graph && there && !isDraft(there) && sameGraph(there.graph, file.graph);
    if (isRestored) continue;
    const free = [moved(path), path].find((each) => (!isTaken(each) || givesWay(each)) && !placed.has(each));
    const place = free ?? freePath(path, new Map<string, unknown>([...files, ...placed]));
    placed.set(place, [path, file]);
    if (!places.has(path)) places.set(path, place);
  }
  return Array.from(placed, ([place, [path, old]]) => {
    const file = toBeWritten(old);
    const graph = file.graph && relink(file.graph, path, (target) => places.get(target) ?? moved(target), place);
    return [place, { ...file, graph }];
  });
}

/** What a file has in common with itself at another path, from the surest sign to the least sure. */
const SIGNS: readonly ((path: string, file: FolderFile) => unknown[] | undefined)[] = [
  (path, { stored }) => [baseName(path), stored?.revision],
  (_, { stored }) => [stored?.revision],
  (path, { graph }) => graph && [baseName(path), graph.name, graph.root.id],
  (_, { graph }) => graph && [graph.name, ...[...nodeIds(graph.root)].sort()],
];

/** Which of the files that have gone are those that have appeared. `recorded` are the moves that editors have made. */
export function detectMoves(gone: Files, appeared: Files, recorded: readonly Moves[]): Moves {
  const [sources, targets] = [new Map(gone), new Map(appeared)];
  const moves = new Map<string, string>();
  const pair = (from: string, to: string | undefined): void => {
    if (to === undefined || !targets.delete(to)) return;
    sources.delete(from);
    moves.set(from, to);
  };
  // Older moves may be of other files that once had the same path.
  for (let start = recorded.length - 1; start >= 0 && sources.size * targets.size > 0; start--) {
    const moved = following(recorded.slice(start));
    for (const from of sources.keys()) if (recorded[start]!.has(from)) pair(from, moved(from));
  }
  for (const sign of sources.size * targets.size > 0 ? SIGNS : []) {
    const bySign = (files: Files): Map<string, string[]> =>
      groupBy([...files.keys()], (path) => JSON.stringify(sign(path, files.get(path)!) ?? []));
    const candidates = bySign(targets);
    for (const [key, paths] of bySign(sources)) {
      const matches = key === "[]" ? undefined : candidates.get(key);
      if (paths.length === 1 && matches?.length === 1) pair(paths[0]!, matches[0]);
    }
  }
  return moves;
}
