import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import { resolveLink } from "../../runtime/graph/paths.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { showTab } from "../app/panels.ts";
import { carryLinked, outermost } from "../document/carry.ts";
import { useProblems } from "../document/problems.ts";
import { blankGraph } from "../document/store.ts";
import { setPlaying } from "../simulation/playback.ts";
import { t } from "../text/text.ts";
import { openIfTrace } from "../timeline/open-trace.ts";
import { dismissNotice, notify } from "../ui/notices.ts";
import { EXAMPLES, type Example } from "./examples.ts";
import { type FolderFile, isUnsaved, sameBytes, unsavedFile } from "./folder/file.ts";
import { splitLinked } from "./folder/links.ts";
import { freePath, isPortable, isTaken } from "./folder/paths.ts";
import { showFile, withoutMirroring } from "./mirror.ts";
import { type ReadFile, readFile, readSource, refuseFile, remarksOn } from "./read-file.ts";
import { supplyIfMissing } from "./supply.ts";
import { fileAt, setFiles, useWorkspace } from "./workspace.ts";

interface Opening {
  playing?: boolean;
  remarks?: readonly string[];
}

/** Opens a file of the folder, or tells the user why it cannot. */
export function openPath(path: string, { playing = false, remarks = [] }: Opening = {}): boolean {
  const file = fileAt(path);
  if (!file?.graph || (file.unreadable && !isUnsaved(file))) {
    refuseFile(path, file ? remarksOn(file) : [t("storage.missing")]);
    return false;
  }
  const left = useWorkspace.getState().path;
  const previous = fileAt(left);
  // First, so that an error at spawn leaves the run paused.
  setPlaying(playing);
  showFile(path);
  if (left !== path && previous && !previous.stored && !isUnsaved(previous)) setFiles([[left, undefined]]);

  const errors = useProblems.getState().all.filter((problem) => problem.severity === "error").length;
  if (errors > 0) showTab("problems");
  const [title, ...details] = [
    ...(errors > 0 ? [t("file.openedWithErrors", { count: errors })] : []),
    ...remarksOn(file),
    ...remarks,
  ];
  if (title) notify({ title, details });
  else dismissNotice();
  return true;
}

/** Adds a file under the free path that is most like `wanted`, and returns that path. */
export function addFile(wanted: string, file: FolderFile): string {
  const path = freePath(wanted, useWorkspace.getState().files);
  setFiles([[path, { ...file, saved: undefined }]]);
  return path;
}

/** Shows a file that joins the folder only at its first edit. */
function openDraft(wanted: string, file: FolderFile, opening?: Opening): void {
  const path = freePath(wanted, useWorkspace.getState().files);
  setFiles([[path, file]]);
  openPath(path, opening);
}

export function openNew(graph: Graph = blankGraph(), folder = ""): string {
  const path = addFile(folder + t("file.untitled"), unsavedFile(graph));
  openPath(path);
  return path;
}

/** Copies a file into the folder, unless it is there already. */
function copyIn({ name, file }: ReadFile): string {
  const there = fileAt(name);
  const isThere = there?.stored && !isUnsaved(there) && sameBytes(there.stored.bytes, file.source!.bytes);
  if (there && !there.stored && !isUnsaved(there))
    withoutMirroring(() => setFiles([[name, { ...file, saved: undefined }]]));
  else if (!isThere) return addFile(name, file);
  return name;
}

function loadImporter(name: string): Promise<typeof import("../import/import.ts") | undefined> {
  return import("../import/import.ts").catch(() => refuseFile(name, [t("file.noServer")]));
}

/** Imports the files that come from other tools, and returns the graphs. */
async function withoutForeign(picked: readonly File[]): Promise<readonly File[]> {
  const doubtful = picked.filter(({ name }) => !name.endsWith(GRAPH_SUFFIX));
  const importer = doubtful[0] && (await loadImporter(doubtful[0].name));
  if (!importer) return picked;
  const rest = await importer.importForeign(doubtful, openPath);
  return picked.filter((file) => !doubtful.includes(file) || rest.includes(file));
}

/** Opens text in another tool's format as a new graph. */
export async function openPasted(text: string): Promise<void> {
  await (await loadImporter(t("import.pasted")))?.importPasted(text, openPath);
}

/**
 * Copies files into the folder, each where a link expects it, and opens the one that none of the others links to.
 * A linked graph whose place is taken, or lies outside the folder, is carried in that one instead.
 * Files that the open graph is waiting for join it without being opened.
 */
export async function openFiles(picked: readonly File[]): Promise<void> {
  if (await openIfTrace(picked, (graph, name) => openDraft(name, { ...unsavedFile(graph), saved: graph }))) return;
  const results = await Promise.all((await withoutForeign(picked)).map(readFile));
  if (!results.every((result) => result !== undefined)) return;
  const main = outermost(results);
  if (!main || supplyIfMissing(results)) return;
  const others = results.filter((result) => result !== main);
  const { file: whole, unused } = carryLinked(main.graph, others);
  const fileOf = (graph: Graph | undefined): FolderFile | undefined =>
    others.find((other) => other.graph === graph)?.file;
  const hasPlace = (key: string): boolean => {
    const path = resolveLink(undefined, key);
    return !!fileOf(whole.graphs![key]) && isPortable(path) && !isTaken(path, useWorkspace.getState().files.keys());
  };
  const parts = splitLinked(whole, main.name, hasPlace);
  for (const [path, graph] of parts) if (path !== main.name) addFile(path, fileOf(graph)!);
  for (const other of unused) copyIn(other);
  const path = whole === main.graph ? copyIn(main) : addFile(main.name, { ...main.file, graph: parts.get(main.name) });
  openPath(path, { remarks: others.flatMap(({ file }) => remarksOn(file)) });
}

async function fetchExample({ fileName }: Example): Promise<ReadFile | undefined> {
  const bytes = await fetch(`examples/${fileName}`)
    .then((response) => response.arrayBuffer())
    .catch(() => refuseFile(fileName, [t("file.noServer")]));
  return bytes && readSource(fileName, new Uint8Array(bytes));
}

/** Shows an example, which joins the folder at its first edit. */
export async function openExample(example: Example): Promise<void> {
  const read = await fetchExample(example);
  if (read) openDraft(read.name, read.file, { playing: true });
}

/** Opens the first of these files that can be read or, failing that, any other, or an example. */
export async function openFirst(wanted: readonly (string | undefined)[], playing = false): Promise<void> {
  const paths = [...wanted, ...useWorkspace.getState().files.keys()];
  const path = paths.find((each) => each !== undefined && fileAt(each)?.graph && !fileAt(each)?.unreadable);
  if (path === undefined) await openExample(EXAMPLES[0]);
  else openPath(path, { playing });
  if (!fileAt(useWorkspace.getState().path)) openNew();
}
