import { Download, FileInput, FilePlus2, FolderOpen, Gamepad2, Library, Network, Save } from "lucide-react";
import type { Command } from "../../shell/commands/command.ts";
import { pickFiles } from "../disk.ts";
import { blankTree } from "../document/store.ts";
import { openNew, openNewShared } from "../open.ts";
import { exportForGame, saveAtOnce, saveFile } from "../save.ts";
import { pickFolder, switchFolder } from "../storage/choice.ts";
import { useWorkspace } from "../workspace.ts";
import { openFiles } from "./open-picked.ts";

export const fileCommands = {
  newGraph: { id: "file.new", label: "command.newGraph", icon: FilePlus2, run: () => void openNew() },
  newTree: { id: "file.newTree", label: "command.newTree", icon: Network, run: () => void openNew(blankTree()) },
  newShared: { id: "file.newShared", label: "shared.new", icon: Library, run: () => void openNewShared() },
  open: {
    id: "file.open",
    label: "command.open",
    icon: FileInput,
    shortcut: "Mod+O",
    worksInFields: true,
    // Other tools' files are told by their content, whatever they are called.
    run: () => void pickFiles({ accept: "" }).then(openFiles),
  },
  openFolder: {
    id: "file.openFolder",
    label: "folder.open",
    icon: FolderOpen,
    enabled: () => useWorkspace.getState().storage.kind !== "server" && window.showDirectoryPicker !== undefined,
    run: () => void pickFolder(),
  },
  closeFolder: {
    id: "file.closeFolder",
    label: "folder.useBrowser",
    enabled: () => useWorkspace.getState().storage.kind === "directory",
    run: () => void switchFolder(),
  },
  saveNow: {
    id: "file.saveNow",
    label: "save.now",
    icon: Save,
    shortcut: "Mod+S",
    worksInFields: true,
    run: saveAtOnce,
  },
  save: { id: "file.save", label: "command.save", icon: Download, run: saveFile },
  export: {
    id: "file.export",
    label: "command.export",
    icon: Gamepad2,
    shortcut: "Mod+E",
    worksInFields: true,
    run: exportForGame,
  },
} satisfies Record<string, Command>;
