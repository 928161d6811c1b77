import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import type { Graph, Invariant, Scenario, Transition } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { EVENTS } from "../../runtime/testing/random-code.ts";
import { randomGraph } from "../../runtime/testing/random-graph.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { tryToBreak } from "../explorer/breaking.ts";
import { Model } from "../model/model.ts";
import { Playback, playScenario } from "../scenarios/play.ts";
import { complete, subjectOf } from "./check.ts";

const pick = <T>(dice: Dice, items: readonly T[]): T => items[Math.floor(dice.next() * items.length)]!;

function playAtRandom(dice: Dice, count: number, dt: number): Scenario {
  const steps = Array.from({ length: count }, () => ({
    set: { a: pick(dice, [0, 2, 5]), on: dice.next() < 0.5, ...(dice.next() < 0.3 && { bell: true }) },
    send: dice.next() < 0.3 ? [pick(dice, EVENTS)] : [],
    ticks: pick(dice, [1, 1, 2, 15]),
  }));
  return { dt, steps };
}

test("testing invariants changes nothing in the run of a random graph", () => {
  let tested = 0;
  for (let seed = 0; seed < cases(20, 400); seed++) {
    const graph: Graph = { ...randomGraph(seed, 2), statewood: 2 };
    const names = [...Object.keys({ ...graph.conditions, ...graph.queries }), "bell"];
    const calls = Object.keys(graph.host ?? {}).flatMap((name) => [`${name}()`, `${name}(a)`]);
    const rules = [...names, ...calls].map((code): [string, Invariant] => [code, { always: `${code} != ${code}` }]);
    const { problems } = compile({ ...graph, invariants: Object.fromEntries(rules) });
    const sound = rules.filter(([name]) => !problems.some(({ place }) => place.path[1] === name));
    const scenario = playAtRandom(new Dice(seed), 12, 0.25);
    const run = (each: Graph): unknown => {
      const trace: TraceEntry[] = [];
      const playback = new Playback(compile(each), scenario, { trace: (entry) => trace.push(entry) });
      for (const at of scenario.steps.keys()) playback.play(at);
      tested += playback.breaches.length;
      return [trace, playback.agent.snapshot()];
    };
    expect(run({ ...graph, invariants: Object.fromEntries(sound) }), `seed ${seed}`).toEqual(run(graph));
  }
  expect(tested).toBeGreaterThan(40);
});

function smallGraph(dice: Dice): Graph {
  const ids = ["A", "B", "C"];
  const input = (): string => pick(dice, ["on", "not on", "a > 1", "a < 4", "bell"]);
  const active = (): string => `${pick(dice, ["", "not "])}active('${pick(dice, ids)}')`;
  const transition = (): Transition => ({
    to: pick(dice, ids),
    ...pick<Transition>(dice, [{ when: input() }, { when: input(), for: 0.5 }, { after: 1 }, { event: "go" }]),
    ...(dice.next() < 0.2 && { do: pick(dice, ["on = false", "a = 0", "bell = true"]) }),
  });
  const rule = pick<Invariant>(dice, [
    { always: `${active()} or ${active()} or ${input()}` },
    { when: `${active()} and ${input()}`, then: `${active()} or ${input()}`, within: pick(dice, [0, 0.7, 2]) },
  ]);
  return {
    statewood: 2,
    blackboard: { a: { type: "number" }, on: { type: "boolean" }, bell: { type: "flag" } },
    root: { id: "Root", children: ids.map((id) => ({ id, transitions: [transition(), transition()] })) },
    invariants: { rule },
  };
}

test("random play never breaks an invariant after an exhaustive search has failed to", () => {
  let proved = 0;
  for (let seed = 0; seed < cases(60, 600); seed++) {
    const dice = new Dice(seed);
    const graph = smallGraph(dice);
    const model = new Model(subjectOf(graph, {}).subject!);
    const { shown, doubts } = complete(tryToBreak(model, model.plan.invariants![0]!, 40_000));
    if (!shown && doubts.length > 0) continue;
    const scenario = shown?.scenario ?? playAtRandom(dice, 300, 0.1);
    expect(playScenario({ ...graph, scenarios: [scenario] }, 0).passed, `seed ${seed}`).toBe(!shown);
    if (!shown) proved++;
  }
  expect(proved).toBeGreaterThan(3);
});
