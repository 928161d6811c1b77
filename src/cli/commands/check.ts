import type { Command } from "commander";
import { check, type Exploration } from "../../analysis/checker/check.ts";
import { explainFinding, type Finding } from "../../analysis/checker/finding.ts";
import type { Doubt } from "../../analysis/explorer/explore.ts";
import { isError } from "../../common/errors.ts";
import { describePlace, type Place } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { problemsInEveryVariant } from "../../compiler/plan/compile.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import { describeFileCause } from "../../formats/statewood/problems.ts";
import { findGraphFiles, identity, isFile } from "../disk.ts";
import { folderOpener, type Opener } from "../foreign-file.ts";
import type { GraphFile } from "../graph-file.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { count, EXIT, print, Refusal, tell, write } from "../output.ts";
import { unmatchedNodes } from "../shared-variants.ts";

const SEVERITIES = ["error", "warning", "info"] as const;

/** The code for a file that the system would not give. */
export const UNREADABLE = "unreadable";

interface Options extends EncodingOption {
  explore?: boolean;
  json?: boolean;
  strict?: boolean;
}

interface Diagnostic {
  file: string;
  severity: (typeof SEVERITIES)[number];
  code: string;
  node: string | null;
  message: string;
  /** The file with a line and column. */
  where: string;
  /** Tells the same finding in a graph by itself and in the graphs that link to it. */
  origin?: string;
  isThroughLink?: boolean;
}

const DOUBTS: Record<Doubt, string> = {
  budget: "it stopped at its budget",
  chance: "it sampled random draws",
  timing: "it sampled the timing of overlapping clocks, or of several events in one tick",
  values: "it sampled some values",
};

function describeExploration(path: string, { variant, situations, doubts, invariants = [] }: Exploration): string[] {
  const subject = `${path}${variant === undefined ? "" : ` (${variant})`}`;
  const extent = (found: readonly Doubt[]): string =>
    found.length === 0 ? "exhaustive" : `not exhaustive: ${found.map((doubt) => DOUBTS[doubt]).join("; ")}`;
  const searches = invariants.map((each) => {
    const outcome = each.isBroken ? "broken" : `found no way to break it, ${extent(each.doubts)}`;
    return `${subject}: invariant ${JSON.stringify(each.name)}: ${outcome}`;
  });
  return [`${subject}: explored ${count(situations, "situation")}, ${extent(doubts)}`, ...searches];
}

/** A file that cannot be read is told of, and the others still get their turn. */
function attempt<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

const mayLink = (graph: Graph): boolean => JSON.stringify(graph).includes('"link":');

function linkedFiles(paths: readonly string[], open: Opener): Set<string> {
  const linksOf = (path: string): string[] => {
    const file = open(path);
    if (!file.graph || !mayLink(file.graph)) return [];
    // Compiling opens the files.
    problemsInEveryVariant(file.graph, { links: file.links, orShared: true });
    return file.paths.slice(1).map(identity);
  };
  const found = paths.length > 1 ? paths.map((path) => attempt(() => linksOf(path))) : [];
  return new Set(found.flatMap((each) => (each instanceof Refusal ? [] : each)));
}

function entryIn(
  file: GraphFile,
  { severity, code, place }: Pick<Diagnostic, "severity" | "code"> & { place: Place },
  cause: string,
): Diagnostic {
  return {
    file: file.pathOf(place),
    severity,
    code,
    node: place.node ?? null,
    message: [file.inside(place), cause].filter(Boolean).join(": "),
    where: file.where(place),
  };
}

/** What only the graphs of a whole folder can show. */
function checkTogether(paths: readonly string[], open: Opener): Diagnostic[] {
  const found = attempt(() => unmatchedNodes(paths.map(open)));
  if (found instanceof Refusal) return [];
  return found.flatMap(([file, problems]) => problems.map((each) => entryIn(file, each, describeFileCause(each))));
}

function checkFile(file: GraphFile, isLinked: boolean, { explore }: Options): Diagnostic[] {
  const { path } = file;
  const result =
    file.graph && check(file.graph, { links: file.links, explore, isLinked, demonstrate: "broken-invariant" });
  const diagnosticOf = (finding: Finding): Diagnostic => {
    const { place, node, code, severity } = finding;
    // The editor has "Show me" for this.
    const isShown = finding.scenario !== undefined;
    const cause =
      explainFinding(finding) + (isShown ? ` This scenario breaks it: ${JSON.stringify(finding.scenario)}` : "");
    const plain = entryIn(file, finding, cause);
    const origin = JSON.stringify([identity(plain.file), file.inside(place), code, severity]);
    if (place.file === undefined || node === undefined) return { ...plain, origin };
    // The linked graph may be sound, and the link's arguments at fault.
    return {
      ...plain,
      origin,
      isThroughLink: true,
      file: path,
      node,
      message: `${describePlace({ node, path: place.path })} (in ${place.file}): ${cause}`,
      where: file.where({ node: node.split("/")[0], path: ["link"] }),
    };
  };
  if (explore) tell(result?.explorations.flatMap((each) => describeExploration(path, each)) ?? []);
  return [
    ...[...file.problems, ...(result?.problems ?? [])].map((each) => entryIn(file, each, file.causeOf(each))),
    ...(result?.findings ?? []).filter(({ silenced }) => silenced === undefined).map(diagnosticOf),
  ];
}

async function checkAll(paths: string[], options: Options): Promise<number> {
  const files = findGraphFiles(paths);
  if (files.length === 0) throw new Refusal(`there are no *${GRAPH_SUFFIX} files in ${paths.join(", ")}.`);
  const open = folderOpener(options.encoding);
  const linked = linkedFiles(files, open);
  const found = files.flatMap((path): Diagnostic[] => {
    const entries = attempt(() => checkFile(open(path), linked.has(identity(path)), options));
    if (!(entries instanceof Refusal))
      return entries.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    return [{ file: path, severity: "error", code: UNREADABLE, node: null, message: entries.message, where: path }];
  });
  if (!paths.every(isFile)) found.push(...checkTogether(files, open));
  const direct = new Set(found.flatMap(({ origin, isThroughLink }) => (isThroughLink ? [] : origin)));
  const telling = found.filter(({ origin, isThroughLink }) => !isThroughLink || !direct.has(origin));
  // Each variant, and each file that links to a graph, meets its problems again.
  // A shared file that disagrees is "this file" to itself, and has its path in the same message from a graph.
  const keyOf = ({ where, severity, code, message }: Diagnostic): string =>
    JSON.stringify([where, severity, code === "uses-disagree" ? code : message]);
  const entries = [...new Map(telling.map((each) => [keyOf(each), each])).values()];
  const tally = (severity: Diagnostic["severity"]): number =>
    entries.filter((each) => each.severity === severity).length;
  if (options.json)
    await write(
      `${JSON.stringify(
        entries.map(({ file, severity, code, node, message }) => ({ file, severity, code, node, message })),
        null,
        2,
      )}\n`,
    );
  else {
    const line = ({ where, severity, message, code }: Diagnostic): string =>
      `${where}: ${severity}: ${message} [${code}]`;
    tell(entries.filter(isError).map(line));
    await print([
      ...entries.filter(({ severity }) => severity !== "error").map(line),
      `${count(files.length, "file")}: ${count(tally("error"), "error")}, ${count(tally("warning"), "warning")}, ${tally("info")} info`,
    ]);
  }
  return tally("error") > 0 || (options.strict && tally("warning") > 0) ? EXIT.failed : EXIT.fine;
}

export function addCheckCommand(program: Command): void {
  program
    .command("check")
    .description("find the errors and likely mistakes in graphs")
    .argument("<paths...>", `graph files, or folders to search for *${GRAPH_SUFFIX}`)
    .option("--explore", "also run each graph through events, time and values, to a much greater depth")
    .option("--strict", "exit with 1 at a warning too")
    .option("--json", "print one array of {file, severity, code, node, message}")
    .addOption(encodingOption())
    .action(async (paths: string[], options: Options) => {
      process.exitCode = await checkAll(paths, options);
    });
}
