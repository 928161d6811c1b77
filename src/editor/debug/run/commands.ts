import { History, Play, RotateCcw, SkipBack, SkipForward, Split, StepBack, StepForward } from "lucide-react";
import type { Command } from "../../shell/commands/command.ts";
import { setPlaying } from "../../ui/playback.ts";
import { session } from "./current.ts";
import { replayEdit } from "./replays.ts";

export const runCommands = {
  play: { id: "run.play", label: "command.play", icon: Play, shortcut: "Space", run: () => session.togglePlaying() },
  step: { id: "run.step", label: "command.step", icon: StepForward, shortcut: ".", run: () => session.step() },
  stepBack: {
    id: "run.stepBack",
    label: "command.stepBack",
    icon: StepBack,
    shortcut: ",",
    run: () => session.stepBack(),
  },
  nextChange: {
    id: "run.nextChange",
    label: "command.nextChange",
    icon: SkipForward,
    shortcut: "L",
    run: () => session.stepToChange(1),
  },
  previousChange: {
    id: "run.previousChange",
    label: "command.previousChange",
    icon: SkipBack,
    shortcut: "J",
    run: () => session.stepToChange(-1),
  },
  carryOn: {
    id: "run.carryOn",
    label: "command.carryOn",
    icon: Split,
    run: () => setPlaying(session.source?.carryOn() !== undefined),
  },
  replay: { id: "run.replay", label: "command.replay", icon: History, run: () => replayEdit(session) },
  reset: { id: "run.reset", label: "command.reset", icon: RotateCcw, shortcut: "Shift+R", run: () => session.reset() },
} satisfies Record<string, Command>;
