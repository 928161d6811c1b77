import { isMainThread } from "node:worker_threads";
import { CommanderError } from "commander";
import { withEditCommand } from "./commands/edit.ts";
import { describeError, EXIT, tell } from "./output.ts";
import { createProgram } from "./program.ts";
import { buildInThread } from "./server/builds.ts";

// Each write hears of its own failure. Without a listener, a closed pipe would also end in a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

if (!isMainThread) await buildInThread();

const program = createProgram();

try {
  await program.parseAsync(withEditCommand(program, process.argv.slice(2)), { from: "user" });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.usage;
  else {
    tell(`error: ${describeError(error)}`.split("\n"));
    process.exitCode = EXIT.failed;
  }
}
