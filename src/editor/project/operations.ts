// What the file list does to a file, and the ways out of a conflict.
import { mergeGraphs } from "../../analysis/merge/merge.ts";
import { GRAPH_SUFFIX, isPortable, StorageFailure } from "../../formats/statewood/folder.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { usePlayback } from "../playback/playback.ts";
import { type TextKey, t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { deletedAreKept, forgetDeleted, keepDeleted } from "./deleted.ts";
import { toEditable, toFile } from "./document/set-aside.ts";
import { useDocument } from "./document/store.ts";
import { saveNow } from "./folder/autosave.ts";
import { asStored, bytesToWrite, draftOf, type FolderFile, isUnsaved, sameParts, storedGraph } from "./folder/file.ts";
import { relink, withLinked } from "./folder/links.ts";
import { baseName, folderOf, freePath, isTaken, stemOf } from "./folder/paths.ts";
import { inTurn } from "./folder/sync.ts";
import { withoutMirroring } from "./mirror.ts";
import { addFile, openFirst, openPath } from "./open.ts";
import { asFailure, describeFailure } from "./storage/failure.ts";
import { changeFile, type DeletedFile, fileAt, setFiles, setGraphs, useWorkspace } from "./workspace.ts";

/** Does something to a file's stored self, once its edits are saved. Tells the user if it fails. */
async function attempt(failed: TextKey, path: string, work: (file: FolderFile) => Promise<void>): Promise<void> {
  await saveNow();
  try {
    await inTurn(async () => {
      const file = fileAt(path);
      if (!file || file.conflict) throw new StorageFailure(file ? "changed" : "missing");
      await work(file);
    });
  } catch (error) {
    notify({ tone: "error", title: t(failed, { name: path }), details: [describeFailure(asFailure(error))] });
  }
}

/** The path that a typed name stands for. */
export function typedPath(text: string): string {
  return stemOf(text.trim().replaceAll("\\", "/")) + GRAPH_SUFFIX;
}

export function refusePath(path: string, to: string): string | undefined {
  if (!isPortable(to)) return t("files.badName");
  const others = [...useWorkspace.getState().files.keys()].filter((other) => other !== path);
  return isTaken(to, others) ? t("files.taken") : undefined;
}

/** Gives a moved file its new path, and makes every link follow. Returns how many other files that changed. */
function followMove(from: string, to: string): number {
  const { files, path: open } = useWorkspace.getState();
  const relinked = [...files].flatMap(([path, { graph, unreadable }]) => {
    const changed = graph && !unreadable && relink(graph, path, from, to);
    return changed && changed !== graph ? [[path === from ? to : path, changed] as const] : [];
  });
  const path = open === from ? to : open;
  withoutMirroring(() => {
    setFiles([
      [from, undefined],
      [to, files.get(from)],
    ]);
    setGraphs(relinked);
    useWorkspace.setState({ path });
  });
  // Steps to undo would bring back the old links, so they are kept only if the document is untouched.
  const document = withLinked(useWorkspace.getState().files, path);
  if (!sameParts(document, useDocument.getState().file)) openPath(path, { playing: usePlayback.getState().playing });
  return relinked.filter(([other]) => other !== to).length;
}

export async function renameFile(path: string, to: string): Promise<void> {
  if (to === path) return;
  await attempt("files.cannotRename", path, async ({ stored }) => {
    if (stored) await useWorkspace.getState().storage.move(path, to, stored.revision);
    else changeFile(path, { saved: undefined });
    const count = followMove(path, to);
    if (count > 0) notify({ title: t("files.relinked", { count }) });
  });
  await saveNow();
}

/** A file that nobody has named takes the name of its graph. */
export function nameUntitledFile(): void {
  const { path } = useWorkspace.getState();
  const name = useDocument.getState().file.name?.trim();
  if (!name || /[/\\]/.test(name) || baseName(path).replace(/-\d+$/, "") !== t("file.untitled")) return;
  const to = folderOf(path) + typedPath(name);
  if (!refusePath(path, to)) void renameFile(path, to);
}

function contentOf(file: FolderFile): Uint8Array {
  return file.stored && !isUnsaved(file) ? file.stored.bytes : bytesToWrite(file);
}

function addCopy(path: string, suffix: TextKey, bytes: Uint8Array): string {
  return addFile(`${stemOf(path)}-${t(suffix)}`, draftOf(bytes, fileAt(path)!.encoding));
}

export function duplicateFile(path: string): string {
  const copy = addCopy(path, "files.copySuffix", contentOf(fileAt(path)!));
  openPath(copy);
  return copy;
}

/** Writes bytes as a new file, whether or not they can be read as a graph. */
async function putBack(wanted: string, bytes: Uint8Array): Promise<string | undefined> {
  const file = draftOf(bytes);
  if (file.graph) return addFile(wanted, file);
  const { storage, files } = useWorkspace.getState();
  const path = freePath(wanted, files);
  try {
    await inTurn(async () =>
      setFiles([[path, asStored({ bytes, revision: await storage.write(path, bytes, undefined) })]]),
    );
    return path;
  } catch (error) {
    notify({ tone: "error", title: t("save.cannot", { name: path }), details: [describeFailure(asFailure(error))] });
  }
}

export async function restoreFile(gone: DeletedFile): Promise<void> {
  if (!useWorkspace.getState().deleted.includes(gone)) return;
  const path = await putBack(gone.path, gone.bytes);
  if (path === undefined) return;
  forgetDeleted(gone);
  notify({ title: t("files.restored", { name: path }) });
}

async function removeKeeping(path: string, file: FolderFile): Promise<DeletedFile> {
  const kept = keepDeleted(path, contentOf(file));
  await deletedAreKept();
  try {
    if (file.stored) await useWorkspace.getState().storage.remove(path, file.stored.revision);
  } catch (error) {
    forgetDeleted(kept);
    throw error;
  }
  const now = fileAt(path)!;
  if (now.graph === file.graph) return kept;
  // It was edited meanwhile.
  forgetDeleted(kept);
  return keepDeleted(path, contentOf(now));
}

export function deleteFile(path: string): Promise<void> {
  return attempt("files.cannotDelete", path, async (file) => {
    const gone = await removeKeeping(path, file);
    if (path === useWorkspace.getState().path) {
      withoutMirroring(() => setFiles([[path, undefined]]));
      await openFirst([...useWorkspace.getState().files.keys()].filter((other) => folderOf(other) === folderOf(path)));
    } else setFiles([[path, undefined]]);
    notify({
      title: t("files.deleted", { name: path }),
      action: { label: t("command.undo"), run: () => void restoreFile(gone) },
    });
  });
}

function replaceTheirs(path: string, graph: Graph): void {
  keepDeleted(`${stemOf(path)}-${t("files.theirsSuffix")}${GRAPH_SUFFIX}`, fileAt(path)!.stored!.bytes);
  void inTurn(deletedAreKept);
  changeFile(path, { graph, conflict: false, base: undefined, unreadable: false, problems: [], saved: undefined });
}

/** Ends a conflict with the changes of both sides. Where they clash, the graph holds both for the user to choose from. */
export function mergeConflict(path: string): void {
  if (useWorkspace.getState().path !== path) openPath(path);
  const { base, graph } = fileAt(path)!;
  const theirs = storedGraph(fileAt(path)!)!;
  const merged = mergeGraphs({ base: toFile(base!), ours: toFile(graph!), theirs: toFile(theirs) });
  replaceTheirs(path, toEditable(merged.graph));
  notify({ title: t(merged.conflicts.length > 0 ? "save.mergedInPart" : "save.merged") });
  void saveNow();
}

/** Ends a conflict. The version that is not kept goes among the deleted files, from where it can be restored. */
export function resolveConflict(path: string, keep: "mine" | "theirs" | "both"): void {
  const file = fileAt(path)!;
  const [mine, theirs] = [bytesToWrite(file), file.stored!];
  if (keep === "mine") {
    replaceTheirs(path, file.graph!);
  } else {
    setFiles([
      [
        path,
        asStored(theirs, { ...file, graph: file.unreadable ? (file.source?.graphs.at(-1) ?? file.graph) : file.graph }),
      ],
    ]);
    if (keep === "both") notify({ title: t("save.keptAs", { name: addCopy(path, "files.mineSuffix", mine) }) });
    else keepDeleted(`${stemOf(path)}-${t("files.mineSuffix")}${GRAPH_SUFFIX}`, mine);
  }
  void saveNow();
}
