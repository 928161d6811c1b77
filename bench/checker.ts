// How long checking takes, beside compiling the same graph, and how many planted faults it finds.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "../src/analysis/checker/check.ts";
import { FAULT_CODES, plantedGraph } from "../src/analysis/checker/testing/planted.ts";
import type { Graph } from "../src/compiler/graph/types.ts";
import { compile } from "../src/compiler/plan/compile.ts";
import { printTable, type Row } from "./support/table.ts";

const EXAMPLES = join(import.meta.dirname, "../public/examples");
const PLANTINGS = 100;

function median(work: () => unknown, times: number): number {
  const samples = Array.from({ length: times }, () => {
    const started = performance.now();
    work();
    return performance.now() - started;
  });
  return samples.sort((a, b) => a - b)[times >> 1]!;
}

function large(size: number): Row {
  const { graph } = plantedGraph(1, "flicker", size);
  const [compiling, checking] = [median(() => compile(graph), 7), median(() => check(graph), 7)];
  return {
    states: compile(graph).plan!.states.length,
    "compile, ms": compiling,
    "check, ms": checking,
    ratio: checking / compiling,
    "flicker found": check(graph).findings.some(({ code }) => code === "flicker") ? "yes" : "no",
    "explore, ms": median(() => check(graph, { explore: true }), 1),
    "heap, MB": process.memoryUsage().heapUsed / 1e6,
  };
}

function example(name: string): Row {
  const graph = JSON.parse(readFileSync(join(EXAMPLES, name), "utf8")) as Graph;
  const started = performance.now();
  const { explorations } = check(graph, { explore: true });
  return {
    example: name.split(".")[0]!,
    "explore, ms": performance.now() - started,
    "check, ms": median(() => check(graph), 3),
    situations: explorations.reduce((sum, { situations }) => sum + situations, 0),
    limits: [...new Set(explorations.flatMap(({ doubts }) => doubts))].join(", ") || "exhaustive",
  };
}

function planted(fault: (typeof FAULT_CODES)[number] | undefined): Row {
  const warned = Array.from({ length: PLANTINGS }, (_, seed) => {
    const { graph, nodes } = plantedGraph(seed, fault);
    const warnings = check(graph).findings.filter(({ severity }) => severity === "warning");
    return warnings.some(({ code, node }) => !fault || (code === fault && nodes.includes(node!)));
  });
  return { planted: fault ?? "nothing", graphs: PLANTINGS, "warned of": warned.filter(Boolean).length };
}

export function run(): void {
  printTable([...FAULT_CODES, undefined].map(planted));
  printTable([400, 4000].map(large));
  printTable(
    readdirSync(EXAMPLES)
      .filter((name) => name.endsWith(".json"))
      .map(example),
  );
}
