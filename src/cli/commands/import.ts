import { basename, dirname, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { describePlace, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { asOneGraph } from "../../formats/convert/run.ts";
import { IMPORT_FORMATS, importFile } from "../../formats/registry.ts";
import { describeFileCause } from "../../formats/statewood/problems.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { checkReplaceable, identity, readBytes, saveText } from "../disk.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { EXIT, Refusal, tell, write } from "../output.ts";

interface Options extends EncodingOption {
  output?: string;
  from?: string;
  formatVersion?: string;
  main?: string;
  force?: boolean;
}

function describe(path: string, problem: Problem): string {
  const { line, column, ...inside } = problem.place;
  const where = line === undefined ? path : `${path}:${line}:${column}`;
  const cause = describeFileCause(problem);
  return [where, problem.severity, describePlace(inside), cause].filter(Boolean).join(": ");
}

/** Every file is checked before any is written. */
function save(source: string, output: string, graph: Graph, linked: Iterable<[string, Graph]>, force: boolean): void {
  const beside = Array.from(linked, ([link, each]) => ({ path: join(dirname(output), link), text: writeGraph(each) }));
  const files = [...beside, { path: output, text: writeGraph(graph) }];
  if (files.some(({ path }) => identity(path) === identity(source))) {
    throw new Refusal(`${source} is the file being imported, and would be lost. Name another with -o.`);
  }
  const namesake = beside.find(({ path }) => resolve(path) === resolve(output));
  if (namesake) throw new Refusal(`a linked graph is called ${namesake.path} too. Name another file.`);
  if (!force) for (const { path, text } of files) checkReplaceable(path, text);
  for (const { path, text } of files) saveText(path, text);
}

async function importAndSave(path: string, given: Options): Promise<number> {
  const { output, from, formatVersion, main, encoding, force } = given;
  const name = basename(output ?? path).replace(/(\.statewood)?\.[^.]*$/i, "");
  const options = { format: from, version: formatVersion, main, encoding, name };
  const { graph, linked, problems } = await importFile(readBytes(path), options);
  tell(problems.map((problem) => describe(path, problem)));
  if (!graph) return EXIT.failed;
  if (output === undefined) await write(writeGraph(asOneGraph(graph, linked)));
  else save(path, output, graph, linked ?? [], force ?? false);
  return EXIT.fine;
}

export function addImportCommand(program: Command): void {
  const from = new Option("--from <format>", "the format, if it is not recognised from the content");
  program
    .command("import")
    .description("convert another tool's file to a graph")
    .argument("<file>", IMPORT_FORMATS.map((format) => format.title).join(", "))
    .option("-o, --output <file>", "write here, with linked graphs beside it, and not to standard output")
    .addOption(from.choices(IMPORT_FORMATS.map((format) => format.name)))
    .option("--format-version <number>", "the version of the format, if the file does not show it")
    .option("--main <name>", "the tree that becomes the main graph, or the state that a table starts in")
    .option("--force", "replace files that differ from what would be written")
    .addOption(encodingOption())
    .action(async (path: string, options: Options) => {
      process.exitCode = await importAndSave(path, options);
    });
}
