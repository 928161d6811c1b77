import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { load } from "../../runtime/index.ts";
import { EXAMPLES } from "./examples.ts";

test.each(EXAMPLES)("$fileName has no warnings, and passes its scenarios", ({ fileName }) => {
  const graph = JSON.parse(readFileSync(`public/examples/${fileName}`, "utf8"));
  expect(load(graph, { previews: true }).warnings).toEqual([]);
  expect(graph.scenarios.length).toBeGreaterThan(0);
  for (const index of graph.scenarios.keys()) expect(playScenario(graph, index)).toEqual({ passed: true });
});
