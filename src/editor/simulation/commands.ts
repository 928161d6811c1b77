import { Play, RotateCcw, StepForward } from "lucide-react";
import type { Command } from "../commands/command.ts";
import { resetRun, stepRun, togglePlaying } from "./local-run.ts";

export const runCommands = {
  play: { id: "run.play", label: "command.play", icon: Play, shortcut: "Space", run: togglePlaying },
  step: { id: "run.step", label: "command.step", icon: StepForward, shortcut: ".", run: stepRun },
  reset: { id: "run.reset", label: "command.reset", icon: RotateCcw, shortcut: "Shift+R", run: resetRun },
} satisfies Record<string, Command>;
