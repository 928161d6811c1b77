import { alignCommands, colourCommands, structureCommands } from "../../authoring/canvas/arrange-commands.ts";
import { canvasCommands } from "../../authoring/canvas/commands.ts";
import { clipboardCommands } from "../../authoring/clipboard/commands.ts";
import { declarationCommands } from "../../authoring/inspector/binding.ts";
import { forgetNamesCommand } from "../../authoring/inspector/rows/FormerlyRow.tsx";
import { outlineCommands } from "../../authoring/outline/commands.ts";
import { arenaCommands } from "../../debug/arena/editing.ts";
import { breakpointCommands } from "../../debug/breakpoints/commands.ts";
import { checkerCommands } from "../../debug/checker/commands.ts";
import { runCommands } from "../../debug/run/commands.ts";
import { scenarioCommands } from "../../debug/scenarios/actions.ts";
import { saveTraceCommand } from "../../debug/timeline/save-trace.ts";
import { compareCommands } from "../../project/compare/commands.ts";
import { fileCommands } from "../../project/files/commands.ts";
import { galleryCommand } from "../../project/gallery/Gallery.tsx";
import type { Command } from "../commands/command.ts";
import { editCommands, panelCommands } from "../commands/general-commands.ts";
import { helpCommands } from "../help/commands.ts";
import { paletteCommands } from "../palette/commands.ts";
import { exportCommands, pictureCommands } from "./export-commands.ts";

/** Every command. Of two that share a shortcut, the first that is enabled runs. */
export const COMMANDS: readonly Command[] = [
  ...outlineCommands,
  ...canvasCommands,
  ...Object.values<Command>({ ...editCommands, ...clipboardCommands, ...paletteCommands }),
  ...structureCommands,
  ...declarationCommands,
  forgetNamesCommand,
  ...alignCommands,
  ...colourCommands,
  ...exportCommands,
  ...pictureCommands,
  ...Object.values(compareCommands),
  saveTraceCommand,
  galleryCommand,
  ...Object.values(arenaCommands),
  ...Object.values<Command>({ ...breakpointCommands, ...scenarioCommands, ...checkerCommands }),
  ...Object.values<Command>({ ...fileCommands, ...runCommands, ...panelCommands }),
  ...Object.values(helpCommands),
];
