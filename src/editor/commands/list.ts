import { panelCommands } from "../app/commands.ts";
import { canvasCommands } from "../canvas/commands.ts";
import { editCommands } from "../document/commands.ts";
import { runCommands } from "../simulation/commands.ts";
import { fileCommands } from "../workspace/commands.ts";
import type { Command } from "./command.ts";

/** Every command. Of two that share a shortcut, the first that is enabled runs. */
export const COMMANDS: readonly Command[] = [
  ...canvasCommands,
  ...Object.values<Command>({ ...fileCommands, ...editCommands, ...runCommands, ...panelCommands }),
];
