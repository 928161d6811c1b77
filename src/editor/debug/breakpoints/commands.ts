import { ArrowDownToDot, ArrowUpFromDot, CirclePause, LogOut } from "lucide-react";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useDocument } from "../../project/document/store.ts";
import type { Command } from "../../shell/commands/command.ts";
import { showTab } from "../../ui/panels.ts";
import { selectedSource } from "../narration/names.ts";
import { stepEntry } from "./steps.ts";
import { toggleBreakpoint, usualKind } from "./store.ts";

const selected = (): NodeOrTransition | undefined => selectedSource(useDocument.getState());

function stepping(way: 1 | -1): () => void {
  return () => {
    showTab("breakpoints");
    stepEntry(way);
  };
}

export const breakpointCommands = {
  pauseHere: {
    id: "pauseHere",
    label: "breakpoints.toggle",
    icon: CirclePause,
    shortcut: ["B", "F9"],
    enabled: () => selected() !== undefined,
    run: () => toggleBreakpoint(selected()!),
  },
  pauseOnExit: {
    id: "pauseOnExit",
    label: "breakpoints.toggleExit",
    icon: LogOut,
    shortcut: "Shift+B",
    enabled: () => selected() !== undefined && usualKind(selected()!) === "enter",
    run: () => toggleBreakpoint(selected()!, "exit"),
  },
  previousStep: {
    id: "previousStep",
    label: "steps.previous",
    icon: ArrowUpFromDot,
    shortcut: "Shift+F8",
    run: stepping(-1),
  },
  nextStep: { id: "nextStep", label: "steps.next", icon: ArrowDownToDot, shortcut: "F8", run: stepping(1) },
} satisfies Record<string, Command>;
