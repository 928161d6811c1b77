// What a tick costs on .NET, against the same AI as a switch. It needs the SDK, as `statewood test --on csharp` does.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { csharp } from "../src/build/targets/csharp.ts";
import { buildCaseGraph } from "../src/conformance/engines/build.ts";
import { librarySources, sourcesIn } from "../src/conformance/engines/csharp.ts";
import { compileCsharp, findDotnet, findSdk, run as start } from "../src/conformance/engines/dotnet.ts";
import { printTable } from "./support/table.ts";
import { ENGINE_WORKLOADS } from "./workloads/engines.ts";
import { many } from "./workloads/workload.ts";

const MOST_AGENTS = 100_000;

async function measure(folder: string): Promise<string[]> {
  for (const [name, { graph, values }] of Object.entries(ENGINE_WORKLOADS)) {
    const { files } = buildCaseGraph({ graph: { statewood: 1, ...graph } }, name, csharp, { release: true });
    writeFileSync(join(folder, `${name}.cs`), files.get(`${name}.cs`)!);
    const lines = many(MOST_AGENTS, (index) => `${Object.values(values(index)).join(" ")}\n`);
    writeFileSync(join(folder, `${name}.txt`), lines.join(""));
  }
  const output = join(folder, "bench.exe");
  const sources = [
    ...sourcesIn(folder),
    ...sourcesIn(join(import.meta.dirname, "../engines/csharp/bench")),
    ...librarySources(false),
  ];
  await compileCsharp(await findSdk(), { sources, output, options: ["-optimize"], isModern: true });
  const { status, stdout, stderr } = await start(findDotnet(), [output, folder, ...Object.keys(ENGINE_WORKLOADS)]);
  if (status !== 0) throw new Error(stderr);
  return stdout.trim().split(/\r?\n/);
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  const [runtime, ...lines] = await measure(folder).finally(() => rmSync(folder, { recursive: true }));
  console.log(`${runtime}\n`);
  printTable(
    lines.map((line) => {
      const [key, ...rest] = line.split(" ");
      const [count, byHand, built, bytes, garbage] = rest.map(Number) as [number, number, number, number, number];
      const { name } = ENGINE_WORKLOADS[key as keyof typeof ENGINE_WORKLOADS];
      if (rest.at(-1) !== "True") throw new Error(`The two versions of "${name}" did different work.`);
      return {
        AI: name,
        agents: count,
        "by hand, ns": byHand,
        "× by hand": built / byHand,
        "garbage, bytes a tick": garbage,
        ...(count === MOST_AGENTS && { "bytes an agent": bytes }),
      };
    }),
  );
}
