import type { Command } from "commander";
import { type Difference, diffGraphs, isDrawing, isLayout } from "../../analysis/diff/diff.ts";
import { describePlace } from "../../compiler/graph/problem.ts";
import { diffByLines } from "../git.ts";
import { type EncodingOption, encodingOption } from "../options.ts";
import { EXIT, print, Refusal, write } from "../output.ts";
import { NoGraph, nothingLike, readVersion, showJson, type Version } from "../versions.ts";

interface DiffOptions extends EncodingOption {
  json?: boolean;
  layout: boolean;
  exitCode?: boolean;
  path?: string;
}

/** A scenario's steps would fill the screen, so its name stands for them. */
function showWhole({ node, path }: Difference["place"], value: unknown): string {
  const isScenario = node === undefined && path.length === 2 && path[0] === "scenarios";
  return showJson((isScenario && (value as { name?: unknown } | null)?.name) || value);
}

function describe({ kind, place, before, after, parent }: Difference): string {
  const where = describePlace(place);
  const isNode = place.path.length === 0;
  switch (kind) {
    case "added":
      return `+ ${where}: ${isNode ? `added to ${parent ?? "the graph"}` : showWhole(place, after)}`;
    case "removed":
      return `- ${where}: ${isNode ? `removed from ${parent ?? "the graph"}` : showWhole(place, before)}`;
    case "renamed":
      return `~ ${where}: renamed from ${before}`;
    case "moved":
      return `~ ${where}: moved from ${before ?? "the top"} to ${after ?? "the top"}`;
    case "reordered":
      return `~ ${where}: reordered from ${showJson(before)} to ${showJson(after)}`;
    case "changed":
      return `~ ${where}: ${showJson(before)} → ${showJson(after)}`;
  }
}

/** Tidying moves every box, which would bury the changes that matter. */
function describeAll(differences: readonly Difference[]): string[] {
  const redrawn = new Set(differences.filter(isDrawing).map(({ place }) => place.path[1]));
  const lines = differences.filter((each) => !isDrawing(each)).map(describe);
  return redrawn.size > 0 ? [...lines, `~ layout: ${[...redrawn].join(", ")}`.replace(/: $/, "")] : lines;
}

/** Git asks only about files that changed, so saying nothing would hide one. */
function describeFile(a: Version, b: Version): string {
  if (!a.graph || !b.graph)
    return a.graph ? "- the file is removed" : b.graph ? "+ the file is new" : "= the file is empty";
  return Buffer.compare(a.bytes, b.bytes) === 0
    ? "= the content is the same; the file's name or mode may differ"
    : "= the meaning is the same; only the spelling differs";
}

async function diffByMeaning(pathA: string, pathB: string, options: DiffOptions): Promise<boolean> {
  const { json, layout, path, encoding } = options;
  const a = readVersion(pathA, path ? `${path} (before)` : pathA, encoding);
  const b = readVersion(pathB, path ? `${path} (after)` : pathB, encoding);
  const either = a.graph ?? b.graph;
  if (!either && !path) throw new Refusal(`${pathA} and ${pathB} are both empty.`);
  const all = either ? diffGraphs(a.graph ?? nothingLike(either), b.graph ?? nothingLike(either)) : [];
  const differences = all.filter((each) => layout || !isLayout(each));
  if (json) await write(`${JSON.stringify(differences)}\n`);
  else if (differences.length > 0) await print([...(path ? [path] : []), ...describeAll(differences)]);
  else if (path && all.length === 0) await print([path, describeFile(a, b)]);
  return differences.length > 0;
}

async function diff(pathA: string, pathB: string, options: DiffOptions): Promise<number> {
  const differs = await diffByMeaning(pathA, pathB, options).catch(async (error: unknown) => {
    // Git gives up on all the files that are left as soon as this fails for one.
    if (!(error instanceof NoGraph) || !options.path || options.json) throw error;
    await print([options.path, `! ${error.message}`, ...diffByLines(pathA, pathB)]);
    return true;
  });
  return options.exitCode && differs ? EXIT.failed : EXIT.fine;
}

export function addDiffCommand(program: Command): void {
  program
    .command("diff")
    .description("list how two versions of a graph differ, by meaning")
    .argument("<a>", "the earlier version")
    .argument("<b>", "the later version")
    .option("--json", "print one array of { kind, place, before, after }")
    .option("--no-layout", "leave out positions, colours and sticky notes")
    .option("--exit-code", "exit with 1 if they differ")
    .option("--path <file>", "the graph's name, when the versions are temporary copies")
    .addOption(encodingOption())
    .action(async (a: string, b: string, options: DiffOptions) => {
      process.exitCode = await diff(a, b, options);
    });
}
