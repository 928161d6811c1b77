import { Pencil, Swords } from "lucide-react";
import { useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { expandPanel } from "../../ui/panels.ts";
import { session } from "../run/current.ts";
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
    enabled: () => session.state.stage.cast !== undefined,
    run: () => {
      expandPanel("right");
      setEditing(true);
    },
  },
} satisfies Record<string, Command>;
