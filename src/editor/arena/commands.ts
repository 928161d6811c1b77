import { Pencil, Swords } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { useDocument } from "../project/document/store.ts";
import { useStage } from "../simulation/staging.ts";
import { expandPanel } from "../ui/panels.ts";
import { addScene, setEditing } from "./editing.ts";

export const arenaCommands = {
  addScene: {
    id: "run.addScene",
    label: "arena.add",
    icon: Swords,
    enabled: () => useDocument.getState().file.scene === undefined,
    run: () => {
      expandPanel("right");
      addScene();
    },
  },
  editScene: {
    id: "run.editScene",
    label: "arena.edit",
    icon: Pencil,
    enabled: () => useStage.getState().cast !== undefined,
    run: () => {
      expandPanel("right");
      setEditing(true);
    },
  },
} satisfies Record<string, Command>;
