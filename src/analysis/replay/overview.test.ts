import { expect, test } from "vitest";
import { composite, condition, decorator, pass, state, to } from "../../../conformance/rules/testing/rig.ts";
import { load } from "../../runtime/index.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { survey } from "./survey.ts";

function overviewOf(root, ticks) {
  const agent = load({ statewood: 1, root }, { onError() {} }).spawn();
  const { recording } = new Recorder(agent);
  for (let tick = 0; tick < ticks; tick++) agent.tick(0.25);
  const walk = survey(recording);
  for (;;) {
    const { done, value } = walk.next();
    if (done) return value.overview;
  }
}

const actionsIn = ({ lanes }) => [...lanes.values()].find(({ level }) => level === undefined);

test("actions that take no time have a lane, and a change of action is a change", () => {
  const choice = composite("selector", composite("sequence", condition("tick > 3"), pass("Flee")), pass("Patrol"));
  const overview = overviewOf(state("Root", { tree: decorator("repeat", {}, choice) }), 6);
  expect(actionsIn(overview)).toMatchObject({ ticks: [1, 4], ids: ["Patrol", "Flee"] });
  expect(overview.changes).toEqual([1, 4]);
});

test("an action that ran once holds its lane for that tick alone", () => {
  const overview = overviewOf(state("Root", { next: "stay" }, state("A", { tree: pass("Wave") })), 4);
  expect(actionsIn(overview)).toMatchObject({ ticks: [1, 2], ids: ["Wave", undefined] });
});

test("the trees of a parent and of its child each have a lane, from the spawn on", () => {
  const forever = (id) => decorator("repeat", {}, pass(id));
  const root = state("Root", { tree: forever("Breathe") }, state("A", { tree: forever("Walk") }));
  const treeLanes = (ticks) => [...overviewOf(root, ticks).lanes.values()].filter(({ level }) => level === undefined);
  expect(treeLanes(0)).toHaveLength(2);
  expect(treeLanes(3)).toMatchObject([
    { owner: "Root", ids: ["Breathe"] },
    { owner: undefined, ids: ["Walk"] },
  ]);
});

test("an error is kept as its problem, which can be told in any language", () => {
  const loop = (id, next) => state(id, to(next, { on: "immediate" }));
  const { events } = overviewOf(state("Root", state("Start", to("A")), loop("A", "B"), loop("B", "A")), 1);
  expect(events).toMatchObject({ outcomes: ["error"], names: [{ code: expect.any(String) }] });
});
