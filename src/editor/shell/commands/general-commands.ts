import {
  LayoutDashboard,
  Maximize2,
  PanelBottom,
  PanelLeft,
  PanelRight,
  Redo2,
  RotateCcw,
  Trash2,
  Undo2,
} from "lucide-react";
import { deleteNodes } from "../../../edits/nodes.ts";
import { deleteTransitions } from "../../../edits/transitions.ts";
import { NOTHING, selectionSize } from "../../project/document/selection.ts";
import { edit, redo, select, undo, useDocument } from "../../project/document/store.ts";
import type { Panel } from "../../ui/arrangements.ts";
import { resetArrangement, toggleMaximised, toggleSide, useDock } from "../../ui/panels.ts";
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

/** The one that is maximised or, if none is, the one that has the focus. */
function panelInHand(): Panel {
  const tabset = document.querySelector("[data-tabset-maximized]") ?? document.activeElement?.closest("[data-tabset]");
  return (tabset?.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')?.dataset.tabId ?? "canvas") as Panel;
}

/** Moves the focus to the tab of the next panel, or to the canvas. */
function focusNextPanel(step: 1 | -1): void {
  const stops = [...document.querySelectorAll<HTMLElement>('.dock :is([role="tab"][aria-selected="true"], .canvas)')];
  const visible = stops.filter((stop) => stop.offsetWidth > 0 && !stop.closest("[inert]"));
  const here = visible.findIndex((stop) => stop.closest("[data-tabset]")!.contains(document.activeElement));
  visible.at((Math.max(here, step < 0 ? 0 : -1) + step) % visible.length)?.focus();
}

export const panelCommands = {
  arrangement: {
    id: "view.arrangement",
    label: "command.arrangement",
    icon: LayoutDashboard,
    shortcut: "V",
    run: () => useDock.setState(({ current }) => ({ current: current === "draw" ? "debug" : "draw" })),
  },
  maximise: {
    id: "view.maximise",
    label: "command.maximise",
    icon: Maximize2,
    shortcut: "Shift+V",
    run: () => toggleMaximised(panelInHand()),
  },
  nextPanel: {
    id: "view.nextPanel",
    label: "command.nextPanel",
    shortcut: "F6",
    worksInFields: true,
    keyOnly: true,
    run: () => focusNextPanel(1),
  },
  previousPanel: {
    id: "view.previousPanel",
    label: "command.previousPanel",
    shortcut: "Shift+F6",
    worksInFields: true,
    keyOnly: true,
    run: () => focusNextPanel(-1),
  },
  left: { id: "view.left", label: "command.leftPanel", icon: PanelLeft, shortcut: "[", run: () => toggleSide("left") },
  bottom: {
    id: "view.bottom",
    label: "command.bottomPanel",
    icon: PanelBottom,
    shortcut: "\\",
    run: () => toggleSide("bottom"),
  },
  right: {
    id: "view.right",
    label: "command.rightPanel",
    icon: PanelRight,
    shortcut: "]",
    run: () => toggleSide("right"),
  },
  resetPanels: { id: "view.reset", label: "command.resetPanels", icon: RotateCcw, run: resetArrangement },
} satisfies Record<string, Command>;
