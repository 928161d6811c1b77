import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { describePlace, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { PROJECT_FILE } from "../../formats/convert/neighbours.ts";
import { asOneGraph } from "../../formats/convert/run.ts";
import type { OtherFiles } from "../../formats/convert/types.ts";
import { IMPORT_FORMATS, importFile } from "../../formats/registry.ts";
import { describeFileCause } from "../../formats/statewood/problems.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { canonical, checkReplaceable, identity, isFile, namesIn, readBytes, saveText } from "../disk.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { EXIT, Refusal, tell, write } from "../output.ts";

interface Options extends EncodingOption {
  output?: string;
  from?: string;
  formatVersion?: string;
  main?: string;
  triggers?: "blackboard" | "host";
  force?: boolean;
}

/** The files that an import may read: those that are named, and any inside the imported file's folder. */
function otherFiles(path: string, more: readonly string[]): OtherFiles {
  const folder = dirname(path);
  const named = more.map((each) => relative(folder, each).replaceAll(sep, "/"));
  for (const each of more) readBytes(each);
  // A symbolic link may lead out of the folder.
  const isInside = (file: string): boolean => isFile(file) && canonical(file).startsWith(join(canonical(folder), sep));
  return {
    own: basename(path),
    given: [
      ...new Set([...named, ...namesIn(folder).filter((name) => PROJECT_FILE.test(name) && name !== basename(path))]),
    ],
    read: (other) =>
      named.includes(other) || isInside(join(folder, other)) ? readBytes(resolve(folder, other)) : undefined,
  };
}

function describe(path: string, problem: Problem): string {
  const { line, column, file, ...rest } = problem.place;
  // With a line, the file is one that was read. Without, it is a linked graph.
  const where = line === undefined ? path : `${file ? join(dirname(path), file) : path}:${line}:${column}`;
  const inside = line === undefined ? { file, ...rest } : rest;
  const cause = describeFileCause(problem);
  return [where, problem.severity, describePlace(inside), cause].filter(Boolean).join(": ");
}

/** Every file is checked before any is written. */
function save(
  sources: readonly string[],
  output: string,
  graph: Graph,
  linked: Iterable<[string, Graph]>,
  force: boolean,
): void {
  const beside = Array.from(linked, ([link, each]) => ({ path: join(dirname(output), link), text: writeGraph(each) }));
  const files = [...beside, { path: output, text: writeGraph(graph) }];
  const read = new Map(sources.map((each) => [identity(each), each]));
  const source = files.map(({ path }) => read.get(identity(path))).find(Boolean);
  if (source) throw new Refusal(`${source} is the file being imported, and would be lost. Name another with -o.`);
  const namesake = beside.find(({ path }) => resolve(path) === resolve(output));
  if (namesake) throw new Refusal(`a linked graph is called ${namesake.path} too. Name another file.`);
  if (!force) for (const { path, text } of files) checkReplaceable(path, text);
  for (const { path, text } of files) saveText(path, text);
}

async function importAndSave(path: string, more: readonly string[], given: Options): Promise<number> {
  const { output, from, formatVersion, main, triggers, encoding, force } = given;
  const name = basename(output ?? path).replace(/(\.statewood)?\.[^.]*$/i, "");
  const source = readBytes(path);
  const files = otherFiles(path, more);
  const options = { format: from, version: formatVersion, main, triggers, encoding, name, files };
  const { graph, linked, problems, used = new Set<string>() } = await importFile(source, options);
  tell(problems.map((problem) => describe(path, problem)));
  if (!graph) return EXIT.failed;
  const sources = [path, ...Array.from(used, (each) => resolve(dirname(path), each))];
  const read = new Set(sources.map(identity));
  const spare = more.filter((each) => !read.has(identity(each)));
  tell(spare.map((each) => `${each}: warning: ${path} has no use for this file. Import it by itself.`));
  if (output === undefined) await write(writeGraph(asOneGraph(graph, linked)));
  else save(sources, output, graph, linked ?? [], force ?? false);
  return EXIT.fine;
}

export function addImportCommand(program: Command): void {
  const from = new Option("--from <format>", "the format, if it is not recognised from the content");
  const triggers = new Option("--triggers <as>", "for a table: whether the game sets its triggers, or is asked");
  program
    .command("import")
    .description("convert another tool's file to a graph")
    .argument("<file>", IMPORT_FORMATS.map((format) => format.title).join(", "))
    .argument("[more...]", "files that go with it, such as subtrees or a palette in another folder")
    .option("-o, --output <file>", "write here, with linked graphs beside it, and not to standard output")
    .addOption(from.choices(IMPORT_FORMATS.map((format) => format.name)))
    .option("--format-version <number>", "the version of the format, if the file does not show it")
    .option(
      "--main <name>",
      "the tree, machine or diagram that becomes the main graph, or the state that a table starts in",
    )
    .addOption(triggers.choices(["blackboard", "host"]))
    .option("--force", "replace files that differ from what would be written")
    .addOption(encodingOption())
    .action(async (path: string, more: string[], options: Options) => {
      process.exitCode = await importAndSave(path, more, options);
    });
}
