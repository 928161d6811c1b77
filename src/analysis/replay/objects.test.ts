import { expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import { check, complete, subjectOf } from "../checker/check.ts";
import { spell, watched } from "../explain/testing/ask.ts";
import { coveringScenarios } from "../explorer/cover.ts";
import { scenarioFromRun } from "../scenarios/from-run.ts";
import { playScenario } from "../scenarios/play.ts";
import { seekTo } from "./player.ts";
import { inputsBetween } from "./splice.ts";

const GRAPH: Graph = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", foe: "Actor" } } },
  owner: "Actor",
  objects: { self: { foe: "wolf" }, wolf: { hp: 9 } },
  blackboard: { target: { type: "Actor" } },
  root: {
    id: "Root",
    update: "target = self.foe",
    children: [
      { id: "Wait", transitions: [{ to: "Fight", when: "target.hp < self.hp && target.foe == self" }] },
      { id: "Fight" },
    ],
  },
};

/** The foe weakens in each tick, and the fight starts in the fifth. */
function recorded(isId: boolean) {
  const world = [
    { name: "Guard", health: 5, foe: 1 },
    { name: "self", health: 8, foe: 0 },
  ];
  const refTo = (id: number) => (isId ? id : world[id]);
  const actorOf = (ref) => (isId ? world[ref] : ref);
  const fields = { Actor: { hp: (ref) => actorOf(ref).health, foe: (ref) => refTo(actorOf(ref).foe) } };
  const agent = load(GRAPH, { fields }).spawn({ owner: refTo(0) });
  const kept = keepTrace(agent);
  const leaves = Array.from({ length: 5 }, () => {
    agent.tick(1);
    world[1].health--;
    return agent.leaves[0];
  });
  expect(leaves).toEqual(["Wait", "Wait", "Wait", "Wait", "Fight"]);
  return { recording: readTrace(kept.write()).recording, leaves };
}

test.each([false, true])("a trace replays the game's fields, not the graph's objects (ids: %s)", (isId) => {
  const { recording, leaves } = recorded(isId);
  expect(leaves.map((_, at) => seekTo(recording, at + 1).agent.leaves[0])).toEqual(leaves);
  expect([...seekTo(recording, 5).previewed]).toEqual([]);
});

test.each([
  [false, "Guard"],
  [true, "1"],
])("a scenario that is made from the run has the fields that mattered (ids: %s)", (isId, foe) => {
  const { standing, turns } = inputsBetween(recorded(isId).recording, 0, 5);
  const run = { spawn: { seed: 1 }, standing, turns, end: { tick: 5, leaves: ["Fight"] } };
  const { scenario, faithful } = scenarioFromRun(compile(GRAPH), run);
  expect([faithful, playScenario({ ...GRAPH, scenarios: [scenario] }, 0)]).toEqual([true, { passed: true }]);
  expect(scenario.steps[0].objects!.self.foe).toBe(foe);
  expect(scenario.steps.at(-1)!.objects![foe]).toMatchObject({ foe: "self" });
});

test("Why shows a field with its value", () => {
  const { agent, ask } = watched(GRAPH);
  agent.tick(1);
  expect(spell(ask("Wait", 0).answer.check)).toBe("[target.hp‹9› < self.hp‹0›] && ~target.foe == self~");
});

test("the search for scenarios sets fields", () => {
  const { scenarios, covered, total } = complete(coveringScenarios(subjectOf(GRAPH, {}).subject));
  expect(covered).toBe(total);
  for (const index of scenarios.keys()) expect(playScenario({ ...GRAPH, scenarios }, index)).toEqual({ passed: true });
});

test.each([
  // The graph's objects never meet it, but the game's may.
  ["target.hp > 100 && target.foe.hp < 0", false],
  ["self.hp > 1 && self.hp < 1", true],
])("the checker finds %s impossible: %s", (when, isImpossible) => {
  const children = [{ id: "Wait", transitions: [{ to: "Fight", when }] }, { id: "Fight" }];
  const { findings } = check({ ...GRAPH, root: { ...GRAPH.root, children } });
  expect(
    findings.some(({ code }) => /^never|unreachable/.test(code)),
    JSON.stringify(findings),
  ).toBe(isImpossible);
});
