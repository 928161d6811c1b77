import { dirname, resolve } from "node:path";
import type { Command } from "commander";
import { type Conflict, otherSide, type PlacedConflict, SIDES, type Side } from "../../analysis/merge/conflict.ts";
import { mergeGraphs } from "../../analysis/merge/merge.ts";
import { readGraph } from "../../formats/statewood/read.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { describeCause, describePlace } from "../../runtime/graph/problem.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { identity, isFile, readBytes } from "../disk.ts";
import { count, describeError, EXIT, Refusal, tell } from "../output.ts";
import { writeAtomically } from "../server/atomic-write.ts";
import { nothingLike, readVersion, showJson } from "../versions.ts";

function explain(conflict: Conflict): string {
  switch (conflict.kind) {
    case "value":
      return `ours has ${showJson(conflict.ours)}, theirs has ${showJson(conflict.theirs)}`;
    case "removed":
      return `${conflict.by} removed it, while ${otherSide(conflict.by)} changed or used it`;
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

function describe({ conflict, place }: PlacedConflict): string {
  return ["conflict", describePlace(place), explain(conflict)].filter(Boolean).join(": ");
}

function save(path: string, name: string, graph: Graph): void {
  const text = writeGraph(graph);
  const { graph: reread, problems } = readGraph(text);
  if (!reread) throw new Refusal(`${name} is unchanged, since the result could not be opened. ${problems[0]!.message}`);
  try {
    writeAtomically(identity(path), Buffer.from(text));
  } catch (error) {
    throw new Refusal(`cannot write ${name}: ${describeError(error)}.`);
  }
}

function merge(basePath: string, paths: Record<Side, string>, realPath: string | undefined): number {
  const name = realPath ?? paths.ours;
  const read = (path: string, version: string): Graph | undefined =>
    readVersion(path, `${realPath ?? path} (${version})`);
  const [ours, theirs] = SIDES.map((side) => {
    const graph = read(paths[side], side);
    if (!graph) throw new Refusal(`${realPath ?? paths[side]} (${side}): The file is empty.`);
    return graph;
  }) as [Graph, Graph];
  const base = read(basePath, "base") ?? nothingLike(ours);
  const links = (link: string): Graph | undefined => {
    const path = resolve(dirname(name), link);
    return isFile(path) ? readGraph(readBytes(path)).graph : undefined;
  };

  const { graph, conflicts, overruled } = mergeGraphs({ base, ours, theirs }, links);
  // A file that gains nothing keeps its own spacing and comments.
  if (writeGraph(graph) !== writeGraph(ours)) save(paths.ours, name, graph);
  if (overruled.length > 0)
    tell([`${name}: both sides dragged or resized ${overruled.join(", ")}; one place was kept for each.`]);
  if (conflicts.length === 0) return EXIT.fine;
  tell(conflicts.map((each) => `${name}: ${describe(each)}`));
  tell([`${name} holds both sides of ${count(conflicts.length, "conflict")}. To choose, run: statewood edit ${name}`]);
  return EXIT.failed;
}

export function addMergeCommand(program: Command): void {
  program
    .command("merge")
    .description("merge two versions of a graph by meaning, as a git merge driver")
    .argument("<base>", "the version that both started from")
    .argument("<ours>", "our version; the result is written here")
    .argument("<theirs>", "their version")
    .option("--path <file>", "where the graph belongs, when the versions are temporary copies")
    .action((base: string, ours: string, theirs: string, { path }: { path?: string }) => {
      process.exitCode = merge(base, { ours, theirs }, path);
    });
}
