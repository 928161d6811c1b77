import { expect, test } from "vitest";
import { check } from "../checker/check.ts";
import { playScenario } from "./play.ts";
import { describeFailure } from "./verdict.ts";

const GRAPH = {
  statewood: 1,
  blackboard: { hp: { type: "number" }, speed: { type: "number", const: true } },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    dist: { params: { to: "string" }, returns: "number" },
    height: { params: { at: "vector", by: "number" }, returns: "number" },
    walk: { returns: "task" },
  },
  variants: { Frail: {} },
  root: { id: "Alive", update: `hp = dist("p1's") + dist('p1') + height(vec(1, -2), 0.5)` },
};

function judged(scenario) {
  const graph = { ...GRAPH, scenarios: [scenario] };
  return { problems: check(graph).problems, verdict: playScenario(graph, 0) };
}

test.each([
  "dist('p1')",
  'dist("p1")',
  " dist ( 'p1' ) ",
  "dist('\\u00701')",
  "dist('p1\\'s')",
  `dist("p1's")`,
  "height([1, -2], 0.5)",
  "height([1.0, -2, 0], 5e-1)",
  "height(vec(1, -2), .5)",
  "height(vec( +1., - 2, -0 ), 0.50)",
])("%s is accepted by both, and answers the call", (call) => {
  const steps = [{ host: { [call]: 7 }, expect: { blackboard: { hp: 7 } } }];
  expect(judged({ steps })).toEqual({ problems: [], verdict: { passed: true } });
});

const step = (keys) => ({ steps: [{}, keys] });

test.each([
  [step({ expects: { leaves: ["Dead"] } }), 'unknown key "expects"', "expect"],
  [step({ expect: { leafs: ["Dead"] } }), 'unknown key "leafs"', "leaves"],
  [step({ send: [{ name: "hit", paylod: {} }] }), 'unknown key "paylod"', "payload"],
  [step({ whatever: 1 }), 'unknown key "whatever"', undefined],
  [{ steps: [], sead: 2 }, 'unknown key "sead"', "seed"],
  [{ steps: [], variant: "Frial" }, 'unknown variant "Frial"', "Frail"],
  [{ steps: [], blackboard: { hpp: 1 } }, 'unknown variable "hpp"', "hp"],
  [step({ expect: { leaves: ["Alvie"] } }), 'unknown state "Alvie"', "Alive"],
  [step({ send: [{ name: "hit", payload: { damag: 1 } }] }), 'field "damag"', "damage"],
  [step({ send: [""] }), "expected a name", undefined],
  [step({ set: { speed: 1 } }), "is const", undefined],
  [step({ set: { hp: "1" } }), "expected number", undefined],
  [step({ host: { "dits('p1')": 1 } }), 'unknown function "dits"', "dist"],
  [step({ host: { "dist(p1)": 1 } }), "a call with", undefined],
  [step({ host: { "dist(1)": 1 } }), "expected string", undefined],
  [step({ host: { "height([1 2], 1)": 1 } }), "a call with", undefined],
  [step({ host: { "height([1, 2], 1 + 1)": 1 } }), "a call with", undefined],
  [step({ host: { walk: "done" } }), "is not one of", undefined],
  [step({ ticks: 1e9 }), "too large", undefined],
])("%j is refused by both, for one reason", (scenario, cause, nearest) => {
  const { problems, verdict } = judged(scenario);
  expect(problems).toMatchObject([{ severity: "error", message: expect.stringContaining(cause) }]);
  expect(problems[0].values.nearest).toBe(nearest);
  expect(verdict).toMatchObject({ passed: false, problems });
});

test("every misspelt key is told at once, each with its step", () => {
  const { verdict } = judged({ steps: [{ expects: {} }, { expect: { leafs: [] } }] });
  expect(describeFailure(verdict)).toEqual([
    "failed at step 1, tick 0",
    expect.stringMatching(/^ {2}expects: .*"expect"\?$/),
    expect.stringMatching(/step 2 › expect › leafs: .*"leaves"\?$/),
  ]);
});

test("one scenario's misspelt key does not fail another", () => {
  const graph = { ...GRAPH, scenarios: [step({ expects: {} }), step({})] };
  expect([0, 1].map((index) => playScenario(graph, index).passed)).toEqual([false, true]);
});
