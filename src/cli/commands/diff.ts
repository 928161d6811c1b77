import type { Command } from "commander";
import { type Difference, diffGraphs, isDrawing, isLayout } from "../../analysis/diff/diff.ts";
import { describePlace } from "../../runtime/graph/problem.ts";
import { EXIT, print, Refusal, write } from "../output.ts";
import { nothingLike, readVersion, showJson } from "../versions.ts";

interface DiffOptions {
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

async function diff(pathA: string, pathB: string, { json, layout, exitCode, path }: DiffOptions): Promise<number> {
  const a = readVersion(pathA, path ? `${path} (before)` : pathA);
  const b = readVersion(pathB, path ? `${path} (after)` : pathB);
  if (!a && !b) throw new Refusal(`${pathA} and ${pathB} are both empty.`);
  const differences = diffGraphs(a ?? nothingLike(b!), b ?? nothingLike(a!)).filter(
    (each) => layout || !isLayout(each),
  );
  if (json) await write(`${JSON.stringify(differences)}\n`);
  else if (differences.length > 0) await print([...(path ? [path] : []), ...describeAll(differences)]);
  return exitCode && differences.length > 0 ? EXIT.failed : EXIT.fine;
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
    .action(async (a: string, b: string, options: DiffOptions) => {
      process.exitCode = await diff(a, b, options);
    });
}
