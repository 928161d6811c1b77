import { create } from "zustand";
import { FORMAT_VERSION } from "../../../runtime/graph/limits.ts";
import { resolveLink } from "../../../runtime/graph/paths.ts";
import type { Graph } from "../../../runtime/graph/types.ts";
import { own } from "../../../runtime/graph/values.ts";
import { withNeededVersion } from "../../../runtime/graph/versions.ts";
import { followInnerRename } from "./inner-rename.ts";
import { NOTHING, pruneSelection, type Selection, sameTransition } from "./selection.ts";

/** One link that the user has gone into: the linking node, and the key of its graph in the file's `graphs`. */
export interface OpenLink {
  node: string;
  path: string;
}

interface Moment {
  file: Graph;
  trail: readonly OpenLink[];
  selection: Selection;
}

export interface DocumentState extends Moment {
  /** The graph on show: the file itself or, inside a link, one that it carries. */
  graph: Graph;
  past: readonly Moment[];
  future: readonly Moment[];
  /** The undo step that is still growing, with the redo steps that cancelling it gives back. */
  gesture: { key: string; future: readonly Moment[] } | undefined;
  /** Counts the files opened, so that views know when to start afresh. */
  opened: number;
  /** A new object each time that a panel asks for something to be brought into view. */
  revealed: Selection | undefined;
}

export interface EditOptions {
  /** Edits in a row with the same key are one undo step, until `endGesture` or `cancelGesture`. */
  coalesce?: string;
  /**
   * Given only for what the user did not do, such as the layout of a graph that had none, or a change on disk: whether
   * it is an undo step all the same. Such a change never raises the file's version.
   */
  undoable?: boolean;
  /** What is selected afterwards. */
  select?: Selection;
  /** The node that the edit gives another id, so that the graphs that link to this one follow. */
  renamed?: { from: string; to: string };
}

export type Change = (graph: Graph) => Graph;

const UNDO_LIMIT = 1000;

export function blankGraph(id = "Root"): Graph {
  return { statewood: FORMAT_VERSION, root: { id } };
}

function fresh(file: Graph, opened: number): DocumentState {
  const history = { past: [], future: [], gesture: undefined };
  return { file, graph: file, trail: [], selection: NOTHING, ...history, opened, revealed: undefined };
}

export const useDocument = create<DocumentState>(() => fresh(blankGraph(), 0));

function momentOf({ file, trail, selection }: Moment): Moment {
  return { file, trail, selection };
}

function showing({ file, trail, selection }: Moment): Moment & { graph: Graph } {
  const link = trail.at(-1);
  const graph = link ? own(file.graphs, link.path) : file;
  if (!graph) return { file, graph: file, trail: [], selection: NOTHING };
  return { file, graph, trail, selection: pruneSelection(selection, graph) };
}

export function openDocument(file: Graph, history?: Pick<DocumentState, "past" | "future">): void {
  useDocument.setState((state) => ({ ...fresh(file, state.opened + 1), ...history }));
}

/** Changes the whole file, whichever of its graphs is on show. Its version is raised if the change needs that. */
export function editFile(change: Change, { coalesce, undoable, select }: EditOptions = {}): void {
  useDocument.setState((state) => {
    const changed = change(state.file);
    const file = undoable === undefined ? withNeededVersion(state.file, changed) : changed;
    if (file === state.file && !select) return state;
    const next = showing({ file, trail: state.trail, selection: select ?? state.selection });
    if (file === state.file || undoable === false || (coalesce !== undefined && state.gesture?.key === coalesce))
      return next;
    return {
      ...next,
      past: [...state.past.slice(1 - UNDO_LIMIT), momentOf(state)],
      future: [],
      gesture: coalesce === undefined ? undefined : { key: coalesce, future: state.future },
    };
  });
}

/** The latest edit that gave a node another id, for other files to follow. `inside` is its graph's key in `graphs`. */
export const useNodeRename = create<{ last?: { before: Graph; inside?: string; from: string; to: string } }>(
  () => ({}),
);

/** Changes the graph on show, by a pure function. */
export function edit(change: Change, options?: EditOptions): void {
  const { trail, graph, file: before } = useDocument.getState();
  const path = trail.at(-1)?.path;
  editFile((file) => {
    const changed = change(graph);
    if (changed === graph) return file;
    if (path === undefined) return changed;
    const carrying = { ...file, graphs: { ...file.graphs, [path]: changed } };
    const { from, to } = options?.renamed ?? {};
    return from === to ? carrying : followInnerRename(carrying, resolveLink(undefined, path), from!, to!);
  }, options);
  if (options?.renamed && useDocument.getState().file !== before)
    useNodeRename.setState({ last: { before, inside: path, ...options.renamed } });
}

/** Closes the growing undo step, so that the next edit starts another. */
export function endGesture(): void {
  if (useDocument.getState().gesture) useDocument.setState({ gesture: undefined });
}

/** Takes back the edits made under `key` since the last `endGesture`, leaving nothing to undo or redo. */
export function cancelGesture(key: string): void {
  const { gesture, past } = useDocument.getState();
  const before = past.at(-1);
  if (gesture?.key !== key || !before) return;
  useDocument.setState({ ...showing(before), past: past.slice(0, -1), future: gesture.future, gesture: undefined });
}

export function undo(): void {
  useDocument.setState((state) => {
    const before = state.past.at(-1);
    if (!before) return state;
    const future = [...state.future, momentOf(state)];
    return { ...showing(before), past: state.past.slice(0, -1), future, gesture: undefined };
  });
}

export function redo(): void {
  useDocument.setState((state) => {
    const after = state.future.at(-1);
    if (!after) return state;
    const past = [...state.past, momentOf(state)];
    return { ...showing(after), past, future: state.future.slice(0, -1), gesture: undefined };
  });
}

export function select(selection: Selection): void {
  useDocument.setState((state) => ({ selection: pruneSelection(selection, state.graph) }));
}

/** Adds to the selection what is not in it, and takes out what is. */
export function toggleSelected(hit: Selection): void {
  const { nodes, transitions } = useDocument.getState().selection;
  const either = <T>(a: readonly T[], b: readonly T[], same: (a: T, b: T) => boolean): T[] => [
    ...a.filter((item) => !b.some((each) => same(each, item))),
    ...b.filter((item) => !a.some((each) => same(each, item))),
  ];
  select({
    nodes: either(nodes, hit.nodes, Object.is),
    transitions: either(transitions, hit.transitions, sameTransition),
  });
}

/** Selects, and asks the canvas to bring the selection into view. */
export function reveal(selection: Selection): void {
  select(selection);
  useDocument.setState((state) => ({ revealed: { ...state.selection } }));
}

/** Shows the graph at the end of a trail of links; the empty trail is the file's own graph. */
export function showTrail(trail: readonly OpenLink[]): void {
  useDocument.setState((state) => showing({ file: state.file, trail, selection: NOTHING }));
}

/** What the run puts before the ids of the graph on show: `Link/` inside a link, else nothing. */
export function runPrefix({ trail }: Pick<DocumentState, "trail">): string {
  return trail.map((link) => `${link.node}/`).join("");
}
