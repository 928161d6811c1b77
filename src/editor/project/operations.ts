// What the file list does to files and folders, and the ways out of a conflict. A folder's path ends in `/`.
import { GRAPH_SUFFIX, isPortable } from "../../formats/statewood/folder.ts";
import { type TextKey, t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { unreadableRemarks } from "./announce.ts";
import { undo, useDocument } from "./document/store.ts";
import type { Deletion } from "./folder/archive.ts";
import { saveNow } from "./folder/autosave.ts";
import { contentOf, draftOf, toBeWritten } from "./folder/file.ts";
import { folderMoves, type Moves } from "./folder/moves.ts";
import { baseName, folderOf, freePath, isFolder, stemOf, takenAmong } from "./folder/paths.ts";
import { openPath } from "./open.ts";
import { fileAt, project } from "./workspace.ts";

/** The path that a typed name stands for, for the file or folder at `path`. */
export function typedPath(path: string, text: string): string {
  const typed = text.trim().replaceAll("\\", "/");
  return isFolder(path) ? `${typed.replace(/\/$/, "")}/` : stemOf(typed) + GRAPH_SUFFIX;
}

function filesAt(path: string): string[] {
  return [...project.state.files.keys()].filter((each) => (isFolder(path) ? each.startsWith(path) : each === path));
}

export function refusePath(path: string, to: string): string | undefined {
  if (!isPortable(isFolder(to) ? `${to}graph${GRAPH_SUFFIX}` : to)) return t("files.badName");
  if (to === path) return undefined;
  if (isFolder(path) && to.startsWith(path)) return t("files.intoItself");
  const moving = filesAt(path);
  // Files go one by one, so none may take the place of another that has yet to leave.
  const isTaken = takenAmong([...project.state.files.keys()].filter((other) => other !== path));
  const clash = moving.map((each) => to + each.slice(path.length)).find(isTaken);
  if (clash === undefined) return undefined;
  return isFolder(path) ? t("files.takenIn", { name: stemOf(clash) }) : t("files.taken");
}

function move(path: string, moves: Moves, kind: "file" | "unrecorded"): void {
  const before = project.state.files;
  project.transact({ moves }, { kind });
  const count = [...before].filter(([at, { graph }]) => !moves.has(at) && fileAt(at)?.graph !== graph).length;
  const details = unreadableRemarks("files.notRelinked");
  const title = count > 0 ? t("files.relinked", { count }) : t("files.moved", { name: path });
  if (count + details.length > 0) notify({ title, details });
}

/** Renames or moves a file or a folder. Links follow. */
export function renamePath(path: string, to: string): void {
  if (to === path) return;
  move(path, isFolder(path) ? folderMoves(project.state.files, path, to) : new Map([[path, to]]), "file");
}

/** A file that nobody has named takes the name of its graph. */
export function nameUntitledFile(): void {
  const { path } = project.state;
  const name = useDocument.getState().file.name?.trim();
  if (!name || /[/\\]/.test(name) || baseName(path).replace(/-\d+$/, "") !== t("file.untitled")) return;
  const to = folderOf(path) + typedPath(path, name);
  if (to !== path && !refusePath(path, to)) move(path, new Map([[path, to]]), "unrecorded");
}

function withSuffix(path: string, suffix: TextKey): string {
  return `${stemOf(path)}-${t(suffix)}${GRAPH_SUFFIX}`;
}

export function duplicateFile(path: string): string {
  const original = fileAt(path)!;
  const copy = freePath(withSuffix(path, "files.copySuffix"), project.state.files);
  const file = toBeWritten(draftOf(contentOf(original), original.encoding, true));
  project.transact({ create: [[copy, file]] }, { kind: "file" });
  openPath(copy);
  return copy;
}

export function restoreFiles(deletion: Deletion): void {
  const paths = project.restore(deletion);
  notify({ title: t("files.restored", { name: paths.length === 1 ? paths[0]! : deletion.path }) });
}

/** Deletes a file, or the graphs of a folder. */
export function deletePath(path: string): void {
  const remove = filesAt(path);
  const denied = remove.find((each) => fileAt(each)!.denied);
  if (denied !== undefined) {
    notify({ tone: "error", title: t("files.cannotDelete", { name: denied }), details: [t("files.denied")] });
    return;
  }
  project.transact({ remove }, { kind: "file" });
  const [step, deletion] = [project.state.history.past.at(-1), project.state.deleted[0]!];
  const run = (): void => (useDocument.getState().toUndo === step ? undo() : restoreFiles(deletion));
  notify({ title: t("files.deleted", { name: path }), action: { label: t("command.undo"), run } });
}

/** Ends a conflict with the changes of both sides. Where they clash, the graph holds both for the user to choose from. */
export function mergeConflict(path: string): void {
  if (project.state.path !== path) openPath(path);
  const hasClashes = project.merge(path, withSuffix(path, "files.theirsSuffix"));
  notify({ title: t(hasClashes ? "save.mergedInPart" : "save.merged") });
  void saveNow();
}

/** Ends a conflict. The version that is not kept goes among the deleted files, from where it can be restored. */
export function resolveConflict(path: string, keep: "mine" | "theirs" | "both"): void {
  if (keep === "mine") project.keepMine(path, withSuffix(path, "files.theirsSuffix"));
  else {
    const name = project.takeTheirs(path, withSuffix(path, "files.mineSuffix"), keep === "both");
    if (keep === "both") notify({ title: t("save.keptAs", { name }) });
  }
  void saveNow();
}
