import { expect, test } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { Coverage } from "../coverage/coverage.ts";
import { withAnswersOf } from "./cues.ts";
import { scenarioFromRun, tickOfDifference } from "./from-run.ts";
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

const TICK = { kind: "tick", dt: 1 / 60 };
const turnsOf = (at) => Array.from({ length: 60 }, (_, index) => ({ tick: index + 1, inputs: at(index + 1) }));
const edited = (keys) => ({
  ...graph,
  root: { ...graph.root, children: graph.root.children.with(0, { id: "Patrol", ...keys }) },
});
const fightWhen = (when) => ({ transitions: [{ to: "Fight", when }] });
const dips = turnsOf((tick) => [
  ...(tick === 30 || tick === 31 ? [{ kind: "set", name: "dist", value: tick === 30 ? 4 : 9 }] : []),
  TICK,
]);
const asking = (range) =>
  turnsOf((tick) => [TICK, { kind: "answer", name: "sees", args: [range], result: range > 5 && tick >= 30 }]);

test.each([
  ["takes a transition", fightWhen("dist < 3"), fightWhen("dist < 5"), dips, 30],
  ["ignores a value that a slider passed", fightWhen("dist < 5"), fightWhen("dist < 3"), dips, 30],
  ["asks the game something else", fightWhen("sees(8)"), fightWhen("sees(2)"), withAnswersOf(asking(2), asking(8)), 30],
  ["differs in a variable for one tick", { update: "hp = 5" }, { update: "hp = dist < 5 ? 1 / 3 : 5" }, dips, 30],
  ["only logs", {}, { update: "if (dist < 5) { log('near') }" }, dips, 30],
  ["starts elsewhere", {}, { canEnter: "false" }, dips, 0],
])("a run kept after a mend that %s fails without the mend", (_, before, after, turns, expected) => {
  const [unmended, mended] = [edited(before), edited(after)];
  const inputs = { spawn: { seed: 1 }, standing: [], turns };
  expect(tickOfDifference(compile(mended), compile(unmended), inputs)).toBe(expected);
  for (const tick of [expected, 60]) {
    const { scenario } = scenarioFromRun(compile(mended), { ...inputs, end: { tick, leaves: [] } }, compile(unmended));
    expect(playScenario({ ...mended, scenarios: [scenario] }, 0)).toEqual({ passed: true });
    expect(playScenario({ ...unmended, scenarios: [scenario] }, 0)).toMatchObject({ tick: expected, problems: [] });
  }
});
