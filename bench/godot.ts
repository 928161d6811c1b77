// What a tick costs in Godot, against the same AI as typed GDScript. It needs Godot, as `statewood test --on godot` does.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { godot } from "../src/build/targets/godot/target.ts";
import { buildCaseGraph } from "../src/conformance/engines/build.ts";
import { runGodot, saveFiles, saveProject } from "../src/conformance/engines/godot-project.ts";
import { printTable } from "./support/table.ts";
import { ENGINE_WORKLOADS } from "./workloads/engines.ts";
import { many } from "./workloads/workload.ts";

const MOST_AGENTS = 2000;

async function measure(folder: string): Promise<string[]> {
  saveProject(folder, true);
  cpSync(join(import.meta.dirname, "../engines/godot/bench"), folder, { recursive: true });
  const workloads = Object.entries(ENGINE_WORKLOADS).map(([brain, { name, graph, values }]) => {
    saveFiles(join(folder, "ai"), buildCaseGraph({ graph: { statewood: 1, ...graph } }, brain, godot).files);
    return { name, brain, values: many(MOST_AGENTS, values), ticksInSlice: brain === "Hunter" ? 20 : 1000 };
  });
  writeFileSync(join(folder, "workloads.json"), JSON.stringify(workloads));
  const { output, errors } = await runGodot(folder, ["--script", "bench.gd", "--quit-after", "2"], 900);
  if (errors.includes("ERROR")) throw new Error(errors);
  return output.split("\n");
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  const lines = await measure(folder).finally(() => rmSync(folder, { recursive: true }));
  console.log(`${lines[0]!.split(" - ")[0]}\n`);
  printTable(
    lines
      .filter((line) => line.startsWith("result "))
      .map((line) => {
        const { name, count, byHand, built, recorded, bytes, isSameWork } = JSON.parse(line.slice("result ".length));
        if (!isSameWork) throw new Error(`The two versions of "${name}" did different work.`);
        return {
          AI: name,
          agents: count,
          "by hand, ns": byHand,
          "× by hand": built / byHand,
          ...(count === MOST_AGENTS && { "bytes an agent": bytes, "recorded, µs": recorded / 1000 }),
        };
      }),
  );
}
