import { FilePlus2, FolderOpen, Gamepad2, Network, Save } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { blankTree } from "../document/trees.ts";
import { pickFiles } from "./disk.ts";
import { openFiles, openNew } from "./open.ts";
import { exportForGame, saveFile } from "./save.ts";

export const fileCommands = {
  newGraph: { id: "file.new", label: "command.newGraph", icon: FilePlus2, run: () => openNew() },
  newTree: { id: "file.newTree", label: "command.newTree", icon: Network, run: () => openNew(blankTree()) },
  open: {
    id: "file.open",
    label: "command.open",
    icon: FolderOpen,
    shortcut: "Mod+O",
    worksInFields: true,
    run: () => void pickFiles().then(openFiles),
  },
  save: { id: "file.save", label: "command.save", icon: Save, shortcut: "Mod+S", worksInFields: true, run: saveFile },
  export: {
    id: "file.export",
    label: "command.export",
    icon: Gamepad2,
    shortcut: "Mod+E",
    worksInFields: true,
    run: exportForGame,
  },
} satisfies Record<string, Command>;
