// What a folder remembers besides its graphs: deleted files, the versions that lost a conflict, and recent moves.
// Each is a record of its own that never changes, so two tabs cannot overwrite each other's.

import { del, get } from "idb-keyval";
import type { Project } from "../project.ts";
import { randomId } from "../storage/browser.ts";
import type { FileTable } from "../table.ts";
import type { FileId } from "./file.ts";
import type { Moves } from "./moves.ts";

const VERSION = 1;
const MOST_DELETIONS = 20;
/** Moves that are older than every deletion are kept only for tabs that have not heard of them yet. */
const SPARE_MOVES = 20;
const RECORD_NAME = /^(\d{15})-[\d-]+$/;

export interface DeletedFile {
  path: string;
  bytes: Uint8Array;
}

/** The files that went in one action. */
export interface Deletion {
  id: string;
  /** The path of the one file, or of the folder. */
  path: string;
  files: readonly DeletedFile[];
}

type ArchiveRecord = { deletion: Deletion; moves?: never } | { moves: Moves; deletion?: never };

function encode({ deletion, moves }: ArchiveRecord): string {
  const files = deletion?.files.map(({ path, bytes }) => ({
    path,
    base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  }));
  return JSON.stringify({ version: VERSION, path: deletion?.path, files, moves: moves && [...moves] });
}

/** Gives nothing for a damaged record, or a newer editor's, and those are left alone. */
function decode(id: string, text: string): ArchiveRecord | undefined {
  try {
    const { version, path, files, moves } = JSON.parse(text);
    if (version !== VERSION) return undefined;
    if (moves) return { moves: new Map(moves.map(([from, to]: string[]) => [from!.toString(), to!.toString()])) };
    const read = ({ path, base64 }: Record<string, string>): DeletedFile => ({
      path: path!.toString(),
      bytes: Uint8Array.from(atob(base64!), (letter) => letter.charCodeAt(0)),
    });
    return { deletion: { id, path: path.toString(), files: files.map(read) } };
  } catch {
    return undefined;
  }
}

export class Archive {
  private readonly table: FileTable;
  /** By name, which starts with the time. */
  private readonly entries = new Map<string, ArchiveRecord | undefined>();
  /** Each with the file that must not be overwritten until it is written. */
  private readonly unwritten = new Map<string, FileId | undefined>();
  private readonly forgotten = new Set<string>();
  private latest = 0;

  constructor(table: FileTable) {
    this.table = table;
  }

  get hasUnwritten(): boolean {
    return this.unwritten.size > 0;
  }

  /** Whether the record with this id, or the one with a version of this file, has yet to be written. */
  awaits(wanted: string | FileId | undefined): boolean {
    return wanted !== undefined && [...this.unwritten].some((pair) => pair.includes(wanted));
  }

  /** Adds to Recently deleted, and returns the entry's id. `replaced` is the file that holds those bytes for now. */
  keep(path: string, files: readonly DeletedFile[], replaced?: FileId): string {
    const id = this.nextName();
    this.entries.set(id, { deletion: { id, path, files } });
    this.unwritten.set(id, replaced);
    this.publish();
    return id;
  }

  noteMoves(moves: Moves): void {
    const id = this.nextName();
    this.entries.set(id, { moves });
    this.unwritten.set(id, undefined);
  }

  /** The record itself stays until `tidy`, so that a page which closes before the file is back loses nothing. */
  forget(id: string): void {
    this.forgotten.add(id);
    this.publish();
  }

  /** Oldest first. */
  movesSince(id = ""): Moves[] {
    return this.sorted().flatMap(([name, entry]) => (name > id && entry?.moves ? [entry.moves] : []));
  }

  /** Takes in what other tabs have recorded and removed. */
  async load(): Promise<void> {
    const { records } = this.table.state.storage;
    const names = new Set((await records.list()).filter((name) => RECORD_NAME.test(name)));
    for (const name of this.entries.keys())
      if (!names.has(name) && !this.unwritten.has(name)) this.entries.delete(name);
    const fresh = [...names].filter((name) => !this.entries.has(name));
    await Promise.all(
      fresh.map(async (name) => {
        this.entries.set(name, decode(name, await records.read(name)));
        this.latest = Math.max(this.latest, Number(RECORD_NAME.exec(name)![1]));
      }),
    );
    this.publish();
  }

  async write(): Promise<void> {
    for (const name of this.unwritten.keys()) {
      await this.table.state.storage.records.write(name, encode(this.entries.get(name)!));
      this.unwritten.delete(name);
    }
  }

  /** Removes the records that were restored or crowded out. */
  async tidy(): Promise<void> {
    const live = this.sorted().filter(([name]) => !this.forgotten.has(name));
    const deletions = live.filter(([, entry]) => entry?.deletion).map(([name]) => name);
    const oldest = deletions.slice(-MOST_DELETIONS)[0];
    const moves = live.filter(([name, entry]) => entry?.moves && (!oldest || name < oldest)).map(([name]) => name);
    for (const name of [...this.forgotten, ...deletions.slice(0, -MOST_DELETIONS), ...moves.slice(0, -SPARE_MOVES)]) {
      await this.table.state.storage.records.remove(name);
      for (const names of [this.entries, this.unwritten, this.forgotten]) names.delete(name);
    }
  }

  private nextName(): string {
    this.latest = Math.max(Date.now(), this.latest + 1);
    return `${String(this.latest).padStart(15, "0")}-${randomId()}`;
  }

  private sorted(): [string, ArchiveRecord | undefined][] {
    return [...this.entries].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  private publish(): void {
    const deleted = this.sorted()
      .flatMap(([name, entry]) => (entry?.deletion && !this.forgotten.has(name) ? [entry.deletion] : []))
      .reverse()
      .slice(0, MOST_DELETIONS);
    const old = this.table.state.deleted;
    if (deleted.length !== old.length || deleted.some((each, index) => each !== old[index]))
      this.table.store.setState({ deleted });
  }
}

// Release 1.0 kept Recently deleted in the browser, as one record for each folder.

/** Moves that record's files to the folder's own records. It goes only once they are written. */
export async function migrateDeleted({ state, archive }: Project): Promise<void> {
  const key = `statewood.deleted.${state.storage.id}`;
  try {
    const record = await get<{ version: number; files: DeletedFile[] }>(key);
    if (record?.version !== 1) return;
    for (const { path, bytes } of record.files.toReversed()) archive.keep(path, [{ path, bytes }]);
    await archive.write();
    await del(key);
  } catch {
    // The files are listed for this visit, and the next one tries again.
  }
}
