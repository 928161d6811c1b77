import { create } from "zustand";
import type { StorageFailure } from "../../formats/statewood/folder.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { t } from "../text/text.ts";
import { type FolderFile, withEdit } from "./folder/file.ts";
import { baseName } from "./folder/paths.ts";
import type { FileStorage } from "./storage/storage.ts";

export type Files = ReadonlyMap<string, FolderFile>;

interface WorkspaceState {
  /** Set before anything is drawn. */
  storage: FileStorage;
  /** A folder that the browser will open again only after a click. */
  locked?: FileSystemDirectoryHandle;
  /** Every graph file of the folder, by its path. */
  files: Files;
  /** The path of the open file. */
  path: string;
  /** Why the folder cannot be reached, while it cannot. */
  outage?: StorageFailure;
  /** Whether some unsaved edit is held by nothing but this page. */
  atRisk: boolean;
  /** Latest first. */
  deleted: readonly DeletedFile[];
}

export interface DeletedFile {
  id: string;
  path: string;
  bytes: Uint8Array;
}

export const useWorkspace = create<WorkspaceState>(() => ({
  storage: undefined!,
  files: new Map(),
  path: "",
  atRisk: false,
  deleted: [],
}));

export function fileAt(path: string): FolderFile | undefined {
  return useWorkspace.getState().files.get(path);
}

/** Sets several files at once; `undefined` takes one out. */
export function setFiles(changes: Iterable<readonly [string, FolderFile | undefined]>): void {
  const list = [...changes];
  if (list.length === 0) return;
  const files = new Map(useWorkspace.getState().files);
  for (const [path, file] of list) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
  useWorkspace.setState({ files });
}

export function changeFile(path: string, changes: Partial<FolderFile>): void {
  const file = fileAt(path);
  if (file) setFiles([[path, { ...file, ...changes }]]);
}

/** Edits the graphs of several files at once. */
export function setGraphs(graphs: Iterable<readonly [string, Graph]>): void {
  setFiles([...graphs].map(([path, graph]) => [path, withEdit(fileAt(path), graph)]));
}

export function graphTitle(file: Graph, path: string): string {
  return file.name || baseName(path) || t("file.untitled");
}
