import type { Command } from "commander";
import { scenarioPlayer } from "../../analysis/scenarios/play.ts";
import { describeFailure } from "../../analysis/scenarios/verdict.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { findGraphFiles } from "../disk.ts";
import { GraphFile } from "../graph-file.ts";
import { count, EXIT, print, Refusal, tell } from "../output.ts";

interface TestOptions {
  variant?: string;
}

interface Tally {
  passed: number;
  failed: number;
}

function playAll(file: GraphFile, graph: Graph, { variant }: TestOptions): Tally {
  const tally = { passed: 0, failed: 0 };
  const play = scenarioPlayer(graph, { links: file.links });
  for (const [index, scenario] of (graph.scenarios ?? []).entries()) {
    if (variant !== undefined && scenario.variant !== variant) continue;
    const verdict = play(index);
    tally[verdict.passed ? "passed" : "failed"]++;
    if (verdict.passed) continue;
    const where = file.where({ path: ["scenarios", index, "steps", verdict.step ?? 0] });
    const name = scenario.name ? `"${scenario.name}"` : index + 1;
    const [heading, ...details] = describeFailure(verdict);
    tell([`${where}: scenario ${name} ${heading}`, ...details]);
  }
  return tally;
}

/** Nothing if the file cannot be played at all. That is told, and the other files still get their turn. */
function testFile(path: string, options: TestOptions): Tally | undefined {
  try {
    const file = new GraphFile(path);
    const graph = file.check({});
    return graph && playAll(file, graph, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell([`error: ${error.message}`]);
    return undefined;
  }
}

function describeTally({ passed, failed }: Tally): string {
  if (failed > 0) return `${failed} of ${count(passed + failed, "scenario")} failed`;
  return passed > 0 ? `${count(passed, "scenario")} passed` : "no scenarios";
}

async function test(paths: string[], options: TestOptions): Promise<number> {
  const files = findGraphFiles(paths);
  if (files.length === 0) throw new Refusal(`there are no *${GRAPH_SUFFIX} files in ${paths.join(", ")}.`);

  const total = { passed: 0, failed: 0 };
  let broken = 0;
  for (const path of files) {
    const tally = testFile(path, options);
    if (!tally) broken++;
    total.passed += tally?.passed ?? 0;
    total.failed += tally?.failed ?? 0;
    await print([`${tally?.failed === 0 ? "ok  " : "FAIL"}  ${path}: ${tally ? describeTally(tally) : "has errors"}`]);
  }
  if (options.variant !== undefined && total.passed + total.failed + broken === 0) {
    throw new Refusal(`no scenario is for the variant "${options.variant}". Check its spelling.`);
  }
  const errors = broken > 0 ? `, ${broken} with errors` : "";
  if (files.length > 1) await print(["", `${count(files.length, "file")}${errors}: ${describeTally(total)}`]);
  return total.failed + broken > 0 ? EXIT.failed : EXIT.fine;
}

export function addTestCommand(program: Command): void {
  program
    .command("test")
    .description("play the scenarios of graphs")
    .argument("<paths...>", `graph files, or folders to search for *${GRAPH_SUFFIX}`)
    .option("--variant <name>", "play only the scenarios that are for this variant")
    .action(async (paths: string[], options: TestOptions) => {
      process.exitCode = await test(paths, options);
    });
}
