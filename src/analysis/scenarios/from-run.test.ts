import { expect, test } from "vitest";
import { compile } from "../../runtime/plan/compile.ts";
import { Coverage } from "../coverage/coverage.ts";
import { scenarioFromRun } from "./from-run.ts";
import { playScenario } from "./play.ts";
import { scenarioInputs } from "./to-inputs.ts";

const graph = {
  statewood: 1,
  blackboard: { dist: { type: "number", default: 20 }, hp: { type: "number", default: 5 } },
  events: { hit: { payload: { damage: "number" } } },
  host: {
    sees: { params: { range: "number" }, returns: "boolean" },
    swing: { returns: "task", preview: "if (taskTime >= 1) { finish() }" },
  },
  root: {
    id: "Root",
    listen: [{ event: "hit", do: "hp -= event.damage" }],
    children: [
      { id: "Patrol", transitions: [{ to: "Fight", when: "dist < 5 || (sees(8) && !sees(2))" }] },
      { id: "Fight", task: "swing()", transitions: [{ to: "Rest", on: "done" }] },
      { id: "Rest", transitions: [{ to: "Fight", after: 0.5 }] },
    ],
  },
};

/** `at` gives the inputs of a tick. Answers come after the tick begins, and the rest before. */
function keep(ticks, leaf, at, standing = []) {
  const turns = Array.from({ length: ticks }, (_, index) => {
    const inputs = at(index + 1) || [];
    const of = (isAnswer) => inputs.filter(({ kind }) => (kind === "answer") === isAnswer);
    return { tick: index + 1, inputs: [...of(false), { kind: "tick", dt: 0.1 }, ...of(true)] };
  });
  const kept = scenarioFromRun(compile(graph), {
    spawn: { seed: 1 },
    standing,
    turns,
    end: { tick: ticks, leaves: [leaf] },
  });
  expect(playScenario({ ...graph, scenarios: [kept.scenario] }, 0)).toEqual({ passed: true });
  return kept;
}

const set = (value) => ({ kind: "set", name: "dist", value });
const answer = (name, args, result) => ({ kind: "answer", name, args, result });
const inState = (leaf, keys) => ({ ...keys, expect: { leaves: [leaf] } });

test("a slider's drag keeps only the value that mattered and the last", () => {
  expect(keep(20, "Fight", (tick) => tick < 18 && [set(19 - tick)])).toEqual({
    faithful: true,
    scenario: {
      dt: 0.1,
      steps: [
        inState("Patrol", { ticks: 14 }),
        inState("Fight", { set: { dist: 4 } }),
        inState("Fight"),
        inState("Fight", { set: { dist: 2 }, ticks: 4 }),
      ],
    },
  });
});

test("events keep their payload, and what the graph changed is expected at the end", () => {
  const { steps } = keep(
    3,
    "Patrol",
    (tick) => tick === 2 && [{ kind: "send", name: "hit", payload: [["damage", 2]] }],
  ).scenario;
  expect(steps[1]).toEqual({
    send: [{ name: "hit", payload: { damage: 2 } }],
    ticks: 2,
    expect: { leaves: ["Patrol"], blackboard: { hp: 3 } },
  });
});

test("the game's answers go under host, by their arguments where those matter", () => {
  const answers = (tick) =>
    tick < 4 ? [answer("sees", [8], false)] : tick === 4 && [answer("sees", [8], true), answer("sees", [2], false)];
  const { steps } = keep(5, "Fight", answers).scenario;
  expect(steps.flatMap(({ host }) => host ?? [])).toEqual([{ "sees(8)": true }]);
});

test("a task that was ended by hand goes back to its preview", () => {
  const { scenario, faithful } = keep(12, "Fight", (tick) =>
    tick === 1 ? [set(1)] : tick === 3 && [answer("swing", [], "failure")],
  );
  expect(faithful).toBe(true);
  expect(scenario.steps.flatMap(({ host }) => host ?? [])).toEqual([{ swing: "failure" }, { swing: null }]);
  const standing = scenarioInputs(compile(graph).plan, scenario).inputs.filter(({ kind }) => kind === "standing");
  expect(standing.map(({ result }) => result)).toEqual(["failure", undefined]);
});

test("says so when the inputs do not lead where the run went", () => {
  expect(keep(2, "Rest", (tick) => tick === 1 && [{ kind: "goTo", id: "Rest", force: false }]).faithful).toBe(false);
});

test("coverage adds up counts and time over scenarios", () => {
  const coverage = new Coverage();
  const scenarios = [{ dt: 0.5, steps: [{ ticks: 3 }, { set: { dist: 1 }, ticks: 2 }] }];
  for (let run = 0; run < 2; run++) playScenario({ ...graph, scenarios }, 0, { coverage });
  expect(
    ["Patrol", "Fight", "Rest"].map((node) => [coverage.count({ node }), coverage.totals().seconds.get(node) ?? 0]),
  ).toEqual([
    [2, 4],
    [2, 1],
    [0, 0],
  ]);
});
