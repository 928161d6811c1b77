import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { addCheckCommand } from "./commands/check.ts";
import { addDiffCommand } from "./commands/diff.ts";
import { addEditCommand, withEditCommand } from "./commands/edit.ts";
import { addExportCommand } from "./commands/export.ts";
import { addImportCommand } from "./commands/import.ts";
import { addMergeCommand } from "./commands/merge.ts";
import { addRunCommand } from "./commands/run.ts";
import { addTestCommand } from "./commands/test.ts";
import { describeError, EXIT, tell } from "./output.ts";

// Each write hears of its own failure. Without a listener, a closed pipe would also end in a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const program = new Command("statewood")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for the commands and options.")
  .addHelpText("after", "\nExit status: 0 fine, 1 the input has errors or a test failed, 2 wrong usage.")
  .exitOverride();
addEditCommand(program);
addRunCommand(program);
addTestCommand(program);
addCheckCommand(program);
addImportCommand(program);
addExportCommand(program);
addDiffCommand(program);
addMergeCommand(program);

try {
  await program.parseAsync(withEditCommand(program, process.argv.slice(2)), { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  else {
    tell(`error: ${describeError(error)}`.split("\n"));
    process.exitCode = EXIT.failed;
  }
}
