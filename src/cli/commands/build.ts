import { type Command, InvalidArgumentError, Option } from "commander";
import { isNamespace, TARGETS } from "../../build/registry.ts";
import { CONFIG_FILE } from "../../build/status.ts";
import type { BuildOptions } from "../../build/target.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import { Builder } from "../build/builder.ts";
import { CONFIG_EXAMPLE, NAMESPACE_ADVICE, type Output, readConfig } from "../build/config.ts";
import { describeOutcome, describeTrouble, terminalListener } from "../build/report.ts";
import { watch } from "../build/watch.ts";
import { graphsIn } from "../disk.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { EXIT, print, Refusal, tell } from "../output.ts";
import { withoutStrayQuote } from "../paths.ts";

interface Options extends EncodingOption, BuildOptions {
  for?: string;
  output?: string;
  watch?: boolean;
  check?: boolean;
}

function parseNamespace(text: string): string {
  if (isNamespace(text)) return text;
  throw new InvalidArgumentError(`Give ${NAMESPACE_ADVICE}.`);
}

/** What the flags ask for, or else the folder's configuration, which the other flags narrow or override. */
function outputsOf(folder: string, { for: name, output, release, namespace, encoding }: Options): Output[] {
  if (output !== undefined) return [{ for: name!, out: withoutStrayQuote(output), release, namespace }];
  const chosen = readConfig(folder, encoding)?.filter((each) => each.for === (name ?? each.for)) ?? [];
  if (chosen.length > 0)
    return chosen.map((each) => ({
      ...each,
      release: release ?? each.release,
      namespace: namespace ?? each.namespace,
    }));
  throw new Refusal(
    `nothing says ${name ? `where to build for ${name}. Add -o DIR` : "what to build. Add --for and -o"}, or list it in ${CONFIG_FILE} in the folder, as ${CONFIG_EXAMPLE}.`,
  );
}

async function build(folder: string, options: Options): Promise<number> {
  const { encoding, check = false } = options;
  const isEmpty = graphsIn(folder).length === 0;
  const outputs = outputsOf(folder, options);
  if (options.watch) {
    await print([`Watching ${folder}. Ctrl+C stops.`]);
    return watch({ folder, encoding, outputs: () => outputsOf(folder, options) });
  }
  // It is more likely the wrong folder than a wish to remove all the output.
  if (isEmpty) throw new Refusal(`there are no *${GRAPH_SUFFIX} files in ${folder}.`);
  const listener = terminalListener();
  let isFine = true;
  for (const output of outputs) {
    const outcome = await new Builder(folder, output, encoding).run(listener, check);
    tell(describeTrouble(folder, output, outcome));
    await print(describeOutcome(output, outcome, check));
    if (outcome.failures.length > 0 || (check && outcome.written.length + outcome.removed.length > 0)) isFine = false;
  }
  return isFine ? EXIT.fine : EXIT.failed;
}

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("write a folder of graphs for a game engine, with all their variants")
    .argument("[folder]", `the graphs. Without -o, its ${CONFIG_FILE} says what to build`, ".")
    .addOption(new Option("--for <target>", "the engine or language").choices(TARGETS.map(({ name }) => name)))
    .option("-o, --output <dir>", "the folder to write to")
    .option("--watch", "build again after each change")
    .addOption(new Option("--check", "write nothing, and exit with 1 if the output is out of date").conflicts("watch"))
    .option("--release", "leave out the graph, recording and the socket")
    .option("--namespace <name>", "for csharp: the namespace of the generated code", parseNamespace)
    .addOption(encodingOption())
    .action(async (folder: string, options: Options, command: Command) => {
      if (options.output !== undefined && options.for === undefined) command.error("-o goes with --for.");
      if (options.output === "") command.error("-o needs the name of a folder.");
      process.exitCode = await build(withoutStrayQuote(folder), options);
    });
}
