import { PanelBottom, PanelLeft, PanelRight, Redo2, Trash2, Undo2 } from "lucide-react";
import { deleteNodes } from "../../../edits/nodes.ts";
import { deleteTransitions } from "../../../edits/transitions.ts";
import { NOTHING, selectionSize } from "../../project/document/selection.ts";
import { edit, redo, select, undo, useDocument } from "../../project/document/store.ts";
import { togglePanel } from "../../ui/panels.ts";
import type { Command } from "./command.ts";

export const editCommands = {
  undo: {
    id: "edit.undo",
    label: "command.undo",
    icon: Undo2,
    shortcut: "Mod+Z",
    enabled: () => useDocument.getState().toUndo !== undefined,
    run: undo,
  },
  redo: {
    id: "edit.redo",
    label: "command.redo",
    icon: Redo2,
    shortcut: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => useDocument.getState().toRedo !== undefined,
    run: redo,
  },
  delete: {
    id: "edit.delete",
    label: "command.delete",
    icon: Trash2,
    shortcut: ["Delete", "Backspace"],
    enabled: () => {
      const { selection, graph } = useDocument.getState();
      return selection.transitions.length > 0 || selection.nodes.some((id) => id !== graph.root.id);
    },
    run: () => {
      const { nodes, transitions } = useDocument.getState().selection;
      // Transitions go first, since deleting a state shifts the positions by which they are known.
      edit((graph) => deleteNodes(deleteTransitions(graph, transitions), nodes), { select: NOTHING });
    },
  },
  deselect: {
    id: "edit.deselect",
    label: "command.deselect",
    shortcut: "Escape",
    enabled: () => selectionSize(useDocument.getState().selection) > 0,
    run: () => select(NOTHING),
  },
} satisfies Record<string, Command>;

export const panelCommands = {
  left: { id: "view.left", label: "command.leftPanel", icon: PanelLeft, shortcut: "[", run: () => togglePanel("left") },
  bottom: {
    id: "view.bottom",
    label: "command.bottomPanel",
    icon: PanelBottom,
    shortcut: "\\",
    run: () => togglePanel("bottom"),
  },
  right: {
    id: "view.right",
    label: "command.rightPanel",
    icon: PanelRight,
    shortcut: "]",
    run: () => togglePanel("right"),
  },
} satisfies Record<string, Command>;
