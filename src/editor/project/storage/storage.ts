import { type FailureCode, type ListedFile, StorageFailure } from "../../../formats/statewood/folder.ts";
import { t } from "../../text/text.ts";

export interface StoredFile {
  bytes: Uint8Array;
  revision: string;
}

/** Text that belongs to a folder and is none of its graphs, such as deleted files. Names hold letters, digits and `-`. */
export interface Records {
  list(): Promise<string[]>;
  /** A record that is not there is empty. */
  read(name: string): Promise<string>;
  write(name: string, text: string): Promise<void>;
  remove(name: string): Promise<void>;
}

/**
 * A place that keeps a folder of graph files. Every change names the revision that it replaces (none for a new file),
 * and is refused if the file is at another, so nothing is overwritten unseen. Methods reject with `StorageFailure`.
 */
export interface FileStorage {
  kind: "server" | "browser" | "directory";
  /** The same whenever this folder is opened, and different for any other. */
  id: string;
  /** The folder's own name, if it is a real one. */
  name?: string;
  /** The file to open first. */
  start?: string;
  /** The encoding of its files that are not UTF-8, if that is known. */
  encoding?: string;
  records: Records;
  list(): Promise<ListedFile[]>;
  read(path: string): Promise<StoredFile>;
  /** The file as git's last commit has it, or no bytes. Only a server can ask git. */
  readCommitted?(path: string): Promise<Uint8Array>;
  /** Resolves with the new revision. */
  write(path: string, bytes: Uint8Array, expected: string | undefined): Promise<string>;
  remove(path: string, expected: string): Promise<void>;
  /** The file keeps its revision. */
  move(path: string, to: string, expected: string): Promise<void>;
  /** Calls `listener` when files may have changed, and when the place is lost or found again. */
  watch(listener: () => void): void;
}

const BROWSER_FAILURES = new Map<string, FailureCode>([
  ["QuotaExceededError", "full"],
  ["NoModificationAllowedError", "read-only"],
  ["NotAllowedError", "read-only"],
  ["NotFoundError", "missing"],
]);

export function asFailure(error: unknown): StorageFailure {
  if (error instanceof StorageFailure) return error;
  const { name = "", message = "" } = (error ?? {}) as Partial<Error>;
  return new StorageFailure(BROWSER_FAILURES.get(name) ?? "other", message);
}

export function describeFailure({ code, message }: StorageFailure): string {
  return t(`storage.${code}`, { detail: message });
}
