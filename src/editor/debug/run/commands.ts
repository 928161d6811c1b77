import { History, Play, RotateCcw, SkipBack, SkipForward, Split, StepBack, StepForward } from "lucide-react";
import type { Command } from "../../shell/commands/command.ts";
import { setPlaying } from "../playback/playback.ts";
import { resetRun, stepBack, stepRun, stepToChange, togglePlaying } from "./local-run.ts";
import { replayEdit } from "./replays.ts";
import { carryOn } from "./travel.ts";

export const runCommands = {
  play: { id: "run.play", label: "command.play", icon: Play, shortcut: "Space", run: togglePlaying },
  step: { id: "run.step", label: "command.step", icon: StepForward, shortcut: ".", run: stepRun },
  stepBack: { id: "run.stepBack", label: "command.stepBack", icon: StepBack, shortcut: ",", run: stepBack },
  nextChange: {
    id: "run.nextChange",
    label: "command.nextChange",
    icon: SkipForward,
    shortcut: "L",
    run: () => stepToChange(1),
  },
  previousChange: {
    id: "run.previousChange",
    label: "command.previousChange",
    icon: SkipBack,
    shortcut: "J",
    run: () => stepToChange(-1),
  },
  carryOn: {
    id: "run.carryOn",
    label: "command.carryOn",
    icon: Split,
    run: () => setPlaying(carryOn() !== undefined),
  },
  replay: { id: "run.replay", label: "command.replay", icon: History, run: replayEdit },
  reset: { id: "run.reset", label: "command.reset", icon: RotateCcw, shortcut: "Shift+R", run: resetRun },
} satisfies Record<string, Command>;
