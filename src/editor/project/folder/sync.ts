// Keeps the files that this page holds and those of the storage the same.
import { asFailure } from "../storage/failure.ts";
import type { StoredFile } from "../storage/storage.ts";
import { changeFile, fileAt, setFiles, useWorkspace } from "../workspace.ts";
import { afterChange, bytesToWrite, type FolderFile, isUnsaved, sameBytes } from "./file.ts";

const READS_AT_ONCE = 50;
const UNANSWERED_KEPT = 20;

let queue: Promise<unknown> = Promise.resolve();
let waitingRefresh: Promise<void> | undefined;

/** Runs work on the storage after all that was asked before it, so that no answer overtakes another. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** The open file stays on show, and is written again if it is edited. */
function afterRemoval(path: string, file: FolderFile): FolderFile | undefined {
  const stays = isUnsaved(file) || path === useWorkspace.getState().path;
  return stays ? { ...file, stored: undefined, removed: true, conflict: false, unreadable: false } : undefined;
}

async function readChanges(): Promise<void> {
  const { storage } = useWorkspace.getState();
  try {
    const listed = await storage.list();
    const changed = listed.filter(({ path, revision }) => fileAt(path)?.stored?.revision !== revision);
    const reads: PromiseSettledResult<StoredFile>[] = [];
    while (reads.length < changed.length) {
      const batch = changed.slice(reads.length, reads.length + READS_AT_ONCE);
      reads.push(...(await Promise.allSettled(batch.map(({ path }) => storage.read(path)))));
    }
    const present = new Set(listed.map(({ path }) => path));
    const gone = [...useWorkspace.getState().files].filter(([path, file]) => file.stored && !present.has(path));
    setFiles([
      ...gone.map(([path, file]) => [path, afterRemoval(path, file)] as const),
      ...changed.flatMap(({ path }, index) => {
        const read = reads[index]!;
        const encoding = fileAt(path)?.encoding ?? storage.encoding;
        return read.status === "fulfilled" ? [[path, afterChange(fileAt(path), read.value, encoding)] as const] : [];
      }),
    ]);
    const failures = reads.flatMap((read) => (read.status === "rejected" ? [asFailure(read.reason)] : []));
    useWorkspace.setState({ outage: failures.find(({ code }) => code !== "missing") });
  } catch (error) {
    useWorkspace.setState({ outage: asFailure(error) });
  }
}

/** Takes in whatever has changed in the storage. */
export function refresh(): Promise<void> {
  waitingRefresh ??= inTurn(() => {
    waitingRefresh = undefined;
    return readChanges();
  });
  return waitingRefresh;
}

async function saveFile(path: string): Promise<void> {
  const file = fileAt(path);
  if (!file || !isUnsaved(file) || file.conflict) return;
  const { graph, stored, unanswered = [] } = file;
  const bytes = bytesToWrite(file);
  try {
    const isThere = stored && unanswered.length === 0 && sameBytes(bytes, stored.bytes);
    const revision = isThere
      ? stored.revision
      : await useWorkspace.getState().storage.write(path, bytes, stored?.revision);
    changeFile(path, { stored: { bytes, revision }, saved: graph, failure: undefined, unanswered: [] });
  } catch (error) {
    const failure = asFailure(error);
    if (failure.code === "changed") await readChanges();
    const mayBeWritten = failure.code === "offline" && !unanswered.some((each) => sameBytes(each, bytes));
    if (mayBeWritten)
      changeFile(path, { saved: undefined, unanswered: [...unanswered.slice(0, UNANSWERED_KEPT), bytes] });
    if (fileAt(path)?.stored === stored) changeFile(path, { failure });
  }
}

/** Writes every file that has an unsaved edit and no conflict. What fails stays unsaved, with the reason. */
export function saveAll(): Promise<void> {
  return inTurn(async () => {
    for (const path of useWorkspace.getState().files.keys()) await saveFile(path);
  });
}
