import { Command } from "commander";
import { description, version } from "../../package.json";
import { addBuildCommand } from "./commands/build.ts";
import { addCheckCommand } from "./commands/check.ts";
import { addDiffCommand } from "./commands/diff.ts";
import { addEditCommand } from "./commands/edit.ts";
import { addExportCommand } from "./commands/export.ts";
import { addImportCommand } from "./commands/import.ts";
import { addMergeCommand } from "./commands/merge.ts";
import { addReplayCommand } from "./commands/replay.ts";
import { addRunCommand } from "./commands/run.ts";
import { addTestCommand } from "./commands/test.ts";
import { addTuningCommand } from "./commands/tuning.ts";

/** The command line, with every command. */
export function createProgram(): Command {
  const program = new Command("statewood")
    .description(description)
    .version(version)
    .showHelpAfterError("Add --help for the commands and options.")
    .addHelpText("after", "\nExit status: 0 fine, 1 the input has errors or a test failed, 2 wrong usage.")
    .exitOverride();
  addEditCommand(program);
  addRunCommand(program);
  addTestCommand(program);
  addReplayCommand(program);
  addCheckCommand(program);
  addBuildCommand(program);
  addImportCommand(program);
  addExportCommand(program);
  addTuningCommand(program);
  addDiffCommand(program);
  addMergeCommand(program);
  return program;
}
