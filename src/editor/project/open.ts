import { isError } from "../../common/errors.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { linkedPaths } from "../../edits/carry.ts";
import { blankShared } from "../../edits/share.ts";
import { t } from "../text/text.ts";
import { dismissNotice, notify } from "../ui/notices.ts";
import { showTab } from "../ui/panels.ts";
import { setPlaying } from "../ui/playback.ts";
import { useProblems } from "./document/problems.ts";
import { blankGraph, useDocument } from "./document/store.ts";
import { askEncoding } from "./encoding.ts";
import { EXAMPLES, type GalleryEntry, type PROJECT, translateExample } from "./examples.ts";
import { afterChange, type FolderFile, isUnsaved, unsavedFile } from "./folder/file.ts";
import { folderOf, freeFolder } from "./folder/paths.ts";
import { type ReadFile, readSource, refuseFile, remarksOn } from "./read-file.ts";
import { fileAt, project, useWorkspace } from "./workspace.ts";

interface Opening {
  playing?: boolean;
  remarks?: readonly string[];
}

/** Reads a stored file again, in the encoding that the user picks, and says if they did. Nothing if none would help. */
export function chooseEncoding(path: string): Promise<boolean> | undefined {
  const { stored, problems = [] } = fileAt(path) ?? {};
  const asked = stored && askEncoding(path, stored.bytes, problems);
  return asked?.then((encoding) => {
    const file = fileAt(path);
    if (encoding === undefined || !file?.stored) return false;
    project.set([[path, afterChange(file, file.stored, encoding)]]);
    return true;
  });
}

/** A linked file that cannot be read would otherwise only seem to be missing. */
async function chooseEncodingsOfLinked(path: string): Promise<void> {
  for (const link of linkedPaths(useDocument.getState().file)) {
    // It may link to more.
    if (await chooseEncoding(resolveLink(path, link))) return chooseEncodingsOfLinked(path);
  }
}

/** Opens a file of the folder, or tells the user why it cannot. */
export function openPath(path: string, { playing = false, remarks = [] }: Opening = {}): boolean {
  const file = fileAt(path);
  if (!file?.graph || (file.unreadable && !isUnsaved(file))) {
    const choice = chooseEncoding(path);
    if (choice) void choice.then((isChosen) => isChosen && openPath(path, { playing, remarks }));
    else refuseFile(path, file ? remarksOn(file) : [t("storage.missing")]);
    return false;
  }
  // First, so that an error at spawn leaves the run paused.
  setPlaying(playing);
  project.open(path);

  const errors = useProblems.getState().all.filter(isError).length;
  if (errors > 0) showTab("problems");
  const [title, ...details] = [
    ...(errors > 0 ? [t("file.openedWithErrors", { count: errors })] : []),
    ...remarksOn(file),
    ...remarks,
  ];
  if (title) notify({ title, details });
  else dismissNotice();
  if (errors > 0) void chooseEncodingsOfLinked(path);
  return true;
}

/** Adds a file under the free path that is most like `wanted`, and returns that path. */
export function addFile(wanted: string, file: FolderFile): string {
  return project.add(wanted, { ...file, saved: undefined });
}

/** Shows a file that joins the folder only at its first edit. */
export function openDraft(wanted: string, file: FolderFile, opening?: Opening): void {
  openPath(project.add(wanted, file), opening);
}

export function openNew(graph: Graph = blankGraph(t("file.root")), folder = ""): string {
  const path = addFile(folder + t("file.untitled"), unsavedFile(graph));
  openPath(path);
  return path;
}

/** What a new shared file is called. */
export const SHARED_NAME = "shared";

export function openNewShared(): string {
  const path = addFile(SHARED_NAME, unsavedFile(blankShared()));
  openPath(path);
  return path;
}

async function fetchExample(fileName: string): Promise<ReadFile | undefined> {
  const text = await fetch(`examples/${fileName}`)
    .then((response) => response.text())
    .catch(() => refuseFile(fileName, [t("file.noServer")]));
  return text === undefined
    ? undefined
    : readSource(fileName, new TextEncoder().encode(translateExample(text, fileName)));
}

/** Copies all the files into a new folder, or none. They cannot be drafts, which go as they are left. */
async function openProject({ name, files }: typeof PROJECT): Promise<void> {
  const read = await Promise.all(files.map((file) => fetchExample(`${name}/${file}`)));
  if (!read.every((each) => each !== undefined)) return;
  const folder = freeFolder(name, useWorkspace.getState().files.keys());
  for (const [index, { file }] of read.entries()) addFile(folder + files[index], file);
  openPath(folder + files[0], { playing: true });
  showTab("files");
}

/** Shows an example. One of a single file joins the folder at its first edit. */
export async function openExample(example: GalleryEntry): Promise<void> {
  if ("files" in example) return openProject(example);
  const read = await fetchExample(example.fileName);
  if (read) openDraft(read.name, read.file, { playing: true });
}

/** Opens the first of these files that can be read or, failing that, any other, or an example. */
export async function openFirst(wanted: readonly (string | undefined)[], playing = false): Promise<void> {
  const { files } = useWorkspace.getState();
  const graphs = [...files].flatMap(([each, { graph }]) => (graph && !isShared(graph) ? each : []));
  const paths = [...wanted, ...graphs, ...files.keys()];
  const path = paths.find((each) => each !== undefined && fileAt(each)?.graph && !fileAt(each)?.unreadable);
  if (path === undefined) await openExample(EXAMPLES[0]);
  else openPath(path, { playing });
  if (!fileAt(useWorkspace.getState().path)) openNew();
}

/** Whenever the open file is deleted, opens another, from the same folder if there is one. */
export function keepOneOpen(): void {
  useWorkspace.subscribe(({ files, path }, before) => {
    if (files.has(path) || !before.files.has(path)) return;
    void openFirst([...files.keys()].filter((other) => folderOf(other) === folderOf(path)));
  });
}
