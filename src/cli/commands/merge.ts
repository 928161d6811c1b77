import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import {
  type Conflict,
  disagreementsIn,
  mapVersions,
  otherSide,
  type PlacedConflict,
  type Versions,
} from "../../analysis/merge/conflict.ts";
import { mergeGraphs } from "../../analysis/merge/merge.ts";
import { describeCause, describePlace } from "../../compiler/graph/problem.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { identity, isFile, readBytes } from "../disk.ts";
import { mergeByLines, theirFiles } from "../git.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { count, describeError, EXIT, Refusal, tell } from "../output.ts";
import { writeAtomically } from "../server/atomic-write.ts";
import { inStyleOf } from "../text-style.ts";
import { NoGraph, nothingLike, readVersion, showJson } from "../versions.ts";

interface MergeOptions extends EncodingOption {
  path?: string;
}

function explain(conflict: Conflict): string {
  switch (conflict.kind) {
    case "value":
      return `ours has ${showJson(conflict.ours)}, theirs has ${showJson(conflict.theirs)}`;
    case "removed":
      return `${conflict.by} removed it, while ${otherSide(conflict.by)} changed or used it`;
    case "added":
      return `each side added its own ${showJson(conflict.ours)}. Both are kept, theirs as ${showJson(conflict.theirs)}`;
    case "call": {
      const [was, now] = [conflict.was, conflict.now].map((names) => `${conflict.name}(${names.join(", ")})`);
      return `${conflict.by} wrote this for ${was}, which is now ${now}. Check the arguments`;
    }
    case "hidden":
      return `${conflict.by} used ${showJson(conflict.name)} here, and ${otherSide(conflict.by)} made it mean something else`;
    case "name":
      return `ours calls it ${showJson(conflict.ours)}, theirs ${showJson(conflict.theirs)}`;
    case "parent":
      return `ours has it in ${showJson(conflict.ours)}, theirs in ${showJson(conflict.theirs)}`;
    case "order":
      return `ours has the order ${showJson(conflict.ours)}, theirs ${showJson(conflict.theirs)}`;
    case "error":
      return `each side loads, but not both together: ${describeCause(conflict.problem)}`;
  }
}

function describe(placed: PlacedConflict): string {
  const parts = disagreementsIn(placed).map(({ conflict, place }) =>
    [describePlace(place), explain(conflict)].filter(Boolean).join(": "),
  );
  return `conflict: ${parts.join("; ")}`;
}

function save(path: string, name: string, bytes: Uint8Array): void {
  try {
    writeAtomically(identity(path), bytes);
  } catch (error) {
    throw new Refusal(`cannot write ${name}: ${describeError(error)}.`);
  }
}

function mergeByMeaning(paths: Versions<string>, name: string, { path: realPath, encoding }: MergeOptions): number {
  const versions = mapVersions(paths, (path, version) => {
    const label = `${realPath ?? path} (${version})`;
    const read = readVersion(path, label, encoding);
    if (!read.graph && version !== "base") throw new NoGraph(`${label}: The file is empty.`);
    // Reading it has put a guess in place of the error, which a merge must not build on.
    if (read.hasErrors) throw new NoGraph(`${label}: Its text has errors.`);
    return read;
  });
  const graphs = mapVersions(versions, ({ graph }) => graph ?? nothingLike(versions.ours.graph!));
  const linksFrom = (read: (path: string) => Uint8Array | undefined) => (link: string) => {
    const bytes = read(resolve(dirname(name), link));
    return bytes && readGraph(bytes, encoding).graph;
  };
  const links = linksFrom((path) => (isFile(path) ? readBytes(path) : undefined));
  const theirs = theirFiles();

  const { graph, conflicts, overruled } = mergeGraphs(graphs, links, theirs && linksFrom(theirs));
  const bytes = inStyleOf(versions, writeGraph(graph));
  const { ours } = versions;
  // A file that gains nothing keeps its own spacing and comments.
  if (!bytes.equals(inStyleOf({ base: ours, ours, theirs: ours }, writeGraph(graphs.ours)))) {
    const { graph: reread, problems } = readGraph(bytes);
    if (!reread) throw new NoGraph(`${name} (merged): ${problems[0]!.message}`);
    save(paths.ours, name, bytes);
  }
  if (overruled.length > 0)
    tell([`${name}: both sides dragged or resized ${overruled.join(", ")}; one place was kept for each.`]);
  if (conflicts.length === 0) return EXIT.fine;
  tell(conflicts.map((each) => `${name}: ${describe(each)}`));
  tell([`${name} holds both sides of ${count(conflicts.length, "conflict")}. To choose, run: statewood edit ${name}`]);
  return EXIT.failed;
}

function merge(paths: Versions<string>, options: MergeOptions): number {
  const name = options.path ?? paths.ours;
  try {
    return mergeByMeaning(paths, name, options);
  } catch (error) {
    if (error instanceof Refusal && !(error instanceof NoGraph)) throw error;
    // Git takes whatever is left in ours for the result, so stopping here would drop their work.
    const { bytes, isClean } = mergeByLines(paths);
    save(paths.ours, name, bytes);
    const outcome = isClean ? "without conflicts" : "and has conflicts between <<<<<<< and >>>>>>>";
    tell([describeError(error), `${name} was merged line by line instead, ${outcome}.`]);
    return isClean ? EXIT.fine : EXIT.failed;
  }
}

export function addMergeCommand(program: Command): void {
  program
    .command("merge")
    .description("merge two versions of a graph by meaning, as a git merge driver")
    .argument("<base>", "the version that both started from")
    .argument("<ours>", "our version; the result is written here")
    .argument("<theirs>", "their version")
    .option("--path <file>", "where the graph belongs, when the versions are temporary copies")
    .addOption(encodingOption())
    .action((base: string, ours: string, theirs: string, options: MergeOptions) => {
      process.exitCode = merge({ base, ours, theirs }, options);
    });
}
