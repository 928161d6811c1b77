// A project for one test, with built graphs and the scripts of this folder.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BuildOptions } from "../../../src/build/target.ts";
import { godot } from "../../../src/build/targets/godot/target.ts";
import type { Graph } from "../../../src/compiler/graph/types.ts";
import { buildCaseGraph } from "../../../src/conformance/engines/build.ts";
import { runGodot, saveFiles, saveProject } from "../../../src/conformance/engines/godot-project.ts";

export async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a script for up to ten minutes of the game's time. It prints its `facts` as JSON, and `logged` is Godot's log. */
export async function factsOf(folder: string, script: string, port?: number) {
  const args = ["--fixed-fps", "60", "--quit-after", "36000", "--script", script];
  const { output, errors } = await runGodot(folder, args, 300, port);
  const facts = /^facts (.*)$/m.exec(output)?.[1];
  if (facts === undefined || errors.includes("SCRIPT ERROR")) throw new Error(`${script} did not finish:\n${errors}`);
  const logged = errors
    .split(/^(?=ERROR|WARNING)/m)
    .flatMap((entry) => entry.replace(/\n +at: [\s\S]*/, "").trim() || []);
  return { facts: JSON.parse(facts), logged, output };
}

export function play(
  script: string,
  graphs: Record<string, Graph>,
  { files = {}, port, ...options }: BuildOptions & { files?: Record<string, string>; port?: number } = {},
): ReturnType<typeof factsOf> {
  return inFolder((folder) => {
    saveProject(folder, true, options);
    cpSync(import.meta.dirname, folder, { recursive: true });
    for (const [name, graph] of Object.entries(graphs))
      saveFiles(join(folder, "ai"), buildCaseGraph({ graph }, name, godot, options).files);
    saveFiles(folder, new Map(Object.entries(files)));
    return factsOf(folder, script, port);
  });
}
