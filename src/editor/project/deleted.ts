// Deleted files, and the versions that lost a conflict, wait in the browser until they are restored or crowded out.
import { get, update } from "idb-keyval";
import { randomId } from "./storage/browser.ts";
import { type DeletedFile, useWorkspace } from "./workspace.ts";

const VERSION = 1;
const MOST_KEPT = 20;

interface DeletedRecord {
  version: number;
  files: readonly DeletedFile[];
}

function key(): string {
  return `statewood.deleted.${useWorkspace.getState().storage.id}`;
}

let writing: Promise<void> = Promise.resolve();

function change(apply: (files: readonly DeletedFile[]) => DeletedFile[]): void {
  useWorkspace.setState(({ deleted }) => ({ deleted: apply(deleted) }));
  // If the browser's storage is full or blocked, they last until the page closes.
  writing = update<DeletedRecord>(key(), (record = { version: VERSION, files: [] }) =>
    record.version === VERSION ? { ...record, files: apply(record.files) } : record,
  ).catch(() => {});
}

export async function loadDeleted(): Promise<void> {
  const record = await get<DeletedRecord>(key()).catch(() => undefined);
  if (record?.version === VERSION) useWorkspace.setState({ deleted: record.files });
}

export function keepDeleted(path: string, bytes: Uint8Array): DeletedFile {
  const file = { id: randomId(), path, bytes };
  change((files) => [file, ...files].slice(0, MOST_KEPT));
  return file;
}

/** Whatever removes or overwrites a file waits for this, or a page that closed in between would lose it. */
export function deletedAreKept(): Promise<void> {
  return writing;
}

export function forgetDeleted({ id }: DeletedFile): void {
  change((files) => files.filter((other) => other.id !== id));
}
