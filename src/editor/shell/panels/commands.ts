import { PanelBottom, PanelLeft, PanelRight } from "lucide-react";
import { togglePanel } from "../../ui/panels.ts";
import type { Command } from "../commands/command.ts";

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
