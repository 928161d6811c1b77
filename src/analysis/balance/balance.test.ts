import { expect, test } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { complete } from "../checker/check.ts";
import { playScenario } from "../scenarios/play.ts";
import { balance, graphStage } from "./balance.ts";

const attack = (id, score, damage) => ({
  id,
  score,
  enter: `dealt += ${damage}`,
  transitions: [{ to: "Root", after: 0.1 }],
});
const graph = {
  statewood: 1,
  blackboard: { dealt: { type: "number" } },
  root: { id: "Root", select: "random", children: [attack("Light", 3, 1), attack("Heavy", 1, 10)] },
};

test("times follow the weights, and each run can be played again from its seed", () => {
  const series = complete(balance(compile(graph).plan, graphStage(graph), 20, 600));
  const valuesOf = (kind, name) =>
    series.find((each) => each.kind === kind && (each.node ?? each.name) === name).values;
  const sum = (values) => values.reduce((a, b) => a + b);
  expect(sum(valuesOf("time", "Light")) / 200).toBeCloseTo(0.75, 1);
  expect(valuesOf("time", "Light")[4] + valuesOf("time", "Heavy")[4]).toBeCloseTo(10);
  expect(valuesOf("count", "Light")[4] + valuesOf("count", "Heavy")[4]).toBe(100);
  const dealt = valuesOf("final", "dealt");
  expect(new Set(dealt).size).toBeGreaterThan(5);
  const scenarios = [{ seed: 5, steps: [{ ticks: 600, expect: { blackboard: { dealt: dealt[4] } } }] }];
  expect(playScenario({ ...graph, scenarios }, 0)).toEqual({ passed: true });
});
