// One file of the folder, as the editor holds it.

import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { toEditable, toFile } from "../../../edits/set-aside.ts";
import type { StorageFailure } from "../../../formats/statewood/folder.ts";
import { member } from "../../../formats/statewood/parse.ts";
import { readGraph } from "../../../formats/statewood/read.ts";
import { writeGraph } from "../../../formats/statewood/write.ts";
import type { StoredFile } from "../storage/storage.ts";

/** Stays with a file when it moves, and when its deletion is undone. */
export type FileId = symbol;

export type Files = ReadonlyMap<string, FolderFile>;

export interface FolderFile {
  id: FileId;
  /** What the storage holds, as far as this page knows. Absent if the file is not there. */
  stored?: StoredFile;
  /** Absent if the file cannot be read, unless it is open or has an unsaved edit. */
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
  /** The system does not let the editor read it. */
  denied?: boolean;
  /** Bytes that cannot be read as a graph, and are waiting to be put back. */
  unwritten?: Uint8Array;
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
export function draftOf(bytes: Uint8Array, encoding?: string, keepsUnreadable = false): FolderFile {
  const { graph: read, problems, comments } = readGraph(bytes, encoding);
  const graph = read && toEditable(read);
  const source = graph && { bytes, graphs: [graph] };
  const unwritten = keepsUnreadable && !graph ? bytes : undefined;
  return { id: Symbol(), graph, saved: graph, source, encoding, problems, comments, unreadable: !graph, unwritten };
}

/** The graph that the storage holds, if it can be read. */
export function storedGraph({ stored, encoding }: FolderFile): Graph | undefined {
  return stored && draftOf(stored.bytes, encoding).graph;
}

export function unsavedFile(graph: Graph): FolderFile {
  return { id: Symbol(), graph, problems: [], comments: 0 };
}

export function deniedFile(old?: FolderFile): FolderFile {
  return { id: Symbol(), ...old, stored: undefined, problems: [], comments: 0, unreadable: true, denied: true };
}

/** A file that was deleted or copied, as a new one with the same content. */
export function toBeWritten(file: FolderFile): FolderFile {
  const { id, graph, source, encoding, problems, comments } = file;
  const isDamaged = !graph || (file.unreadable && !isUnsaved(file));
  const content = isDamaged ? { unreadable: true, unwritten: contentOf(file) } : { graph, source };
  return { id, encoding, problems, comments, ...content };
}

/** The last good graph of a file that cannot be read must not be run, exported or linked to as if it were the file. */
export function withoutStaleGraph(file: FolderFile): FolderFile {
  return file.unreadable && !isUnsaved(file) ? { ...file, graph: undefined, saved: undefined } : file;
}

/** An edit must not replace, unasked, a stored file that cannot be read: it may be half way through a merge. */
export function withEdit(file: FolderFile | undefined, graph: Graph): FolderFile {
  if (!file) return unsavedFile(graph);
  const conflict = file.conflict || (file.unreadable && !!file.stored);
  return { ...file, graph, conflict, saved: conflict || file.failure ? undefined : file.saved };
}

/** The layout that a graph is given on opening is not worth a write, until the user changes something. */
export function withLayout(file: FolderFile, graph: Graph): FolderFile {
  if (isMadeHere(file)) return { ...file, graph };
  const source =
    file.source && isAsRead(file) ? { ...file.source, graphs: [...file.source.graphs, graph] } : file.source;
  return { ...file, graph, source, saved: isUnsaved(file) ? file.saved : graph };
}

export function isUnsaved({ graph, saved, unwritten }: FolderFile): boolean {
  return graph !== saved || unwritten !== undefined;
}

/** It is in no storage, and is written at its first edit. */
export function isDraft(file: FolderFile): boolean {
  return !file.stored && !file.denied && !isUnsaved(file);
}

/** The editor made it, as by an import, and has written it: there are no bytes of anyone else's to keep. */
function isMadeHere({ stored, source }: FolderFile): boolean {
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

/** Whether two values would be written alike. Parts that they share are not looked into. */
function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const [left, right] = [a, b].map((each) => Object.entries(each).filter(([, value]) => value !== undefined));
  return (
    left!.length === right!.length &&
    left!.every(([key, value], index) => key === right![index]![0] && sameValue(value, right![index]![1]))
  );
}

/** Whether two graphs hold the same, though a reload or a move may have made their parts anew. */
export function sameGraph(a: Graph | undefined, b: Graph | undefined): boolean {
  return sameParts(a, b) || sameValue(a, b);
}

function isAsRead({ source, graph }: FolderFile): boolean {
  return source?.graphs.some((each) => sameGraph(each, graph)) ?? false;
}

export function textOf(graph: Graph): string {
  return writeGraph(toFile(graph));
}

/** What saving the file writes. Line ends stay as they were, or every line would differ on Windows. */
export function bytesToWrite(file: FolderFile): Uint8Array {
  if (file.unwritten) return file.unwritten;
  const old = file.source?.bytes;
  if (old && isAsRead(file)) return old;
  const text = textOf(file.graph!);
  const usesCrlf = old?.[old.indexOf(LINE_FEED) - 1] === CARRIAGE_RETURN;
  return new TextEncoder().encode(usesCrlf ? text.replaceAll("\n", "\r\n") : text);
}

/** The file as the user has it: the stored bytes, unless it has an unsaved edit. */
export function contentOf(file: FolderFile): Uint8Array {
  return file.stored && !isUnsaved(file) ? file.stored.bytes : bytesToWrite(file);
}

/** The file as it is stored. If that cannot be read, the graph that was last displayed stays. */
export function asStored(stored: StoredFile, old?: FolderFile, encoding = old?.encoding): FolderFile {
  const read = { ...draftOf(stored.bytes, encoding), ...(old && { id: old.id }), stored };
  if (!read.graph) return { ...read, graph: old?.graph, saved: old?.graph, source: old?.source };
  if (read.graph.layout || !old?.graph?.layout) return read;
  // A file without a layout keeps the displayed one, so that a change on disk moves nothing.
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
  if (file.unwritten && sameBytes(file.unwritten, stored.bytes)) return asStored(stored, file, encoding);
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
    unreadable: unreadable || !file.graph,
    conflict,
    base: conflict ? baseOf(file) : undefined,
    failure: undefined,
    unanswered: [],
  };
}
