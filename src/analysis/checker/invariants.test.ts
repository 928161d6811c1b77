import { expect, test } from "vitest";
import type { Graph, Invariant, State } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { Recording, toPieces } from "../../runtime/recording/recording.ts";
import { balance, graphStage } from "../balance/balance.ts";
import { rename } from "../names/rename.ts";
import { playTicks, seekTo } from "../replay/player.ts";
import { cutAt } from "../replay/splice.ts";
import { survey } from "../replay/survey.ts";
import { playScenario } from "../scenarios/play.ts";
import { scenarioInputs } from "../scenarios/to-inputs.ts";
import { check, complete } from "./check.ts";

function guard(rule: Invariant, root: Partial<State> = {}): Graph {
  return {
    statewood: 2,
    blackboard: { hp: { type: "number", default: 10 }, sees: { type: "boolean" } },
    invariants: { rule },
    root: {
      id: "Root",
      children: [
        { id: "Idle", transitions: [{ to: "Chase", when: "sees" }] },
        { id: "Chase", transitions: [{ to: "Idle", when: "not sees", for: 3 }] },
        { id: "Dead", transitions: [{ to: "Idle", event: "revive" }] },
      ],
      ...root,
    },
  };
}

/** The doubts of the search, or "broken" once the scenario that it gives has been seen to break the rule. */
function outcomeOf(graph: Graph): unknown {
  const { findings, explorations } = check(graph, { explore: true, demonstrate: true });
  const found = findings.find(({ code }) => code === "broken-invariant");
  const { isBroken, doubts } = explorations[0]!.invariants![0]!;
  expect(isBroken).toBe(found !== undefined);
  if (!found) return doubts;
  expect(found).toMatchObject({ severity: "warning", place: { path: ["invariants", "rule"] } });
  const verdict = playScenario({ ...graph, scenarios: [found.scenario!] }, 0);
  expect(verdict).toMatchObject({ tick: found.tick, breaches: [{ name: "rule" }] });
  return "broken";
}

const DEAD = { always: "not (hp <= 0 and active('Chase'))" };
const givesUp = (within: number): Invariant => ({
  when: "active('Chase') and not sees",
  then: "not active('Chase') or sees",
  within,
});

test("always is broken by values that the graph never tests, and holds once it does", () => {
  expect(outcomeOf(guard(DEAD))).toBe("broken");
  expect(outcomeOf(guard(DEAD, { transitions: [{ to: "Dead", when: "hp <= 0", priority: 1 }] }))).toEqual([]);
});

test("a response is broken only if the graph is slower than within", () => {
  expect(outcomeOf(guard(givesUp(2.9)))).toBe("broken");
  expect(outcomeOf(guard(givesUp(3)))).toEqual([]);
});

test("a count that only the invariant reads is followed", () => {
  const counting = { context: { hits: 0 }, listen: [{ event: "hit", do: "hits += 1" }] };
  expect(outcomeOf(guard({ always: "hits < 4" }, counting))).toBe("broken");
});

test("a response that takes a few ticks is not blamed for the long ticks of the search", () => {
  const steps = ["A", "B", "C"].map((id, at) => ({ id, transitions: [{ to: "BCD"[at]!, when: "true" }] }));
  const graph = guard({ when: "active('B')", then: "active('D')", within: 1 }, { children: [...steps, { id: "D" }] });
  expect(outcomeOf(graph)).toEqual(["timing"]);
});

test("a host function is broken through its answers, and an old answer leaves a doubt", () => {
  const children = [{ id: "Idle", transitions: [{ to: "Chase", when: "near()" }] }, { id: "Chase" }];
  const asking = (always: string): Graph => ({
    ...guard({ always }, { children }),
    host: { near: { returns: "boolean" } },
  });
  expect(outcomeOf(asking("not near()"))).toBe("broken");
  expect(outcomeOf(asking("near() == active('Chase')"))).toEqual(["values"]);
});

test("without exploring nothing is looked for, and what an invariant reads is used", () => {
  expect(check(guard(DEAD)).findings.filter(({ code }) => /invariant|unused/.test(code))).toEqual([]);
});

test("an invariant and the root's context that it reads can be renamed", () => {
  const graph = guard({ always: "hits < 4" }, { context: { hits: 0 } });
  const renamed = rename(
    rename(graph, { kind: "context", name: "hits" }, "blows"),
    { kind: "invariant", name: "rule" },
    "few blows",
  );
  expect(renamed.invariants).toEqual({ "few blows": { always: "blows < 4" } });
});

test("Balance counts how often it became broken in each run", () => {
  const graph = guard({ always: "not sees" }, { timers: [{ every: 1, do: "sees = not sees" }] });
  const series = complete(balance(compile(graph).plan!, graphStage(graph), 2, 330));
  expect(series.filter(({ kind }) => kind === "broken")).toEqual([{ kind: "broken", name: "rule", values: [3, 3] }]);
});

test("a run that is cut short and carried on is still waiting for what it was", () => {
  const graph = guard(givesUp(2));
  const steps = [{ set: { sees: true } }, { set: { sees: false }, ticks: 200 }];
  const { spawn, inputs } = scenarioInputs(compile(graph).plan!, { steps });
  const recording = new Recording(
    toPieces(inputs, { tick: 0, time: 0 }, { graph, bound: [] }, { agent: spawn, standing: [] }),
  );
  const { overview } = complete(survey(recording));
  expect(overview.breaches.all).toMatchObject([{ tick: 122, since: { tick: 2 } }]);
  const cut = overview.cutTo(cutAt(recording, seekTo(recording, 60)));
  expect(cut.breaches.all).toEqual([]);
  for (const played of playTicks(recording, 61, 201)) cut.add(played);
  expect(cut.breaches.all).toEqual(overview.breaches.all);
});
