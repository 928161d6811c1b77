import { Pencil, Swords } from "lucide-react";
import { useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { expandPanel } from "../../ui/panels.ts";
import { useStage } from "../run/staging.ts";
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
