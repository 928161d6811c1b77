import { isShared } from "../../../compiler/graph/uses.ts";
import { alignCommands, colourCommands, structureCommands } from "../../authoring/canvas/arrange-commands.ts";
import { canvasCommands } from "../../authoring/canvas/commands.ts";
import { clipboardCommands } from "../../authoring/clipboard/commands.ts";
import { declarationCommands } from "../../authoring/inspector/binding.ts";
import { forgetNamesCommand } from "../../authoring/inspector/rows/FormerlyRow.tsx";
import { outlineCommands } from "../../authoring/outline/commands.ts";
import { shareCommand } from "../../authoring/shared/ShareDialog.tsx";
import { arenaCommands } from "../../debug/arena/editing.ts";
import { breakpointCommands } from "../../debug/breakpoints/commands.ts";
import { checkerCommands } from "../../debug/checker/commands.ts";
import { runCommands } from "../../debug/run/commands.ts";
import { scenarioCommands } from "../../debug/scenarios/actions.ts";
import { saveTraceCommand } from "../../debug/timeline/save-trace.ts";
import { buildCommand } from "../../project/build/store.ts";
import { compareCommands } from "../../project/compare/commands.ts";
import { useDocument } from "../../project/document/store.ts";
import { fileCommands } from "../../project/files/commands.ts";
import { galleryCommand } from "../../project/gallery/Gallery.tsx";
import { type Command, isEnabled } from "../commands/command.ts";
import { editCommands, panelCommands } from "../commands/general-commands.ts";
import { helpCommands } from "../help/commands.ts";
import { paletteCommands } from "../palette/commands.ts";
import { exportCommands, pictureCommands } from "./export-commands.ts";

const ALL: readonly Command[] = [
  ...outlineCommands,
  ...canvasCommands,
  ...Object.values<Command>({ ...editCommands, ...clipboardCommands, ...paletteCommands }),
  ...structureCommands,
  ...declarationCommands,
  forgetNamesCommand,
  shareCommand,
  ...alignCommands,
  ...colourCommands,
  buildCommand,
  ...exportCommands,
  ...pictureCommands,
  ...Object.values(compareCommands),
  saveTraceCommand,
  galleryCommand,
  ...Object.values(arenaCommands),
  ...Object.values<Command>({ ...breakpointCommands, ...scenarioCommands, ...checkerCommands }),
  ...[fileCommands, runCommands, panelCommands].flatMap((group) => Object.values<Command>(group)),
  ...Object.values(helpCommands),
];

const { export: _export, ...anyFileCommands } = fileCommands;

/** The others draw, run or export, which takes a graph. */
const FOR_SHARED_FILES = new Set<Command>([
  ...[editCommands, paletteCommands, compareCommands, anyFileCommands, panelCommands, helpCommands].flatMap((group) =>
    Object.values<Command>(group),
  ),
  ...declarationCommands.filter(({ label }) => label !== "inspector.add.invariants"),
  forgetNamesCommand,
  shareCommand,
  galleryCommand,
]);

/** Every command. Of two that share a shortcut, the first that is enabled runs. */
export const COMMANDS: readonly Command[] = ALL.map((command) =>
  FOR_SHARED_FILES.has(command)
    ? command
    : { ...command, enabled: () => !isShared(useDocument.getState().file) && isEnabled(command) },
);
