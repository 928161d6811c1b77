// A C# project in a temporary folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { buildGraph, buildLibrary, nameGraphs } from "../../../src/build/build.ts";
import type { BuildOptions } from "../../../src/build/target.ts";
import { csharp } from "../../../src/build/targets/csharp.ts";
import { readLibrary } from "../../../src/cli/build/library.ts";
import { saveText } from "../../../src/cli/disk.ts";
import type { Graph } from "../../../src/compiler/graph/types.ts";
import { findProgram } from "../../../src/conformance/engines/engine.ts";

export const findMono = (): string =>
  findProgram("STATEWOOD_MONO", ["mono"], "Install Mono, such as Debian's mono-devel.");

export async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const graphsAt = (...paths: string[]): Record<string, Graph> =>
  Object.fromEntries(paths.map((path) => [basename(path), JSON.parse(readFileSync(path, "utf8"))]));

/** Writes what `statewood build` would for these files. */
export function build(folder: string, graphs: Record<string, Graph>, options: BuildOptions = {}): void {
  const names = nameGraphs(Object.keys(graphs), csharp);
  const files = [...buildLibrary(readLibrary({ library: "engines/csharp/library" }, "."), csharp, options)];
  for (const [path, graph] of Object.entries(graphs)) {
    const built = buildGraph({ path, graph, links: graphs }, names.get(path)!, csharp, options);
    if (!built.files) throw new Error(`${path}: ${built.failure ?? built.problems.map(({ message }) => message)}`);
    files.push(...built.files);
  }
  for (const [path, text] of files) saveText(join(folder, path), text);
}

/** Runs lines of `statewood` in a folder, and gives what the last one printed. */
export function follow(command: string, cwd: string, lines: readonly string[]): string {
  return lines
    .map((line) => execFileSync(process.execPath, [command, ...line.split(" ")], { cwd, encoding: "utf8" }))
    .at(-1)!;
}
