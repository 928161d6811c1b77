import { ListTree, MoveRight } from "lucide-react";
import { lineage } from "../../../analysis/editing/address.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { findState, outermostNodes } from "../../../edits/nodes.ts";
import { nodeSelection, selectionSize } from "../../project/document/selection.ts";
import { edit, reveal, useDocument } from "../../project/document/store.ts";
import { type Action, type Command, command, type Face } from "../../shell/commands/command.ts";
import { inOrder } from "../canvas/commands.ts";
import { useCanvas } from "../canvas/store.ts";
import { type ChildPosition, lastIn, moveStates, nested, slotAfter, slotOf, unnested } from "./edits.ts";
import { type Row, rowsOf, selectedKeys, selectionOf } from "./rows.ts";
import { beginEntry, focusOutline, outlineElement, setFolded, useOutline } from "./store.ts";

const graph = (): Graph => useDocument.getState().graph;
const shownRows = (): readonly Row[] => rowsOf(graph().root, useOutline.getState().folded);

/** The key of the row that keys act on: the one last moved to if it is still selected, else the last selected. */
export function cursorKey(keys: readonly string[], cursor: string | undefined): string | undefined {
  return cursor !== undefined && keys.includes(cursor) ? cursor : keys.at(-1);
}

/** Selects a row, or all from the anchor to it. */
export function goToRow(row: Row | undefined, extend = false): void {
  if (!row) return;
  const rows = extend ? shownRows() : [row];
  const keys = selectedKeys(useDocument.getState().selection);
  const anchor = (extend && cursorKey(keys, useOutline.getState().anchor)) || row.key;
  const ends = [anchor, row.key].map((key) =>
    Math.max(
      0,
      rows.findIndex((each) => each.key === key),
    ),
  );
  useOutline.setState({ cursor: row.key, anchor });
  reveal(selectionOf(rows.slice(Math.min(...ends), Math.max(...ends) + 1)));
}

export function editRow({ node, transition }: Row): void {
  if (transition) beginEntry({ ask: "condition", transition: { node: node.id, index: transition.index } });
  else beginEntry({ ask: "rename", node: node.id });
}

/** A command for while the outline has the focus. With nothing selected, the row is the root's. */
function onRow(face: Face, action: (row: Row, rows: readonly Row[], index: number) => Action): Command {
  return command({ ...face, keyOnly: true }, () => {
    if (document.activeElement !== outlineElement.current) return undefined;
    const key = cursorKey(selectedKeys(useDocument.getState().selection), useOutline.getState().cursor);
    const rows = shownRows();
    const index = rows.findIndex((row) => row.key === key);
    return action(rows[Math.max(0, index)]!, rows, index);
  });
}

function addBeside({ node }: Row): Action {
  if (isTreeNode(node)) return () => useCanvas.setState({ popup: { kind: "add", node: node.id } });
  const slot = slotAfter(graph(), node.id) ?? lastIn(graph(), node.id);
  return slot && (() => beginEntry({ ask: "newState", slot }));
}

function shiftLevel(destination: (graph: Graph, slot: ChildPosition) => ChildPosition | undefined): () => Action {
  return () => {
    const { selection } = useDocument.getState();
    if (!useOutline.getState().engaged || selectionSize(selection) === 0) return undefined;
    const ids = outermostNodes(graph(), selection.nodes).map(({ id }) => id);
    const [first, ...others] = ids.map((id) => slotOf(graph(), id));
    const slot = first && others.every((other) => other?.parent === first.parent) && destination(graph(), first);
    return () => {
      if (!slot) return;
      edit((old) => moveStates(old, ids, slot));
      reveal(nodeSelection(...ids));
    };
  };
}

const step = (by: number, extend?: boolean) => (_: Row, rows: readonly Row[], index: number) => () =>
  goToRow(rows[Math.max(0, index + by)], extend);

export const addTransitionCommand: Command = command(
  { label: "outline.addTransition", icon: MoveRight, shortcut: "T" },
  () => {
    const { selection } = useDocument.getState();
    const state =
      selectionSize(selection) === 1 && findState(graph(), selection.nodes[0] ?? selection.transitions[0]!.node);
    return state && (() => beginEntry({ ask: "target", node: state.id }));
  },
);

export const outlineCommands: Command[] = [
  command({ label: "outline.focus", icon: ListTree, shortcut: "O" }, () => focusOutline),
  onRow({ label: "outline.addSibling", shortcut: "Enter" }, addBeside),
  onRow({ label: "outline.addChild", shortcut: "Shift+Enter" }, ({ node }) => {
    const slot = lastIn(graph(), node.id);
    return slot && (() => beginEntry({ ask: "newState", slot }));
  }),
  onRow({ label: "outline.nest", shortcut: "Tab" }, shiftLevel(nested)),
  onRow({ label: "outline.unnest", shortcut: "Shift+Tab" }, shiftLevel(unnested)),
  addTransitionCommand,
  onRow({ label: "outline.edit", shortcut: "F2" }, (row) => () => editRow(row)),
  onRow({ label: "outline.earlier", shortcut: "Alt+ArrowUp" }, inOrder(-1)),
  onRow({ label: "outline.later", shortcut: "Alt+ArrowDown" }, inOrder(1)),
  onRow({ label: "outline.previous", shortcut: "ArrowUp" }, step(-1)),
  onRow({ label: "outline.next", shortcut: "ArrowDown" }, step(1)),
  onRow({ label: "outline.extendUp", shortcut: "Shift+ArrowUp" }, step(-1, true)),
  onRow({ label: "outline.extendDown", shortcut: "Shift+ArrowDown" }, step(1, true)),
  onRow({ label: "outline.first", shortcut: "Home" }, (_, rows) => () => goToRow(rows[0])),
  onRow({ label: "outline.last", shortcut: "End" }, (_, rows) => () => goToRow(rows.at(-1))),
  onRow({ label: "outline.fold", shortcut: "ArrowLeft" }, ({ node, open, transition }, rows) => () => {
    const above = lineage(graph(), node.id)[transition ? 0 : 1];
    if (open) setFolded([node.id], true);
    else goToRow(rows.find(({ key }) => key === above?.id));
  }),
  onRow({ label: "outline.unfold", shortcut: "ArrowRight" }, ({ node, open }, rows, index) => () => {
    if (open) goToRow(rows[index + 1]);
    else setFolded([node.id], false);
  }),
];
