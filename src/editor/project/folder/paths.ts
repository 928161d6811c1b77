import { GRAPH_SUFFIX, isPortable } from "../../../formats/statewood/folder.ts";

const SUFFIXES = /(\.statewood)?\.jsonc?$/i;

/** A path without `.statewood.json`. */
export function stemOf(path: string): string {
  return path.replace(SUFFIXES, "");
}

export function baseName(path: string): string {
  return stemOf(path.slice(folderOf(path).length));
}

/** A folder's path ends in `/`. */
export function isFolder(path: string): boolean {
  return path.endsWith("/");
}

/** Up to and with the last `/`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** Windows and macOS take names that differ only in case, or in how an accent is encoded, for one file. */
export function takenAmong(paths: Iterable<string>): (path: string) => boolean {
  const fold = (name: string): string => name.normalize().toLowerCase();
  const folded = new Set(Array.from(paths, fold));
  return (path) => folded.has(fold(path));
}

export function isTaken(path: string, paths: Iterable<string>): boolean {
  return takenAmong(paths)(path);
}

/** The deepest folder that holds all these paths. */
export function commonFolder(paths: readonly string[]): string {
  let folder = folderOf(paths[0]!);
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}

/** The graph path that is most like `wanted` and is not taken. */
export function freePath(wanted: string, files: ReadonlyMap<string, unknown>): string {
  const stem = isPortable(stemOf(wanted) + GRAPH_SUFFIX) ? stemOf(wanted) : `${folderOf(wanted)}graph`;
  let path = stem + GRAPH_SUFFIX;
  for (let number = 2; isTaken(path, files.keys()); number++) path = `${stem}-${number}${GRAPH_SUFFIX}`;
  return path;
}

/** The folder at the top that is most like `name` and holds none of these paths. */
export function freeFolder(name: string, paths: Iterable<string>): string {
  const isUsed = takenAmong(Array.from(paths, (path) => path.split("/")[0]!));
  let free = name;
  for (let number = 2; isUsed(free); number++) free = `${name}-${number}`;
  return `${free}/`;
}

/** How the file at `from` writes a link to `target`. */
export function linkFrom(from: string, target: string): string {
  const folders = from.split("/").slice(0, -1);
  const parts = target.split("/");
  let shared = 0;
  while (shared < folders.length && folders[shared] === parts[shared]) shared++;
  return [...folders.slice(shared).map(() => ".."), ...parts.slice(shared)].join("/");
}

/** The order in which people list files: `enemy2` comes before `enemy10`. */
export const byName = new Intl.Collator(undefined, { numeric: true }).compare;
