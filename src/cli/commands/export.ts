import { type Command, Option } from "commander";
import { loadable } from "../../build/targets/json.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { toModule } from "../../formats/javascript/module.ts";
import { asExportedFile, EXPORT_FORMATS, exportGraph } from "../../formats/registry.ts";
import { fileForGame, planForGame } from "../../formats/statewood/game.ts";
import { checkReplaceable, identity, saveText } from "../disk.ts";
import { openGraphFile } from "../foreign-file.ts";
import type { GraphFile } from "../graph-file.ts";
import { type EncodingOption, encodingOption, variantOption } from "../options.ts";
import { EXIT, Refusal, write } from "../output.ts";

interface ExportOptions extends EncodingOption {
  to: string;
  output?: string;
  variant?: VariantChoice;
  force?: boolean;
}

async function convert(
  file: GraphFile,
  graph: Graph,
  to: string,
  variant?: VariantChoice,
): Promise<string | undefined> {
  if (to === "json") return loadable(fileForGame(graph, file.links));
  if (to === "js") return toModule(planForGame(graph, file.links, variant));
  const { text, problems } = await exportGraph(graph, to, { links: file.links });
  file.report(problems);
  return text && asExportedFile(text, to);
}

function save(path: string, text: string, sources: readonly string[], force = false): void {
  if (sources.map(identity).includes(identity(path))) {
    throw new Refusal(
      `${path} is a source of this export, and would lose its layout and scenarios. Name another file.`,
    );
  }
  if (!force) checkReplaceable(path, text);
  saveText(path, text);
}

async function exportFile(path: string, { to, output, variant, encoding, force }: ExportOptions): Promise<number> {
  const file = openGraphFile(path, encoding);
  const graph = file.check({ variant, every: variant === undefined, invariants: false });
  if (!graph) return EXIT.failed;
  const text = await convert(file, graph, to, variant);
  if (text === undefined) return EXIT.failed;
  if (output === undefined) await write(text);
  else save(output, text, file.paths, force);
  return EXIT.fine;
}

export function addExportCommand(program: Command): void {
  const format = new Option(
    "--to <format>",
    "json: one file for load(); js: a module, with the code generated ahead of time; the rest are for other tools",
  );
  program
    .command("export")
    .description("write a graph in another form")
    .argument("<file>", "a graph file")
    .addOption(format.choices(["json", "js", ...EXPORT_FORMATS.map(({ name }) => name)]).makeOptionMandatory())
    .addOption(variantOption("for js: the variant that the module holds"))
    .option("-o, --output <file>", "write here, and not to standard output")
    .option("--force", "replace a file that is not an earlier export")
    .addOption(encodingOption())
    .action(async (path: string, options: ExportOptions, command: Command) => {
      if (options.variant !== undefined && options.to !== "js") command.error("--variant goes only with --to js.");
      process.exitCode = await exportFile(path, options);
    });
}
