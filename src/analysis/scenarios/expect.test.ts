import { expect, test } from "vitest";
import { renameInGraph } from "../../compiler/editing/rename-nodes.ts";
import type { Graph, ScenarioStep } from "../../compiler/graph/types.ts";
import { rename } from "../names/rename.ts";
import { playScenario } from "./play.ts";
import { describeFailure } from "./verdict.ts";

function knight(...steps: ScenarioStep[]): Graph {
  return {
    statewood: 2,
    host: {
      strike: { params: { who: "string", damage: "number" } },
      wave: {},
      near: { returns: "boolean" },
      walk: { params: { to: "vector" }, returns: "task", preview: "if (taskTime > 1) { finish() }" },
    },
    root: {
      id: "Root",
      children: [
        { id: "Idle", enter: "wave()", transitions: [{ to: "Fight", event: "go", when: "not near()" }] },
        {
          id: "Fight",
          children: [
            {
              id: "Close",
              enter: "strike('knight', 0.1 + 0.2)",
              tree: { id: "Walk", kind: "action", task: "walk(vec(1, 2))" },
            },
          ],
        },
        { id: "Old", disabled: true },
      ],
    },
    invariants: { fair: { always: "active('Fight') or not near()" } },
    scenarios: [{ dt: 1, steps }],
  };
}

function failure(...steps: ScenarioStep[]): string[] | undefined {
  const verdict = playScenario(knight(...steps), 0);
  return verdict.passed
    ? undefined
    : describeFailure(verdict)
        .slice(1)
        .map((line) => line.trim());
}

const STEPS: ScenarioStep[] = [
  { expect: { calls: ["wave()"], active: ["Root", "Idle"], inactive: ["Fight", "Walk", "Old"] } },
  { send: ["go"], expect: { calls: ['strike("knight", 0.3)', "walk([1, 2, 0])"], active: ["Fight", "Walk"] } },
  { expect: { calls: [] } },
];

test("active, inactive and calls pass on what happened", () => {
  expect(failure(...STEPS)).toBeUndefined();
  expect(
    failure({ send: ["go"], expect: { calls: ["wave", "strike( 'knight', .3 )", "walk(vec(1, 2))"] } }),
  ).toBeUndefined();
});

test("a task is listed again when it starts again", () => {
  const again: ScenarioStep = { send: ["go"], expect: { calls: ["wave", "strike", "walk"] } };
  expect(
    failure(
      { ...again, ticks: 2 },
      { ticks: 3, expect: { calls: ["wave"] } },
      { send: ["go"], expect: { calls: ["strike", "walk"] } },
    ),
  ).toBeUndefined();
});

test("each failure names what differs", () => {
  expect(failure({ expect: { active: ["Fight"], inactive: ["Idle"] } })).toEqual([
    "active",
    'expected "Fight" to be active',
    'but the leaves are ["Idle"]',
    "inactive",
    'expected "Idle" to be inactive',
    'but the leaves are ["Idle"]',
  ]);
  expect(failure({ send: ["go"], expect: { calls: ["wave", "walk", "strike"] } })?.slice(0, 2)).toEqual([
    "calls, from call 2",
    "expected [wave(), walk, strike]",
  ]);
  expect(failure({ expect: { calls: [] } })).toEqual(["calls, from call 1", "expected []", "but got  [wave()]"]);
});

test.each<[ScenarioStep["expect"], string]>([
  [{ inactive: ["Figth"] }, 'unknown node "Figth". Did you mean "Fight"?'],
  [{ active: ["idle"] }, 'unknown node "idle". Did you mean "Idle"?'],
  [{ calls: ["wav()"] }, 'unknown function "wav". Did you mean "wave"?'],
  [{ calls: ["near()"] }, '"near" gives a value'],
  [{ calls: ["strike(1)"] }, "takes 2 argument(s)"],
])("%j is refused", (expected, message) => {
  expect(failure({ expect: expected })).toEqual([expect.stringContaining(message)]);
});

test("renames follow into expectations and invariants", () => {
  const states = renameInGraph(knight(...STEPS), (id) => (id === "Fight" ? "Battle" : id));
  const hosts = rename(
    rename(states, { kind: "host", name: "strike" }, "hit"),
    { kind: "host", name: "near" },
    "close",
  );
  expect(JSON.stringify(hosts)).not.toMatch(/Fight|strike|near/);
  expect(playScenario(hosts, 0)).toEqual({ passed: true });
});

test.each([
  ["aim(1)", true],
  ["aim(1, vec(0, 2))", true],
  ["aim(1, vec(0, 3))", false],
  ["aim()", false],
])("the call %s may leave out an argument that has a default", (call, passed) => {
  const params = [
    { name: "power", type: "number" },
    { name: "at", type: "vector", default: [0, 2] },
  ];
  const scenarios = [{ steps: [{ expect: { calls: [call] } }] }];
  const graph = { statewood: 2, host: { aim: { params } }, root: { id: "Root", enter: "aim(1)" }, scenarios };
  expect(playScenario(graph as Graph, 0).passed).toBe(passed);
});
