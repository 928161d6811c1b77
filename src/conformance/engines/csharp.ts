// The output of `statewood build --for csharp`, played by the runner in engines/csharp/runner.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { csharpTarget, DEFAULT_NAMESPACE } from "../../build/targets/csharp.ts";
import { listOf } from "../../compiler/graph/values.ts";
import type { Surface } from "../../compiler/printers/csharp/surface.ts";
import type { Row, Script } from "../case.ts";
import { buildCaseGraph } from "./build.ts";
import { type BuiltCase, printGame } from "./csharp-game.ts";
import { compileCsharp, findDotnet, findSdk, run } from "./dotnet.ts";
import { type Engine, EngineError, packScripts, readRows, shippedFolder } from "./engine.ts";

/** Roughly how much JSON of graphs goes into one runner. The compiler's memory grows with it. */
const PART_LENGTH = 800_000;

export function sourcesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return paths.filter((path) => path.endsWith(".cs")).map((path) => join(folder, path));
}

export function librarySources(isDebug: boolean): string[] {
  const folder = shippedFolder("engines/csharp/library/Statewood");
  return sourcesIn(folder).filter((path) => !path.startsWith(join(folder, isDebug ? "Release" : "Debugging")));
}

/** How a compiled runner is started. */
export interface Runtime {
  program: string;
  /** Such as `tr-TR`. */
  culture?: string;
}

/** A runner with the graphs of some scripts inside. */
async function compileRunner(folder: string, scripts: readonly Script[], records: boolean): Promise<void> {
  const packed = packScripts(scripts);
  const sdk = await findSdk();
  mkdirSync(folder);
  const surfaces = new Map<string, Surface>();
  const built = packed.graphs.map((graph): BuiltCase => {
    const { previews = false } = graph;
    const variants = listOf(graph.variant);
    // One class has all the variants of its graph, but not a list of them.
    const key = JSON.stringify([graph.graph, previews, variants.length > 1 && variants]);
    if (!surfaces.has(key)) {
      const name = `Graph${surfaces.size}`;
      const target = csharpTarget({ offers: previews, onSurface: (surface) => surfaces.set(key, surface) });
      const { files } = buildCaseGraph(graph, name, target, { release: !records });
      writeFileSync(join(folder, `${name}.cs`), files.get(`${name}.cs`)!);
    }
    return { surface: surfaces.get(key)!, variant: variants.length > 1 ? undefined : variants[0], previews };
  });
  const used = packed.scripts.map(({ graphs }) => graphs);
  writeFileSync(join(folder, "Game.cs"), printGame(DEFAULT_NAMESPACE, built, used));
  writeFileSync(join(folder, "scripts.json"), packed.scripts.map((script) => JSON.stringify(script)).join("\n"));
  const sources = [
    ...sourcesIn(folder),
    ...sourcesIn(shippedFolder("engines/csharp/runner")),
    ...librarySources(records),
  ];
  await compileCsharp(sdk, { sources, output: join(folder, "runner.exe"), options: ["-optimize"] });
}

/**
 * The rows of each script, for each of the runtimes. The graphs are compiled once for them all. With `records`,
 * the last rows are a `trace` of each agent.
 */
export async function playOn(
  runtimes: readonly Runtime[],
  scripts: readonly Script[],
  records = false,
): Promise<Row[][][]> {
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  async function playPart(folder: string, part: readonly Script[]): Promise<Row[][][]> {
    await compileRunner(folder, part, records);
    const played: Row[][][] = [];
    for (const { program, culture = "" } of runtimes) {
      const args = [join(folder, "runner.exe"), join(folder, "scripts.json"), culture, records ? "record" : ""];
      const { status, stdout, stderr } = await run(program, args);
      if (status !== 0) throw new EngineError(`the C# runner failed: ${stderr.trim().split("\n", 8).join("\n")}`);
      played.push(readRows(stdout, part));
    }
    return played;
  }
  const parts: Promise<Row[][][]>[] = [];
  try {
    const size = Math.ceil(
      scripts.length / Math.ceil(JSON.stringify(packScripts(scripts).graphs).length / PART_LENGTH),
    );
    // One part is compiled while the next is printed.
    for (let at = 0; at < scripts.length; at += size) {
      parts.push(playPart(join(home, String(at)), scripts.slice(at, at + size)));
      await Promise.race([Promise.all(parts), parts.at(-2)]);
    }
    const played = await Promise.all(parts);
    return runtimes.map((_, at) => played.flatMap((part) => part[at]!));
  } finally {
    await Promise.allSettled(parts);
    rmSync(home, { recursive: true });
  }
}

export const csharp: Engine = {
  name: "csharp",
  find: findDotnet,
  play: async (scripts) => (await playOn([{ program: findDotnet() }], scripts))[0]!,
};
