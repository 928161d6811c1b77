// Keeps the document and the folder's files in step: an edit goes to the file that holds it, and a change to a file
// comes into the document.

import { isPortable } from "../../formats/statewood/folder.ts";
import { resolveLink } from "../../runtime/graph/paths.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { own } from "../../runtime/graph/values.ts";
import { t } from "../text/text.ts";
import { notify } from "../ui/notices.ts";
import { differsOnlyInLayout } from "./document/behaviour.ts";
import { type DocumentState, editFile, openDocument, useDocument } from "./document/store.ts";
import { type FolderFile, isAsRead, isMadeHere, isUnsaved, sameParts, textOf, withEdit } from "./folder/file.ts";
import { splitLinked, withLinked } from "./folder/links.ts";
import { isTaken } from "./folder/paths.ts";
import { type Files, fileAt, setFiles, useWorkspace } from "./workspace.ts";

/** The keys of `graphs` that have stood for other files since this one was opened. */
let lent = new Set<string>();
let isMirroring = false;

interface History extends Pick<DocumentState, "file" | "past" | "future"> {
  lent: Set<string>;
  graphs: (Graph | undefined)[];
}

/** Of each file that has been open, by its path. */
const histories = new Map<string, History>();

function mirroring(work: () => void): void {
  if (isMirroring) return;
  isMirroring = true;
  try {
    work();
  } finally {
    isMirroring = false;
  }
}

function split(document: Graph): Map<string, Graph> {
  return splitLinked(document, useWorkspace.getState().path, (key) => lent.has(key));
}

function compose(): Graph {
  const { files, path } = useWorkspace.getState();
  const document = withLinked(files, path);
  for (const key of Object.keys(document.graphs ?? {})) {
    if (own(files.get(path)!.graph!.graphs, key)) lent.delete(key);
    else lent.add(key);
  }
  return document;
}

function showFiles(undoable: boolean): void {
  const document = compose();
  editFile((shown) => (sameParts(shown, document) ? shown : document), { undoable });
}

/** The graphs of the open file and of every file that has been lent to it. */
function graphsInUse(keys: ReadonlySet<string>): (Graph | undefined)[] {
  const { path } = useWorkspace.getState();
  return [path, ...[...keys].map((key) => resolveLink(path, key))].map((each) => fileAt(each)?.graph);
}

/** Makes a readable file the document. Its steps to undo come back if nothing in it has changed since it was left. */
export function showFile(path: string): void {
  mirroring(() => {
    const { file, past, future } = useDocument.getState();
    histories.set(useWorkspace.getState().path, { file, past, future, lent, graphs: graphsInUse(lent) });
    useWorkspace.setState({ path });
    lent = new Set();
    const document = compose();
    const old = histories.get(path);
    if (old && sameParts(old.file, document) && graphsInUse(old.lent).every((graph, at) => graph === old.graphs[at])) {
      lent = old.lent;
      openDocument(old.file, { past: old.past, future: old.future });
    } else openDocument(document);
  });
}

/** Changes the folder's files with no effect on the document, which must be shown afresh afterwards. */
export const withoutMirroring: (work: () => void) => void = mirroring;

function edited(file: FolderFile | undefined, graph: Graph, byUser: boolean): FolderFile {
  if (byUser || !file) return withEdit(file, graph);
  if (isMadeHere(file)) return { ...file, graph };
  // The layout that a graph is given on opening is not worth a write, until the user changes something.
  const source =
    file.source && isAsRead(file) ? { ...file.source, graphs: [...file.source.graphs, graph] } : file.source;
  return { ...file, graph, source, saved: isUnsaved(file) ? file.saved : graph };
}

/** A graph that an edit adds under `graphs` gets a file of its own, if its path is free. A copy of a file is that file. */
function lendNewGraphs(now: Graph, before: Graph): void {
  const { files, path } = useWorkspace.getState();
  for (const key of Object.keys(now.graphs ?? {})) {
    if (own(before.graphs, key)) continue;
    const target = resolveLink(path, key);
    const there = files.get(target)?.graph;
    const isCopy =
      there && textOf({ ...there, layout: undefined }) === textOf({ ...now.graphs![key]!, layout: undefined });
    if (isCopy || (isPortable(target) && !isTaken(target, files.keys()))) lent.add(key);
    else lent.delete(key);
  }
}

function takeEdit(now: DocumentState, before: DocumentState): void {
  const onlyLayout = differsOnlyInLayout(now.file, before.file);
  const isStep = now.past !== before.past;
  const isNewEdit = now.future.length === 0 && now.file !== before.future.at(-1)?.file;
  if (isNewEdit) lendNewGraphs(now.file, before.file);
  const had = split(before.file);
  const changes = [...split(now.file)].filter(([path, graph]) =>
    // A file that an undo brings back into the document is not changed by that.
    had.has(path) ? !sameParts(graph, had.get(path)) : isNewEdit && !fileAt(path),
  );
  const byUser = isStep || now.gesture !== undefined || !onlyLayout;
  setFiles(changes.map(([path, graph]) => [path, edited(fileAt(path), graph, byUser)]));
  if (!onlyLayout) showFiles(false);
}

/** Undo must not bring back an old copy of a file that changed while the document did not link to it. */
function updateHistory(changed: Files): void {
  const { path } = useWorkspace.getState();
  const { file, past, future } = useDocument.getState();
  const fresh = [...lent].flatMap((key) => {
    const graph = changed.get(resolveLink(path, key))?.graph;
    return graph && !own(file.graphs, key) ? [[key, graph] as const] : [];
  });
  if (fresh.length === 0) return;
  const update = (moment: (typeof past)[number]): typeof moment => {
    const held = fresh.filter(([key]) => own(moment.file.graphs, key));
    const graphs = { ...moment.file.graphs, ...Object.fromEntries(held) };
    return held.length === 0 ? moment : { ...moment, file: { ...moment.file, graphs } };
  };
  useDocument.setState({ past: past.map(update), future: future.map(update) });
}

function takeChange(files: Files, before: Files): void {
  const changed = new Map([...files].filter(([path, { graph }]) => graph !== before.get(path)?.graph));
  if (changed.size === 0 && files.size === before.size) return;
  const shown = split(useDocument.getState().file);
  const replaced = [...changed].filter(([path]) => shown.has(path));
  updateHistory(changed);
  showFiles(replaced.length > 0);
  const names = replaced.filter(([, file]) => !isUnsaved(file)).map(([path]) => path);
  if (names.length > 0) notify({ title: t("file.reloaded", { names: names.join(", ") }) });
}

export function startMirror(): void {
  useDocument.subscribe((now, before) => {
    if (now.file !== before.file && fileAt(useWorkspace.getState().path)) mirroring(() => takeEdit(now, before));
  });
  useWorkspace.subscribe(({ files, path }, before) => {
    if (files !== before.files && files.has(path)) mirroring(() => takeChange(files, before.files));
  });
}
