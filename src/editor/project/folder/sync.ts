// Keeps the files of a project and those of its storage the same.
import type { StorageFailure } from "../../../formats/statewood/folder.ts";
import { asFailure } from "../storage/storage.ts";
import type { FileTable } from "../table.ts";
import { applied } from "../transaction.ts";
import type { Archive } from "./archive.ts";
import { bytesToWrite, type FileId, type FolderFile, isUnsaved, sameBytes } from "./file.ts";
import { scan, takeIn } from "./incoming.ts";
import type { Move } from "./moves.ts";
import { freePath } from "./paths.ts";

const UNANSWERED_KEPT = 20;
const MOST_SCANS = 4;

interface Placed {
  path: string;
  file: FolderFile;
}

/** What the project has done and the storage has not. Each file leaves its list once the storage has followed. */
type Operation = { kind: "move"; moves: Move[] } | { kind: "remove"; files: Map<FileId, Placed>; deletion?: string };

export class Sync {
  private readonly table: FileTable;
  private readonly archive: Archive;
  private readonly pending: Operation[] = [];
  private readonly formerIds = new Map<string, FileId>();
  private queue: Promise<unknown> = Promise.resolve();
  private waitingRefresh: Promise<void> | undefined;
  private archiveFailure: StorageFailure | undefined;

  constructor(table: FileTable, archive: Archive) {
    this.table = table;
    this.archive = archive;
  }

  /** Whether files are waiting to be moved or removed. */
  get hasPending(): boolean {
    return this.pending.length > 0;
  }

  move(moves: readonly Move[]): void {
    this.archive.noteMoves(new Map(moves.map(({ from, to }) => [from, to])));
    this.pending.push({ kind: "move", moves: [...moves] });
  }

  remove(removed: readonly (readonly [string, FolderFile])[], deletion?: string): void {
    const files = new Map(removed.map(([path, file]) => [file.id, { path, file }]));
    this.pending.push({ kind: "remove", files, deletion });
  }

  /** Takes in whatever has changed in the storage. */
  refresh(): Promise<void> {
    this.waitingRefresh ??= this.inTurn(() => {
      this.waitingRefresh = undefined;
      return this.readChanges();
    });
    return this.waitingRefresh;
  }

  /** Writes every file that has an unsaved edit and no conflict. What fails stays unsaved, with the reason. */
  save(): Promise<void> {
    return this.inTurn(async () => {
      await this.catchUp();
      for (const file of this.table.state.files.values()) if (isUnsaved(file)) await this.saveFile(file.id);
      if (![...this.table.state.files.values()].some(isUnsaved)) await this.archive.tidy().catch(() => {});
    });
  }

  /** Runs work on the storage after all that was asked before it, so that no answer overtakes another. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async readChanges(): Promise<void> {
    try {
      for (let scans = 1; ; scans++) {
        await this.catchUp();
        const found = await scan(this.table);
        // Graphs can be edited without it. After the scan, as a move is recorded before it is made.
        await this.archive.load().catch(() => {});
        if (this.hasPending || (!found.isSteady && scans < MOST_SCANS)) continue;
        takeIn(this.table, found, this.archive, this.formerIds);
        return await this.catchUp();
      }
    } catch (error) {
      this.table.store.setState({ outage: asFailure(error) });
    }
  }

  /** A file as the storage has it, even if the project has since removed it. */
  private find(id: FileId): (Placed & { removedIn?: Map<FileId, Placed> }) | undefined {
    for (const operation of this.pending) {
      const removed = operation.kind === "remove" && operation.files.get(id);
      if (removed) return { ...removed, removedIn: operation.files };
    }
    const path = this.table.pathOf(id);
    return path === undefined ? undefined : { path, file: this.table.at(path)! };
  }

  private update(id: FileId, changes: Partial<FolderFile>): void {
    const found = this.find(id);
    if (found?.removedIn) found.removedIn.set(id, { path: found.path, file: { ...found.file, ...changes } });
    else if (found) this.table.change(found.path, changes);
  }

  /** Makes the moves and removals in order. If one is refused, it and those after it are taken back in the project. */
  private async catchUp(): Promise<void> {
    do {
      const operation = this.pending[0];
      this.archiveFailure = await this.archive.write().then(() => undefined, asFailure);
      if (!operation) continue;
      try {
        await this.perform(operation);
        this.pending.shift();
      } catch (error) {
        const path = operation.kind === "move" ? operation.moves[0]!.from : [...operation.files.values()][0]!.path;
        for (const abandoned of this.pending.splice(0).reverse()) this.abandon(abandoned, asFailure(error));
        this.table.tell({ kind: "refused", operation: operation.kind, path, failure: asFailure(error) });
      }
    } while (this.hasPending);
    if (this.table.state.isRearranging) this.table.store.setState({ isRearranging: false });
  }

  private async perform(operation: Operation): Promise<void> {
    const { storage } = this.table.state;
    if (operation.kind === "move") {
      for (const { id, from, to } of [...operation.moves]) {
        const stored = id && this.find(id)?.file.stored;
        if (stored) await storage.move(from, to, stored.revision);
        operation.moves.shift();
      }
      return;
    }
    // Deleting is how room is made on a full disk, and undo still has the files.
    if (this.archive.awaits(operation.deletion) && this.archiveFailure?.code !== "full") throw this.archiveFailure;
    for (const [id, { path, file }] of operation.files) {
      if (file.stored) await storage.remove(path, file.stored.revision);
      operation.files.delete(id);
    }
  }

  private abandon(operation: Operation, failure: StorageFailure): void {
    if (operation.kind === "move") {
      const back = operation.moves.filter(({ id, to }) => this.table.at(to)?.id === id);
      this.putBack(new Map(back.map(({ from, to }) => [to, from])));
      return;
    }
    for (const [id, { path, file }] of operation.files) {
      const restoredAt = this.table.pathOf(id);
      if (restoredAt === path) this.table.change(path, { stored: file.stored });
      else if (restoredAt === undefined && !this.table.at(path)) this.table.set([[path, file]]);
    }
    // With no answer, the files may have gone all the same.
    const { deletion } = operation;
    const kept = this.table.state.deleted.find(({ id }) => id === deletion);
    const isBack = kept?.files.every(({ path }) => operation.files.has(this.table.at(path)?.id as FileId));
    if (isBack && (failure.code !== "offline" || this.archive.awaits(deletion))) this.archive.forget(deletion!);
  }

  private putBack(moves: Map<string, string>): void {
    const { files } = this.table.state;
    // A new file may have taken an old path meanwhile.
    for (const from of [...moves.values()]) {
      if (files.has(from) && !moves.has(from)) moves.set(from, freePath(from, files));
    }
    this.archive.noteMoves(moves);
    this.table.store.setState(applied(this.table.state, { moves }).state);
  }

  private async saveFile(id: FileId): Promise<void> {
    // Links to a file's new path are written only once it is there.
    while (this.hasPending) await this.catchUp();
    const found = this.find(id);
    if (!found || !isUnsaved(found.file) || found.file.conflict) return;
    const { graph, stored, unanswered = [] } = found.file;
    if (this.archive.awaits(id)) return this.update(id, { failure: this.archiveFailure });
    const bytes = bytesToWrite(found.file);
    try {
      const isThere = stored && unanswered.length === 0 && sameBytes(bytes, stored.bytes);
      const revision = isThere
        ? stored.revision
        : await this.table.state.storage.write(found.path, bytes, stored?.revision);
      const written = { stored: { bytes, revision }, saved: graph, unwritten: undefined };
      this.update(id, { ...written, failure: undefined, unanswered: [] });
    } catch (error) {
      const failure = asFailure(error);
      if (failure.code === "changed") await this.readChanges();
      const mayBeWritten = failure.code === "offline" && !unanswered.some((each) => sameBytes(each, bytes));
      if (mayBeWritten)
        this.update(id, { saved: undefined, unanswered: [...unanswered.slice(0, UNANSWERED_KEPT), bytes] });
      const now = this.find(id);
      if (now?.path === found.path && now.file.stored === stored) this.update(id, { failure });
    }
  }
}
