// Finds what has changed in the storage, and takes it into the project. An unsaved edit is never dropped.
import type { StorageFailure } from "../../../formats/statewood/folder.ts";
import { overwritesEdit } from "../reverse.ts";
import type { StoredFile } from "../storage/storage.ts";
import { asFailure } from "../storage/storage.ts";
import type { FileTable } from "../table.ts";
import type { Archive, DeletedFile } from "./archive.ts";
import {
  afterChange,
  bytesToWrite,
  deniedFile,
  type FileId,
  type FolderFile,
  isDraft,
  isUnsaved,
  withoutStaleGraph,
} from "./file.ts";
import { detectMoves, type Moves, withLinksFollowing, withMoves } from "./moves.ts";
import { commonFolder } from "./paths.ts";

const READS_AT_ONCE = 50;

export interface Scan {
  present: ReadonlySet<string>;
  /** The files that are not at the revision that the project knows. */
  changed: ReadonlyMap<string, StoredFile>;
  failures: ReadonlyMap<string, StorageFailure>;
  /** False if files came or went while it looked, so that half of a move may have been seen. */
  isSteady: boolean;
}

export async function scan(table: FileTable): Promise<Scan> {
  const { storage } = table.state;
  const listed = await storage.list();
  const present = new Set(listed.map(({ path }) => path));
  const stale = listed.filter(({ path, revision }) => table.at(path)?.stored?.revision !== revision);
  const [changed, failures] = [new Map<string, StoredFile>(), new Map<string, StorageFailure>()];
  for (let start = 0; start < stale.length; start += READS_AT_ONCE) {
    const batch = stale.slice(start, start + READS_AT_ONCE);
    const reads = await Promise.allSettled(batch.map(({ path }) => storage.read(path)));
    for (const [index, read] of reads.entries()) {
      if (read.status === "fulfilled") changed.set(batch[index]!.path, read.value);
      else failures.set(batch[index]!.path, asFailure(read.reason));
    }
  }
  const known = [...table.state.files].filter(([, { stored, denied }]) => stored || denied).map(([path]) => path);
  const isPresent = (paths: string[]): boolean =>
    paths.length === present.size && paths.every((path) => present.has(path));
  const isSteady = known.length === 0 || isPresent(known) || isPresent((await storage.list()).map(({ path }) => path));
  return { present, changed, failures, isSteady };
}

/** A folder that moves takes along the places that links lead to, though no file is there to show it. */
function withCompanions(
  moves: Moves,
  recorded: readonly Moves[],
  isFileless: (from: string, to: string) => boolean,
): Moves {
  const batch = recorded.findLast((each) => [...moves].some(([from, to]) => each.get(from) === to)) ?? [];
  return new Map([...moves, ...[...batch].filter(([from, to]) => isFileless(from, to))]);
}

/** `formerIds` lets a file that goes and comes back, as in a change of branch, keep its steps to undo. */
export function takeIn(table: FileTable, found: Scan, archive: Archive, formerIds: Map<string, FileId>): void {
  const { present, changed, failures } = found;
  const before = table.state;
  const { encoding } = before.storage;
  // A file that could not be fetched may be the one that seems to have gone.
  const isBlind = [...failures].some(([path, { code }]) => code === "offline" && !before.files.has(path));
  const gone = new Map(
    [...before.files].filter(([path, { stored, denied }]) => (stored || denied) && !present.has(path)),
  );
  const outage = [...failures.values()].find(({ code }) => code !== "missing" && code !== "read-only");
  if (isBlind || gone.size + changed.size + failures.size === 0) {
    if (outage || before.outage) table.store.setState({ outage });
    return;
  }
  const appeared = new Map(
    [...changed]
      .filter(([path]) => !before.files.has(path))
      .map(([path, stored]) => [path, afterChange(undefined, stored, encoding)]),
  );
  const recorded = archive.movesSince();
  const isEmpty = (path: string): boolean => !present.has(path) && !gone.has(path) && !before.files.has(path);
  const moves = withCompanions(detectMoves(gone, appeared, recorded), recorded, (from, to) => {
    const file = before.files.get(from);
    return isEmpty(to) && (isEmpty(from) || (!!file?.removed && isDraft(file) && !present.has(from)));
  });
  const isRecorded = ([from]: readonly [string, string]): boolean => recorded.some((each) => each.has(from));
  // The editor that made a move has updated the links in the storage, but not those that only this page holds.
  const onlyHere = new Map([...before.files].filter(([, file]) => isUnsaved(file) || isDraft(file)));
  const relinked = withLinksFollowing(onlyHere, new Map([...moves].filter(isRecorded)));
  const places =
    moves.size > 0 ? withMoves({ ...before, files: new Map([...before.files, ...relinked]) }, moves) : before;
  const files = new Map(places.files);
  const put = (path: string, file: FolderFile): unknown =>
    files.set(path, path === places.path ? file : withoutStaleGraph(file));

  for (const path of gone.keys()) {
    if (moves.has(path)) continue;
    const file = files.get(path)!;
    // The open file stays on display, and is written again if it is edited.
    if (isUnsaved(file) || (path === places.path && file.graph)) {
      files.set(path, {
        ...file,
        stored: undefined,
        removed: true,
        conflict: false,
        unreadable: !file.graph,
        denied: false,
      });
    } else {
      files.delete(path);
      formerIds.set(path, file.id);
    }
  }
  const reloaded: string[] = [];
  const overwritten: DeletedFile[] = [];
  for (const [path, stored] of changed) {
    const old = files.get(path);
    if (!old) {
      const file = appeared.get(path)!;
      files.set(path, { ...file, id: formerIds.get(path) ?? file.id });
      formerIds.delete(path);
    } else if (old.stored?.revision !== stored.revision) {
      const file = afterChange(old, stored, old.encoding ?? encoding);
      put(path, file);
      if (file.graph === old.graph) continue;
      reloaded.push(path);
      if (old.graph && file.graph && overwritesEdit(before.history.past, old.id, old.graph, file.graph))
        overwritten.push({ path, bytes: bytesToWrite(old) });
    }
  }
  for (const [path, { code }] of failures) {
    const old = files.get(path);
    if (code === "read-only" && !old?.denied && !(old && isUnsaved(old))) put(path, deniedFile(old));
  }
  table.store.setState({ files, path: places.path, moves: places.moves, outage, reloads: before.reloads + 1 });

  // Deleted files link to these too, and another editor has not recorded a move that was made on disk.
  const unrecorded = [...moves].filter((move) => !isRecorded(move));
  if (unrecorded.length > 0 && before.deleted.length > 0) archive.noteMoves(new Map(unrecorded));
  const kept = overwritten.map(({ path }) => path);
  // They make one entry, so that a change of branch does not crowd out the others.
  if (kept.length > 0) archive.keep((kept.length > 1 && commonFolder(kept)) || kept[0]!, overwritten);
  if (reloaded.length > 0) table.tell({ kind: "reloaded", paths: reloaded, kept });
  if (moves.size > 0) table.tell({ kind: "movedElsewhere", moves });
}
