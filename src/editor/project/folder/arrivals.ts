// Where files that are opened together go in the folder, so that their links lead to each other.

import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import { linkedPaths, namesFile, outermost } from "../../../edits/carry.ts";
import { isPortable } from "../../../formats/statewood/folder.ts";
import type { ReadFile } from "../read-file.ts";
import { type Files, type FolderFile, isDraft, isUnsaved, sameBytes } from "./file.ts";
import { relink } from "./links.ts";
import { folderOf, freePath } from "./paths.ts";

export interface Arrival {
  /** Where a link expects the file, or else its name. */
  wanted: string;
  path: string;
  /** Absent if the folder has the same file at that path already. */
  file?: FolderFile;
}

interface Wish {
  wanted: string;
  /** The other opened files, by the paths at which this one links to them. */
  links: Map<string, ReadFile>;
}

/** A picked file has a name and no folder, so only the links of the others can say where it belongs. */
function wishesOf(opened: readonly ReadFile[]): Map<ReadFile, Wish> {
  const wishes = new Map<ReadFile, Wish>();
  const visit = (read: ReadFile, wanted: string): void => {
    const links = new Map<string, ReadFile>();
    wishes.set(read, { wanted, links });
    const carried = graphsOf(read.graph);
    const targets = linkedPaths(read.graph).flatMap((key) => (carried.has(key) ? [] : resolveLink(wanted, key)));
    for (const other of opened) {
      const named = targets.filter((target) => namesFile(target, other.name));
      // Of several links with one file name, only one can mean this file.
      const known = wishes.get(other)?.wanted;
      const target = named.find((each) => each === (known ?? folderOf(wanted) + other.name)) ?? named[0];
      if (target === undefined || links.has(target) || (other === read && target !== wanted)) continue;
      links.set(target, other);
      if (known === undefined) visit(other, target);
    }
  };
  for (let left = opened; left.length > 0; left = left.filter((read) => !wishes.has(read))) {
    const top = outermost(left)!;
    visit(top, top.name);
  }
  return wishes;
}

/** Files that can have the path they want come first, so that a new name never takes it from them. */
function pathsFor(wishes: ReadonlyMap<ReadFile, Wish>, files: Files, same: Set<ReadFile>): Map<ReadFile, string> {
  const taken = new Map<string, unknown>(files);
  const paths = new Map<ReadFile, string>();
  const place = (read: ReadFile, path: string): void => {
    paths.set(read, path);
    taken.set(path, read);
  };
  for (const [read, { wanted }] of wishes) {
    const there = files.get(wanted);
    const givesWay = there && taken.get(wanted) === there && isDraft(there);
    if (same.has(read) || givesWay || (isPortable(wanted) && freePath(wanted, taken) === wanted)) place(read, wanted);
  }
  for (const [read, { wanted }] of wishes)
    if (!paths.has(read)) place(read, freePath(isPortable(wanted) ? wanted : read.name, taken));
  return paths;
}

/** Gives each file a path that replaces nothing stored, and makes the links of the others follow it there. */
export function placeArrivals(opened: readonly ReadFile[], files: Files): Map<ReadFile, Arrival> {
  const wishes = wishesOf(opened);
  const isThere = (read: ReadFile): boolean => {
    const there = files.get(wishes.get(read)!.wanted);
    return !!there?.stored && !isUnsaved(there) && sameBytes(there.stored.bytes, read.file.source!.bytes);
  };
  const same = new Set(opened.filter(isThere));
  for (;;) {
    const paths = pathsFor(wishes, files, same);
    const byWanted = new Map([...wishes].reverse().map(([read, { wanted }]) => [wanted, read]));
    const arrivals = new Map<ReadFile, Arrival>();
    const { size } = same;
    for (const [read, { wanted, links }] of wishes) {
      const path = paths.get(read)!;
      const carried = new Set(Object.keys(read.graph.graphs ?? {}).map((key) => resolveLink(wanted, key)));
      const moved = (target: string): string => {
        const other = carried.has(target) ? undefined : (links.get(target) ?? byWanted.get(target));
        return other ? paths.get(other)! : target;
      };
      const graph = relink(read.graph, wanted, moved, path);
      // The folder's copy has the same bytes, but its links lead to other graphs.
      if (graph !== read.graph) same.delete(read);
      arrivals.set(read, {
        wanted,
        path,
        file: same.has(read) ? undefined : { ...read.file, graph, saved: undefined },
      });
    }
    if (same.size === size) return arrivals;
  }
}
