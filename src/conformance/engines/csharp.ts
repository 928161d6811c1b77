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

/** An assembly holds at most 16 MB of text, and the compiler's memory grows with it. */
const MOST_SCRIPTS = 250;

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
  await compileCsharp(await findSdk(), { sources, output: join(folder, "runner.exe"), options: ["-optimize"] });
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
  const played = runtimes.map((): Row[][] => []);
  try {
    for (let start = 0; start < scripts.length; start += MOST_SCRIPTS) {
      const [folder, batch] = [join(home, String(start)), scripts.slice(start, start + MOST_SCRIPTS)];
      await compileRunner(folder, batch, records);
      for (const [at, { program, culture = "" }] of runtimes.entries()) {
        const { status, stdout, stderr } = await run(program, [
          join(folder, "runner.exe"),
          join(folder, "scripts.json"),
          culture,
          records ? "record" : "",
        ]);
        if (status !== 0) throw new EngineError(`the C# runner failed: ${stderr.trim().split("\n", 8).join("\n")}`);
        played[at]!.push(...readRows(stdout, batch));
      }
    }
    return played;
  } finally {
    if (!process.env.KEEP) rmSync(home, { recursive: true });
  }
}

export const csharp: Engine = {
  name: "csharp",
  find: findDotnet,
  play: async (scripts) => (await playOn([{ program: findDotnet() }], scripts))[0]!,
};
