// The output of `statewood build --for godot`, in Godot.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Target } from "../../build/target.ts";
import { printGodot, godot as target } from "../../build/targets/godot/target.ts";
import { saveText } from "../../cli/disk.ts";
import type { Row, Script } from "../case.ts";
import { buildCaseGraph } from "./build.ts";
import { type Engine, EngineError, packScripts, readRows } from "./engine.ts";
import { findGodot, readShipped, runGodot, saveFiles, saveProject } from "./godot-project.ts";

const END_MARK = "statewood: the runner has finished";
const PART = 100;
const MOST_ERROR_LINES = 40;

const offering: Target = { ...target, print: (graph, options) => printGodot(graph, options, true) };

async function playIn(folder: string, scripts: readonly Script[], flags: readonly string[]): Promise<string> {
  const packed = packScripts(scripts);
  saveProject(folder, process.env.STATEWOOD_STRICT === "1");
  saveFiles(folder, readShipped("runner"));
  const built = packed.graphs.map((graph, index) => {
    const { previews = false } = graph;
    const { files, variant = "" } = buildCaseGraph(graph, `graph${index}`, previews ? offering : target);
    saveFiles(join(folder, "ai"), files);
    return { variant, previews };
  });
  saveText(join(folder, "cases.jsonl"), [built, ...packed.scripts].map((line) => JSON.stringify(line)).join("\n"));
  const { output, errors } = await runGodot(
    folder,
    ["--script", "runner.gd", "--", ...flags],
    120 + 2 * scripts.length,
  );
  // Godot runs on after a fault in a script, with a wrong value.
  if (!output.includes(END_MARK) || errors.includes("SCRIPT ERROR"))
    throw new EngineError(`Godot did not run the output:\n${errors.split("\n", MOST_ERROR_LINES).join("\n")}`);
  return output;
}

/** Gives what the runner printed. */
export async function runScripts(scripts: readonly Script[], flags: readonly string[] = []): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  try {
    return await playIn(folder, scripts, flags);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const godot: Engine = {
  name: "godot",
  find: findGodot,
  // Godot plays one part while the next is built.
  async play(scripts) {
    const parts: Promise<Row[][]>[] = [];
    for (let at = 0; at < scripts.length; at += PART) {
      const part = scripts.slice(at, at + PART);
      parts.push(runScripts(part).then((output) => readRows(output, part)));
      await Promise.race([Promise.all(parts), parts.at(-2)]);
    }
    return (await Promise.all(parts)).flat();
  },
};
