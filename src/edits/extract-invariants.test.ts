import { expect, test } from "vitest";
import { playScenario } from "../analysis/scenarios/play.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { extract } from "./extract.ts";

test("an invariant follows a state into its link, and keeps the conditions that it reads", () => {
  const graph: Graph = {
    statewood: 2,
    blackboard: { hp: { type: "number" } },
    conditions: { weak: "hp < 3" },
    invariants: { wary: { always: "weak or not active('Flee')" } },
    root: { id: "Root", children: [{ id: "Fight", children: [{ id: "Flee", canEnter: "weak" }, { id: "Stand" }] }] },
    scenarios: [{ steps: [{ expect: { active: ["Flee"] } }, { set: { hp: 9 } }] }],
  };
  const { file, refusal } = extract(graph, graph, "Fight");
  expect(refusal).toBeUndefined();
  expect(playScenario(file, 0)).toMatchObject({ step: 1, breaches: [{ name: "wary" }] });
});
