import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { complete, subjectOf } from "../checker/check.ts";
import { plantedGraph } from "../checker/testing/planted.ts";
import { Coverage } from "../coverage/coverage.ts";
import { scenarioPlayer } from "../scenarios/play.ts";
import { coveringScenarios, scenarioReaching } from "./cover.ts";

const read = (name) => JSON.parse(readFileSync(`conformance/cases/${name}.statewood.json`, "utf8"));

test.each([
  ...["boss", "any-state", "history", "hybrid", "parallel", "soldier", "tree-soldier", "timing", "completion"].map(
    (name) => [name, read(name)],
  ),
  ...[1, 2, 3, 4].map((seed) => [`random graph ${seed}`, plantedGraph(seed).graph]),
])("the scenarios made for %s pass, and cover it", (_, graph) => {
  const { subject } = subjectOf(graph, {});
  const { scenarios, covered, total } = complete(coveringScenarios(subject));
  const coverage = new Coverage();
  const play = scenarioPlayer({ ...graph, scenarios }, { coverage });
  for (const index of scenarios.keys()) expect(play(index)).toEqual({ passed: true });
  expect(Object.values(coverage.tallies(subject.plan)).flatMap(({ missed }) => missed)).toEqual([]);
  expect(covered).toBe(total);
  expect(scenarios.length).toBeLessThan(total / 2);
});

test("the way to a state is short, and ends in it", () => {
  const { steps } = complete(scenarioReaching(subjectOf(read("boss"), {}).subject, "Ranged"));
  expect(steps.at(-1).expect).toEqual({ leaves: ["Ranged"] });
  expect(steps.length).toBeLessThan(4);
});
