// The one map from path to graph, with what the editor knows about the folder that it stands for.
import { create, type StoreApi, type UseBoundStore } from "zustand";
import type { StorageFailure } from "../../formats/statewood/folder.ts";
import type { Deletion } from "./folder/archive.ts";
import type { FileId, Files, FolderFile } from "./folder/file.ts";
import type { Moves } from "./folder/moves.ts";
import { type History, NO_HISTORY, type View } from "./history.ts";
import type { FileStorage } from "./storage/storage.ts";

export interface ProjectState {
  storage: FileStorage;
  /** A folder that the browser will open again only after a click. */
  locked?: FileSystemDirectoryHandle;
  /** Every graph file of the folder, by its path. */
  files: Files;
  /** The path of the open file. */
  path: string;
  /** Counts the files opened. A move of the open file changes `path`, and not this. */
  opened: number;
  /** Counts the times that changes from elsewhere were taken in. */
  reloads: number;
  history: History;
  /** Every move since the page opened, whoever made it. Links that undo brings back are led through these. */
  moves: readonly Moves[];
  /** A new object each time that a transaction asks for a graph and a selection to be displayed. */
  view?: View;
  /** Why the folder cannot be reached, while it cannot. */
  outage?: StorageFailure;
  /** Whether files have been moved or removed here, and not yet in the storage. */
  isRearranging: boolean;
  /** Whether some unsaved edit is held by nothing but this page. */
  atRisk: boolean;
  /** Latest first. */
  deleted: readonly Deletion[];
}

/** What an undo or a redo did that the canvas may not show. Each list holds paths. */
export interface Reversal {
  restored: string[];
  removed: string[];
  moved: string[];
  /** These now hold both sides of a conflict. */
  conflicted: string[];
  /** These were left as they are, because somebody has since changed, used or deleted them. */
  skipped: string[];
  /** While these cannot be read, nothing is done, and the step is kept. */
  unreadable: string[];
  /** The file that was open when it was deleted. */
  reopen?: string;
}

/** What the user has to be told. */
export type ProjectEvent =
  /** The files in `kept` lost an edit of the user's, so their earlier versions are in Recently deleted. */
  | { kind: "reloaded"; paths: readonly string[]; kept: readonly string[] }
  | { kind: "movedElsewhere"; moves: Moves }
  | { kind: "renamed"; others: readonly string[] }
  | { kind: "refused"; operation: "move" | "remove"; path: string; failure: StorageFailure }
  | ({ kind: "reversed" } & Reversal);

export type FileChanges = Iterable<readonly [string, FolderFile | undefined]>;

export class FileTable {
  readonly store: UseBoundStore<StoreApi<ProjectState>>;
  private readonly listeners = new Set<(event: ProjectEvent) => void>();

  constructor(storage: FileStorage) {
    this.store = create<ProjectState>(() => ({
      storage,
      files: new Map(),
      path: "",
      opened: 0,
      reloads: 0,
      history: NO_HISTORY,
      moves: [],
      isRearranging: false,
      atRisk: false,
      deleted: [],
    }));
  }

  get state(): ProjectState {
    return this.store.getState();
  }

  at(path: string): FolderFile | undefined {
    return this.state.files.get(path);
  }

  pathOf(id: FileId): string | undefined {
    for (const [path, file] of this.state.files) if (file.id === id) return path;
  }

  /** Sets several files at once, with no step to undo; `undefined` takes one out. */
  set(changes: FileChanges): void {
    const files = new Map(this.state.files);
    for (const [path, file] of changes) {
      if (file) files.set(path, file);
      else files.delete(path);
    }
    this.store.setState({ files });
  }

  change(path: string, changes: Partial<FolderFile>): void {
    const file = this.at(path);
    if (file) this.set([[path, { ...file, ...changes }]]);
  }

  listen(listener: (event: ProjectEvent) => void): void {
    this.listeners.add(listener);
  }

  tell(event: ProjectEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
