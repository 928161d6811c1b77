// One file of the folder, as the editor holds it.
import type { StorageFailure } from "../../../formats/statewood/folder.ts";
import { member } from "../../../formats/statewood/json.ts";
import { readGraph } from "../../../formats/statewood/read.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import { walkNodes } from "../../../runtime/graph/nodes.ts";
import type { Problem } from "../../../runtime/graph/problem.ts";
import type { Graph } from "../../../runtime/graph/types.ts";
import { toEditable, toFile } from "../document/set-aside.ts";
import type { StoredFile } from "../storage/storage.ts";

export interface FolderFile {
  /** What the storage holds, as far as this page knows. Absent if the file is not there. */
  stored?: StoredFile;
  /** Absent if the file has never been readable. */
  graph?: Graph;
  /** The graph for which there is nothing to write. */
  saved?: Graph;
  /** What was last read: the bytes, and the graphs that stand for them. Undoing every edit gives those bytes back. */
  source?: { bytes: Uint8Array; graphs: readonly Graph[] };
  /** What the user said that the stored bytes are in, if they are not UTF-8. */
  encoding?: string;
  /** What the reader said of the stored bytes. */
  problems: readonly Problem[];
  comments: number;
  unreadable?: boolean;
  /** It was in the storage, and has gone. */
  removed?: boolean;
  /** Both the graph and the stored file have changed. Nothing is written until the user chooses. */
  conflict?: boolean;
  /** In a conflict, the version that both sides started from, if that is known. */
  base?: Graph;
  failure?: StorageFailure;
  /** Writes that got no answer, any of which may have been made. */
  unanswered?: readonly Uint8Array[];
}

const [CARRIAGE_RETURN, LINE_FEED] = [13, 10];

/** A file that is in no storage, and is written at its first edit. */
export function draftOf(bytes: Uint8Array, encoding?: string): FolderFile {
  const { graph: read, problems, comments } = readGraph(bytes, encoding);
  const graph = read && toEditable(read);
  const source = graph && { bytes, graphs: [graph] };
  return { graph, saved: graph, source, encoding, problems, comments, unreadable: !graph };
}

/** The graph that the storage holds, if it can be read. */
export function storedGraph({ stored, encoding }: FolderFile): Graph | undefined {
  return stored && draftOf(stored.bytes, encoding).graph;
}

export function unsavedFile(graph: Graph): FolderFile {
  return { graph, problems: [], comments: 0 };
}

/** An edit must not replace, unasked, a stored file that cannot be read: it may be half way through a merge. */
export function withEdit(file: FolderFile | undefined, graph: Graph): FolderFile {
  if (!file) return unsavedFile(graph);
  const conflict = file.conflict || file.unreadable;
  return { ...file, graph, conflict, saved: conflict || file.failure ? undefined : file.saved };
}

export function isUnsaved({ graph, saved }: FolderFile): boolean {
  return graph !== saved;
}

/** The editor made it, as by an import, and has written it: there are no bytes of anyone else's to keep. */
export function isMadeHere({ stored, source }: FolderFile): boolean {
  return stored !== undefined && source === undefined;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** Whether two graphs are made of the very same parts. */
export function sameParts(a: Graph | undefined, b: Graph | undefined): boolean {
  const same = (x: object = {}, y: object = {}, inner?: string): boolean =>
    Object.keys({ ...x, ...y }).every((key) => key === inner || member(x, key) === member(y, key));
  return a === b || (!!a && !!b && same(a, b, "graphs") && same(a.graphs, b.graphs));
}

export function isAsRead({ source, graph }: FolderFile): boolean {
  return source?.graphs.some((each) => sameParts(each, graph)) ?? false;
}

export function textOf(graph: Graph): string {
  return writeGraph(toFile(graph));
}

/** What saving the file writes. Line ends stay as they were, or every line would differ on Windows. */
export function bytesToWrite(file: FolderFile): Uint8Array {
  const old = file.source?.bytes;
  if (old && isAsRead(file)) return old;
  const text = textOf(file.graph!);
  const usesCrlf = old?.[old.indexOf(LINE_FEED) - 1] === CARRIAGE_RETURN;
  return new TextEncoder().encode(usesCrlf ? text.replaceAll("\n", "\r\n") : text);
}

/** The file as it is stored. If that cannot be read, the graph that was last on show stays. */
export function asStored(stored: StoredFile, old?: FolderFile, encoding = old?.encoding): FolderFile {
  const read = { ...draftOf(stored.bytes, encoding), stored };
  if (!read.graph) return { ...read, graph: old?.graph, saved: old?.graph, source: old?.source };
  if (read.graph.layout || !old?.graph?.layout) return read;
  // A file without a layout keeps the one on show, so that a change on disk moves nothing.
  const ids = new Set([...walkNodes(read.graph.root)].map(({ node }) => node.id));
  const graph = {
    ...read.graph,
    layout: Object.fromEntries(Object.entries(old.graph.layout).filter(([id]) => ids.has(id))),
  };
  return { ...read, graph, saved: graph, source: { bytes: stored.bytes, graphs: [read.graph, graph] } };
}

/** The version that the unsaved edits were made on. */
export function baseOf(file: FolderFile): Graph | undefined {
  return file.conflict ? file.base : storedGraph(file);
}

/** The file once the storage is found to hold `stored`. An unsaved edit is never dropped. */
export function afterChange(file: FolderFile | undefined, stored: StoredFile, encoding?: string): FolderFile {
  if (!file || !isUnsaved(file)) return asStored(stored, file, encoding);
  const isOurs = [bytesToWrite(file), ...(file.unanswered ?? [])].some((bytes) => sameBytes(bytes, stored.bytes));
  const isAsBefore = !file.conflict && !!file.stored && sameBytes(file.stored.bytes, stored.bytes);
  const { problems, unreadable } = draftOf(stored.bytes, encoding);
  const conflict = !isOurs && !isAsBefore;
  return {
    ...file,
    stored,
    saved: undefined,
    encoding,
    problems,
    unreadable,
    conflict,
    base: conflict ? baseOf(file) : undefined,
    failure: undefined,
    unanswered: [],
  };
}
