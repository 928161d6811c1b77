import { accessSync, constants } from "node:fs";
import { extname, join, relative, resolve, sep } from "node:path";
import type { Command } from "commander";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { toEditable, toFile } from "../../edits/set-aside.ts";
import type { Cell } from "../../formats/spreadsheet/csv.ts";
import { isWorkbook, readWorkbook } from "../../formats/spreadsheet/xlsx.ts";
import { decodeUnlessUtf8 } from "../../formats/statewood/decode.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import { Unreadable } from "../../formats/statewood/problems.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { rewriteGraph } from "../../formats/statewood/rewrite.ts";
import { isSealed } from "../../formats/statewood/seal.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { isBadUse, problemsAsDrawn } from "../../tuning/errors.ts";
import { importWorkbook, toCsv, toWorkbook } from "../../tuning/files.ts";
import { headerOf, importText, tableIn } from "../../tuning/import.ts";
import { describeSheetProblem } from "../../tuning/problems.ts";
import { graphName, Sheet } from "../../tuning/sheet.ts";
import type { Change, Tuned } from "../../tuning/tune.ts";
import { canonical, findGraphFiles, isFile, readBytes, saveText } from "../disk.ts";
import { GraphFile } from "../graph-file.ts";
import { isKnownSheet, rememberSheet } from "../known-sheets.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { count, describeError, EXIT, print, Refusal, tell } from "../output.ts";
import { withoutStrayQuote } from "../paths.ts";
import { writeAtomically } from "../server/atomic-write.ts";

const MOST_PROBLEMS_SHOWN = 100;
const MOST_DIFFERENCES_SHOWN = 10;

interface Source {
  file: string;
  bytes: Uint8Array;
  text: string;
  graph: Graph;
  /** Its text could not be edited in place, as when it has a key twice. */
  isOdd: boolean;
}

/** The graph files of a folder, by their path from it. */
class TunedFolder {
  readonly sheet: Sheet;
  private readonly folder: string;
  private readonly encoding: string | undefined;
  private readonly sources = new Map<string, Source | undefined>();

  constructor(given: string, encoding: string | undefined) {
    this.folder = withoutStrayQuote(given);
    this.encoding = encoding;
    if (isFile(this.folder)) throw new Refusal(`${given} is a file. Name the folder that holds the graphs.`);
    const found = findGraphFiles([this.folder]).map((file) => relative(this.folder, file).split(sep).join("/"));
    // An export for a game is made again from its source, so a change to it would be lost.
    const paths = found.filter((path) => !isSealed(this.read(path).text.replaceAll("\r\n", "\n")));
    if (paths.length === 0) throw new Refusal(`there are no *${GRAPH_SUFFIX} files in ${given}.`);
    this.sheet = new Sheet(paths, (path) => this.find(path));
    this.checkUses();
  }

  /** Refuses a folder whose sheet would be wrong. Other errors are for `check` to report. */
  private checkUses(): void {
    // Every graph that reaches a fault meets it, and one is enough to name.
    const seen = new Set<string>();
    const isNew =
      (path: string) =>
      ({ code, place }: Problem): boolean => {
        const key = JSON.stringify([
          place.file === undefined ? path : resolveLink(path, place.file),
          place.node,
          place.path,
          code,
        ]);
        return seen.size < seen.add(key).size;
      };
    const lines = this.sheet.paths.flatMap((path) => {
      const problems = problemsAsDrawn(path, this.sheet.find).filter(isBadUse).filter(isNew(path));
      if (problems.length === 0) return [];
      const file = new GraphFile(this.sources.get(path)!.file, (bytes) => readGraph(bytes, this.encoding));
      for (const { place } of problems) if (place.file !== undefined) file.links(place.file);
      const told: string[] = [];
      file.report(problems, (said) => void told.push(...said));
      return told;
    });
    if (lines.length === 0) return;
    tell(lines.slice(0, MOST_PROBLEMS_SHOWN));
    throw new Refusal(`the shared declarations in ${this.folder} have errors. No file was changed.`);
  }

  private read(path: string): Source {
    const file = path === "" ? this.folder : join(this.folder, path);
    const bytes = readBytes(file);
    const { graph, text, problems } = readGraph(bytes, this.encoding);
    if (!graph) throw new Refusal(`${file}: ${problems[0]!.message}`);
    const source = { file, bytes, text: text!, graph: toEditable(graph), isOdd: problems.length > 0 };
    this.sources.set(path, source);
    return source;
  }

  private find(path: string): Graph | undefined {
    if (!this.sources.has(path))
      this.sources.set(path, isFile(resolve(this.folder, path)) ? this.read(path) : undefined);
    return this.sources.get(path)?.graph;
  }

  /** Writes all the files or, if one cannot be written, puts back those that were. */
  save(graphs: ReadonlyMap<string, Graph>): void {
    const saved: Source[] = [];
    for (const [path, graph] of graphs) {
      const source = this.sources.get(path)!;
      const text = source.isOdd
        ? writeGraph(toFile(graph))
        : rewriteGraph(source.text, toFile(source.graph), toFile(graph));
      try {
        accessSync(source.file, constants.W_OK);
        writeAtomically(canonical(source.file), Buffer.from(text));
        saved.push(source);
      } catch (error) {
        for (const { file, bytes } of saved) writeAtomically(canonical(file), bytes);
        throw new Refusal(`cannot write ${source.file}: ${describeError(error)}. No file was changed.`);
      }
    }
  }
}

/** Whether a file holds nothing but tuning. The headings are ASCII, so any encoding will do to find them. */
async function isOnlyTuning(bytes: Uint8Array): Promise<boolean> {
  if (!isWorkbook(bytes)) {
    const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
    return text.trim() === "" || tableIn(text) !== undefined;
  }
  return readWorkbook(bytes).then(
    (tables) => [...tables.values()].every((table) => table.length === 0 || headerOf(table) >= 0),
    () => false,
  );
}

interface ExportOptions extends EncodingOption {
  output: string;
  force?: boolean;
}

/** Refuses unless replacing the file loses nothing. */
async function checkSheetReplaceable(path: string, sheet: Sheet, encoding: string | undefined): Promise<void> {
  const bytes = readBytes(path);
  if (!(await isOnlyTuning(bytes)))
    throw new Refusal(
      `${path} would be lost: it holds something other than a tuning sheet. Write somewhere else, or add --force to replace it.`,
    );
  if (isKnownSheet(path)) return;
  const { changes, problems } = await readSheet(path, bytes, sheet, encoding);
  // Without headings it is empty, since it holds nothing but tuning.
  const differences = [
    ...problems.filter(({ code }) => code !== "no-header").map(describeSheetProblem),
    ...changes.map(describeChange),
  ];
  if (differences.length === 0) return;
  tell(differences.slice(0, MOST_DIFFERENCES_SHOWN).map((line) => `${path}: ${line}`));
  throw new Refusal(
    `${path} has ${count(differences.length, "difference")} from the graphs, which would be lost. Import it first, write somewhere else, or add --force to replace it.`,
  );
}

async function exportSheet(folder: string, { output, force, encoding }: ExportOptions): Promise<void> {
  const { sheet } = new TunedFolder(folder, encoding);
  if (!force && isFile(output)) await checkSheetReplaceable(output, sheet, encoding);
  const content = extname(output).toLowerCase() === ".xlsx" ? await toWorkbook(sheet) : toCsv(sheet);
  saveText(output, content);
  rememberSheet(output, content);
  await print([`Wrote ${output}: ${count(sheet.rows.length, "row")}, ${count(sheet.columns.length, "variable")}.`]);
}

async function readSheet(path: string, bytes: Uint8Array, sheet: Sheet, encoding: string | undefined): Promise<Tuned> {
  const readWhole = async (): Promise<Tuned> => {
    const tuned = await importWorkbook(sheet, bytes);
    const unread = tuned.problems.find(({ code }) => code === "not-a-workbook" || code === "several-worksheets");
    if (unread) throw new Refusal(`${path}: ${describeSheetProblem(unread)}`);
    return tuned;
  };
  if (isWorkbook(bytes)) return readWhole();
  try {
    return importText(sheet, decodeUnlessUtf8(bytes, encoding));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (/^\.xlsx?$/i.test(extname(path))) return readWhole();
    throw new Refusal(`${path}: ${error.message}`);
  }
}

function describeChange({ path, variant, cell }: Change): string {
  const row = `${graphName(path)}${variant === undefined ? "" : ` (${variant})`}`;
  const show = (value: Cell): string => (value === "" ? "(inherited)" : String(value));
  if (!cell) return `${row}: new variant`;
  const [before, after] = [cell.before, cell.after].map((value) =>
    cell.column === "extends" ? value || "(none)" : show(value),
  );
  return `${row}: ${cell.column}: ${before} → ${after}`;
}

async function importSheet(
  path: string,
  given: string,
  { dryRun, encoding }: EncodingOption & { dryRun?: boolean },
): Promise<number> {
  const folder = new TunedFolder(given, encoding);
  const bytes = readBytes(path);
  const { graphs, changes, problems, warnings } = await readSheet(path, bytes, folder.sheet, encoding);
  if (problems.length > 0) {
    tell(problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem) => `${path}: error: ${describeSheetProblem(problem)}`));
    tell([`${count(problems.length, "error")}. No file was changed.`]);
    return EXIT.failed;
  }
  if (!dryRun) {
    folder.save(graphs);
    rememberSheet(path, bytes);
  }
  tell(warnings.slice(0, MOST_PROBLEMS_SHOWN).map((warning) => `${path}: warning: ${describeSheetProblem(warning)}`));
  const total = `${count(changes.length, "change")} in ${count(graphs.size, "file")}${dryRun ? ". Nothing was written" : ""}.`;
  await print([...changes.map(describeChange), changes.length > 0 ? total : "No changes."]);
  return EXIT.fine;
}

export function addTuningCommand(program: Command): void {
  const tuning = program.command("tuning").description("edit the tuning of a folder of graphs in a spreadsheet");
  tuning
    .command("export")
    .description("write the tuning of every graph and variant as one sheet")
    .argument("<folder>", `the folder to search for *${GRAPH_SUFFIX}`)
    .requiredOption("-o, --output <file>", "the .csv or .xlsx file to write")
    .option("--force", "replace a sheet with edits that were not imported, or any other file")
    .addOption(encodingOption())
    .action(async (folder: string, options: ExportOptions, command: Command) => {
      const { output } = options;
      if (!/\.(csv|xlsx)$/i.test(output)) command.error(`error: -o takes a .csv or .xlsx file, not ${output}.`);
      await exportSheet(folder, options);
    });
  tuning
    .command("import")
    .description("write the cells of a sheet that differ to their graphs")
    .argument("<file>", "a .csv or .xlsx file")
    .argument("<folder>", "the folder that it was exported from")
    .option("--dry-run", "list the changes, and write nothing")
    .addOption(encodingOption())
    .action(async (path: string, folder: string, options: Parameters<typeof importSheet>[2]) => {
      process.exitCode = await importSheet(path, folder, options);
    });
}
