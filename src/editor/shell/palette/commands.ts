import { Command as CommandIcon, Keyboard, Search } from "lucide-react";
import { create } from "zustand";
import type { Command } from "../commands/command.ts";

export type Overlay = "commands" | "search" | "shortcuts";

export const useOverlay = create<{ shown?: Overlay }>(() => ({}));

const toggle = (overlay: Overlay) => (): void =>
  useOverlay.setState(({ shown }) => ({ shown: shown === overlay ? undefined : overlay }));

export const paletteCommands = {
  palette: {
    id: "view.palette",
    label: "palette.open",
    icon: CommandIcon,
    shortcut: "Mod+K",
    keyOnly: true,
    worksInFields: true,
    run: toggle("commands"),
  },
  search: {
    id: "view.search",
    label: "palette.search",
    icon: Search,
    shortcut: "Mod+F",
    worksInFields: true,
    run: toggle("search"),
  },
  shortcuts: {
    id: "view.shortcuts",
    label: "palette.shortcuts",
    icon: Keyboard,
    shortcut: "?",
    run: toggle("shortcuts"),
  },
} satisfies Record<string, Command>;
