// The open file with the graphs that it links to, as one document. It is derived from the project, and edits go there.

import { create } from "zustand";
import { type Tracker, track } from "../../../analysis/diff/track.ts";
import { asChoice, sameChoice } from "../../../analysis/editing/variants.ts";
import { FORMAT_VERSION } from "../../../compiler/graph/limits.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph, TreeNode, VariantChoice } from "../../../compiler/graph/types.ts";
import { isShared, SHARED_KEYS } from "../../../compiler/graph/uses.ts";
import { listOf, own } from "../../../compiler/graph/values.ts";
import { withNeededVersion } from "../../../compiler/graph/versions.ts";
import type { NameChange } from "../../../edits/former-names.ts";
import { followInnerRename } from "../../../edits/inner-rename.ts";
import { GRAPH_SUFFIX } from "../../../formats/statewood/folder.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { sameParts, unsavedFile } from "../folder/file.ts";
import { editedGraphs, withLinked } from "../folder/links.ts";
import { following } from "../folder/moves.ts";
import { linkFrom } from "../folder/paths.ts";
import { renameNodeInFolder } from "../folder/shared-names.ts";
import { NO_HISTORY, nextStep, type OpenLink, type Step, type View } from "../history.ts";
import type { ProjectState } from "../table.ts";
import { project } from "../workspace.ts";
import { notingRename } from "./former-names.ts";
import { trackIdentities } from "./identity.ts";
import { NOTHING, pruneSelection, type Selection, sameTransition, trackSelection } from "./selection.ts";

export type { OpenLink };

export interface DocumentState extends View {
  file: Graph;
  /** The displayed graph: the file itself or, inside a link, one that it carries. */
  graph: Graph;
  /** What undo and redo would take back, with this file open. */
  toUndo: Step | undefined;
  toRedo: Step | undefined;
  /** The key of the undo step that is still growing. */
  gesture: string | undefined;
  /** Counts the files opened, so that views know when to start afresh. */
  opened: number;
  /** A new object each time that a panel asks for something to be brought into view. */
  revealed: Selection | undefined;
  /** If the graph's last change came from disk or another tab, where that has put things. */
  reloaded?: Tracker;
}

export interface EditOptions {
  /** Edits in a row with the same key are one undo step, until `endGesture` or `cancelGesture`. */
  coalesce?: string;
  /** Given only for a layout: whether the user asked for it. Otherwise it is no undo step, and is not worth a write. */
  undoable?: boolean;
  /** What is selected afterwards. */
  select?: Selection;
  /** The node that the edit gives another id, so that the graphs that link to this one follow. */
  renamed?: { from: string; to: string };
  /** The variable that the edit gives another name. */
  renamedVariable?: NameChange;
}

export type Change = (graph: Graph) => Graph;

const TOP: View = { trail: [], selection: NOTHING };

export function blankGraph(id = "Root"): Graph {
  return { statewood: FORMAT_VERSION, root: { id } };
}

function showing(file: Graph, { trail, selection }: View): View & Pick<DocumentState, "file" | "graph"> {
  const link = trail.at(-1);
  const graph = link ? own(file.graphs, link.path) : file;
  if (!graph) return { file, graph: file, ...TOP };
  return { file, graph, trail, selection: pruneSelection(selection, graph) };
}

export const useDocument = create<DocumentState>(() => ({
  ...showing(blankGraph(), TOP),
  toUndo: undefined,
  toRedo: undefined,
  gesture: undefined,
  opened: 0,
  revealed: undefined,
}));

export function useIsShared(): boolean {
  return useDocument(({ file }) => isShared(file));
}

/** Whether a change gives a shared file something that only a graph can hold. */
function outgrowsShared(before: Graph, after: Graph): boolean {
  const isForeign = (key: string): boolean => !SHARED_KEYS.includes(key) && !Object.hasOwn(before, key);
  return isShared(before) && (!isShared(after) || Object.keys(after).some(isForeign));
}

function currentView(): View {
  const { trail, selection, graph } = useDocument.getState();
  return { trail, selection, graph };
}

/** The same graphs stay on display when their files move, though their keys in the document change. */
function afterMoves(view: View, now: ProjectState, before: ProjectState): View {
  const moved = following(now.moves.slice(before.moves.length));
  const follow = (key: string): string => linkFrom(now.path, moved(resolveLink(before.path, key)));
  return { ...view, trail: view.trail.map((link) => ({ ...link, path: follow(link.path) })) };
}

let followed = project.state;

project.store.subscribe(() => {
  const [now, before] = [project.state, followed];
  followed = now;
  const open = now.files.get(now.path);
  // When the open file has been deleted, it stays on display until another is opened.
  if (!open?.graph) return;
  const shown = useDocument.getState();
  const isAnother = now.opened !== shown.opened;
  const composed = now.files === before.files && !isAnother ? shown.file : withLinked(now.files, now.path);
  const file = !isAnother && sameParts(composed, shown.file) ? shown.file : composed;
  if (!isAnother && file === shown.file && now.view === before.view && now.history === before.history) return;
  let view = now.view === before.view ? currentView() : now.view!;
  if (now.moves !== before.moves) view = afterMoves(currentView(), now, before);
  const { past, future, gesture } = now.history;
  const { graph, trail } = showing(file, isAnother ? TOP : view);
  const isSameGraph = !isAnother && runPrefix({ trail }) === runPrefix(shown);
  const tracker = isSameGraph ? track(shown.graph, graph, now.history !== before.history) : undefined;
  if (graph !== shown.graph) trackIdentities(tracker);
  // Undo returns to a selection from before whatever others have changed since.
  const sinceSelected = view.graph && (view.graph === shown.graph ? tracker : track(view.graph, graph));
  const selection = sinceSelected ? trackSelection(view.selection, sinceSelected) : view.selection;
  useDocument.setState({
    ...showing(file, isAnother ? TOP : { trail: view.trail, selection }),
    reloaded: now.reloads === before.reloads ? undefined : tracker,
    toUndo: nextStep(past, open.id),
    toRedo: nextStep(future, open.id),
    gesture: gesture?.key,
    ...(isAnother && { opened: now.opened, revealed: undefined }),
  });
});

/** Makes a graph the project's only file, and opens it. */
export function openDocument(file: Graph): void {
  const path = `graph${GRAPH_SUFFIX}`;
  const files = new Map([[path, unsavedFile(file)]]);
  project.store.setState(({ opened }) => ({ files, path, opened: opened + 1, history: NO_HISTORY }));
}

/**
 * Changes the whole document, whichever of its graphs is displayed. Versions are raised if the change needs that.
 * `elsewhere` gives new graphs for files of the folder, as part of the same step. Returns those outside the document.
 */
export function editFolder(change: Change, elsewhere: ReadonlyMap<string, Graph>, options: EditOptions = {}): string[] {
  const { files, path } = project.state;
  const { file: before, trail } = useDocument.getState();
  if (!files.get(path)?.graph) return [];
  const after = withNeededVersion(before, change(before));
  if (outgrowsShared(before, after)) {
    if (options.undoable !== false) notify({ title: t("shared.noStates") });
    return [];
  }
  const inside = editedGraphs(files, path, before, after);
  const members = new Set([path, ...Object.keys(before.graphs ?? {}).map((key) => resolveLink(path, key))]);
  const outside = [...elsewhere].filter(([other]) => !members.has(other));
  if (inside.size + outside.length > 0) {
    const names = options.renamed ? ({ bearer: "node", ...options.renamed } as const) : options.renamedVariable;
    const noted = ([each, graph]: readonly [string, Graph]): [string, Graph] => [
      each,
      names ? notingRename(each, graph, names) : graph,
    ];
    project.transact(
      { graphs: [...inside, ...outside].map(noted) },
      {
        kind: options.undoable === false ? "layout" : "edit",
        coalesce: options.coalesce,
        from: currentView(),
        to: options.select && { trail, selection: options.select },
      },
    );
  } else if (options.select) select(options.select);
  return outside.map(([other]) => other);
}

/** Changes the whole document, whichever of its graphs is displayed. */
export function editFile(change: Change, options?: EditOptions): void {
  editFolder(change, new Map(), options);
}

/** Changes the displayed graph, by a pure function. */
export function edit(change: Change, options: EditOptions = {}): void {
  const { trail, graph } = useDocument.getState();
  const { files, path: open } = project.state;
  const path = trail.at(-1)?.path;
  const changed = change(graph);
  const { from, to } = (changed !== graph && options.renamed) || {};
  const inDocument = (file: Graph): Graph => {
    if (changed === graph) return file;
    if (path === undefined) return changed;
    const carrying = { ...file, graphs: { ...file.graphs, [path]: changed } };
    return from === to ? carrying : followInnerRename(carrying, resolveLink(undefined, path), new Map([[from!, to!]]));
  };
  const holder = path === undefined ? open : resolveLink(open, path);
  const others = editFolder(
    inDocument,
    from === to ? new Map() : renameNodeInFolder(files, holder, new Map([[from!, to!]])),
    options,
  );
  if (from !== to) project.tell({ kind: "renamed", others });
}

/** Closes the growing undo step, so that the next edit starts another. */
export function endGesture(): void {
  project.endGesture();
}

/** Takes back the edits made under `key` since the last `endGesture`, leaving nothing to undo or redo. */
export function cancelGesture(key: string): void {
  project.cancelGesture(key);
}

export function undo(): void {
  project.undo(currentView());
}

export function redo(): void {
  project.redo(currentView());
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
  trackIdentities(undefined);
  useDocument.setState((state) => showing(state.file, { trail, selection: NOTHING }));
}

/** What the run puts before the ids of the displayed graph: `Link/` inside a link, else nothing. */
export function runPrefix({ trail }: Pick<DocumentState, "trail">): string {
  return trail.map((link) => `${link.node}/`).join("");
}

/** A graph that is just a repeating tree. */
export function blankTree(): Graph {
  const action: TreeNode = { id: t("canvas.kind.wait"), kind: "wait", seconds: 1 };
  const choice: TreeNode = { id: t("canvas.kind.selector"), kind: "selector", children: [action] };
  return {
    statewood: FORMAT_VERSION,
    root: { id: t("file.root"), tree: { id: t("canvas.kind.repeat"), kind: "repeat", child: choice } },
  };
}

/** The variant that is run and shown; none for the graph as it is drawn. */
export const useVariant = create<{ name: VariantChoice | undefined }>(() => ({ name: undefined }));

export function chooseVariant(name: VariantChoice | undefined): void {
  if (!sameChoice(name, useVariant.getState().name)) useVariant.setState({ name: asChoice(listOf(name)) });
}
