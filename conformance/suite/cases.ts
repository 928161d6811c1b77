// All the cases. Paths are from the top of the repository.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Case } from "../../src/conformance/case.ts";
import { scenarioCase } from "../../src/conformance/scenario.ts";
import { readGraph } from "../../src/formats/statewood/read.ts";
import { randomCase } from "./random.ts";

function filesIn(folder: string, suffix: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.endsWith(suffix) ? `${folder}/${name}` : []));
}

export function storedCases(): Case[] {
  return ["conformance/rules", "conformance/library"]
    .flatMap((folder) => filesIn(folder, ".json"))
    .flatMap((path) =>
      JSON.parse(readFileSync(path, "utf8")).map((each: Case) => ({ ...each, name: `${path}: ${each.name}` })),
    );
}

export function scenarioCases(): Case[] {
  const read = (path: string) => (existsSync(path) ? readGraph(readFileSync(path)).graph : undefined);
  return ["conformance/cases", "public/examples"].flatMap((folder) =>
    filesIn(folder, ".statewood.json").flatMap((path) => {
      const graph = read(path)!;
      return (graph.scenarios ?? []).map((_, index) => {
        const each = scenarioCase(graph, index, (link) => read(`${folder}/${link}`));
        return { ...each, name: `${path}: ${each.name}` };
      });
    }),
  );
}

export function randomCases(count: number, withBoundCode = false): Case[] {
  return Array.from({ length: count }, (_, seed) => randomCase(seed, withBoundCode));
}
