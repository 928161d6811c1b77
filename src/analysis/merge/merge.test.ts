import { describe, expect, test } from "vitest";
import { findNode } from "../../compiler/graph/nodes.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { conflictsIn } from "./conflict.ts";
import { mergeGraphs } from "./merge.ts";
import { resolveAll } from "./resolve.ts";
import {
  add,
  both,
  edit,
  list,
  merge,
  move,
  named,
  remove,
  rename,
  renameIn,
  set,
  setTransition,
  tidy,
} from "./testing/edits.ts";
import { SENTRY } from "./testing/sentry.ts";

// The result has to be what one person gets by making the first edit and then the second.
// biome-ignore format: a row a case
test.each([
  ["different states", set("Patrol", { exit: "hp++" }), set("Dead", { enter: "hp = 0" })],
  ["different keys of a state", set("Patrol", { exit: "hp++" }), set("Patrol", { enter: "hp--" })],
  ["the same edit", set("Patrol", { enter: "hp++" }), set("Patrol", { enter: "hp++" })],
  ["an edit and a move", set("Attack", { exit: "hp++" }), move("Attack", "Root")],
  ["an edit and a reorder", set("Dead", { exit: "hp++" }), move("Dead", "Root", 0)],
  ["two reorders far apart", move("Patrol", "Root", 1), move("Dead", "Root", 3)],
  ["a reorder and an addition", move("Rest", "Root", 0), add("Root", { id: "New" })],
  ["an edit and a rename", set("Chase", { exit: "hp++" }), rename("Chase", "追击")],
  ["a new use and a rename", list("Rest", (all) => all.push({ to: "Dead", when: "active('Dead')" })), rename("Dead", "Gone")],
  ["a new child and a renamed parent", add("Combat", { id: "Block" }), rename("Combat", "War")],
  ["a move and a rename", move("Rest", "Combat"), rename("Rest", "Sleep")],
  ["an edit and a rename with an edit", set("Chase", { exit: "hp++" }), both(rename("Chase", "Run"), set("Run", { enter: "hp--" }))],
  ["an edit and a renamed root", set("Root", { exit: "hp++" }), rename("Root", "Top")],
  ["a new use and a renamed variable", set("Dead", { enter: "hp = 0; log('hp')" }), renameIn("blackboard", "hp", "life")],
  ["a new use and a renamed event", set("Dead", { enter: "raise('hit', 1)" }), renameIn("events", "hit", "hurt")],
  ["a new use and a renamed host function", set("Dead", { enter: "play('die', 1)" }), renameIn("host", "play", "show")],
  ["a transition, by id", setTransition("Root", 0, { when: "hp < 1" }), setTransition("Root", 0, { to: "Rest" })],
  ["a transition, by trigger and target", setTransition("Chase", 0, { priority: 2 }), list("Chase", (all) => { all[0].when = "near"; all.reverse(); })],
  ["a transition, by position", setTransition("Patrol", 0, { for: 2 }), setTransition("Patrol", 0, { to: "Rest" })],
  ["one of two transitions to a state", setTransition("Chase", 2, { priority: 1 }), list("Chase", (all) => { all.splice(1, 1); all[1].after = 9; })],
  ["an edited transition whose old target goes", setTransition("Root", 0, { force: true }), both(setTransition("Root", 0, { to: "Rest" }), remove("Dead"))],
  ["removals that touch", remove("Patrol"), remove("Attack")],
  ["a drag and a removal", edit((graph) => (graph.layout.Dead.x = 9)), remove("Dead")],
  ["a drag and a fold", edit((graph) => (graph.layout.Dead.x = 9)), edit((graph) => (graph.layout.Dead.collapsed = true))],
  ["declarations", edit((graph) => (graph.blackboard.hp.max = 20)), edit((graph) => Object.assign(graph.blackboard, { hp: { ...graph.blackboard.hp, default: 5 }, constructor: { type: "flag" } }))],
  ["what a variant lacks", edit((graph) => graph.variants.Weak.disabled.push("Rest")), edit((graph) => graph.variants.Weak.disabled.shift())],
  ["steps of a scenario", edit((graph) => (graph.scenarios[0].steps[0].ticks = 4)), edit((graph) => { graph.scenarios[0].name = "runs"; graph.scenarios[0].steps.push({ ticks: 9 }); })],
  ["unknown keys", edit((graph) => (graph.studio = { ...graph.studio, a: 1 })), edit((graph) => (graph.studio = { ...graph.studio, b: [2] }))],
])("%s: merges cleanly either way round", (_, first, second) => {
  for (const merged of [merge(first, second), merge(second, first)]) {
    expect(named(merged)).toEqual([]);
    expect(tidy(merged.graph)).toEqual(tidy(second(first(SENTRY))));
  }
});

test("a rename reaches the other side's scene, and its tests of an event's name", () => {
  const uses = (variable, event) =>
    edit((graph, node) => {
      graph.scene = { characters: [{ values: { [variable]: 3 } }] };
      node("Dead").listen = [{ event: "*", do: `log(event.name == '${event}')` }];
    });
  const renames = both(renameIn("blackboard", "hp", "life"), renameIn("events", "hit", "hurt"));
  const { graph } = merge(uses("hp", "hit"), renames);
  // The arena goes on feeding both under their new names.
  const names = { blackboard: { life: "hp" }, events: { hurt: "hit" } };
  const expected = uses("life", "hurt")(renames(SENTRY));
  expect(graph).toEqual({ ...expected, scene: { ...expected.scene, names } });
});

test("additions in one place go ours first", () => {
  const [ours, theirs] = ["A", "B"].map((id) =>
    both(
      add("Root", { id }, 1),
      list("Dead", (all) => all.push({ to: id })),
    ),
  );
  const { graph } = merge(ours, theirs);
  expect(graph.root.children.map(({ id }) => id)).toEqual(["Patrol", "A", "B", "Combat", "Dead", "Rest"]);
  expect(findNode(graph, "Dead").transitions).toEqual([{ to: "A" }, { to: "B" }]);
});

test("two new transitions that were given one id both stay", () => {
  const [ours, theirs] = ["Patrol", "Rest"].map((to) => list("Dead", (all) => all.push({ id: "t1", to })));
  expect(findNode(merge(ours, theirs).graph, "Dead").transitions.map(({ id, to }) => id + to)).toEqual([
    "t1Patrol",
    "t1-2Rest",
  ]);
});

test("a condition's short form merges with its long one", () => {
  const { graph } = merge(
    edit((graph) => (graph.conditions.near = "dist < 4")),
    edit((graph) => (graph.conditions.near = { when: "dist < 5", every: 1 })),
  );
  expect(graph.conditions.near).toEqual({ when: "dist < 4", every: 1 });
});

test("a box that both dragged stays where ours put it, and is reported", () => {
  const [ours, theirs] = [
    { x: 1, y: 0 },
    { x: 2, y: 2, color: "blue" },
  ].map((at) => edit((graph) => (graph.layout.Patrol = at)));
  const merged = merge(ours, theirs);
  expect([merged.graph.layout.Patrol, merged.overruled, named(merged)]).toEqual([
    { x: 1, y: 0, color: "blue" },
    ["Patrol"],
    [],
  ]);
});

test("a carried graph merges as a graph, and its conflicts can be settled", () => {
  const [base, ours, theirs] = ["0", "1", "2"].map((note) => ({
    ...SENTRY,
    graphs: { "a.json": set("Dead", { note })(SENTRY) },
  }));
  const merged = mergeGraphs({ base, ours, theirs });
  expect(named(merged)).toEqual(["value a.json › Dead › note"]);
  expect(resolveAll(merged.graph, "theirs")).toEqual(theirs);
});

describe("conflicts", () => {
  const wait = (id) => set("Rest", { tree: { id, kind: "wait", seconds: 1 } });

  // biome-ignore format: a row a case
  test.each([
    ["value Patrol › enter", set("Patrol", { enter: "hp = 1" }), set("Patrol", { enter: "hp = 2" })],
    ["value Patrol › enter", edit((_, node) => delete node("Patrol").enter), set("Patrol", { enter: "hp = 2" })],
    ["value Chase › transition 1 › when", setTransition("Chase", 0, { when: "near" }), setTransition("Chase", 0, { when: "!near" })],
    ["value blackboard › hp › default", edit((graph) => (graph.blackboard.hp.default = 1)), edit((graph) => (graph.blackboard.hp.default = 2))],
    ["added New 2", add("Root", { id: "New", enter: "hp++" }), add("Root", { id: "New" })],
    ["value Rest › tree", wait("Nap"), wait("Doze")],
    ["removed Dead", remove("Dead"), set("Dead", { enter: "hp = 0" })],
    ["removed Gone", remove("Dead"), rename("Dead", "Gone")],
    ["removed Rest", remove("Rest"), list("Dead", (all) => all.push({ to: "Rest" }))],
    ["removed Combat", remove("Combat"), set("Attack", { exit: "hp++" })],
    ["removed Patrol › transition 1", edit((_, node) => delete node("Patrol").transitions), setTransition("Patrol", 0, { for: 1 })],
    ["name Run", rename("Chase", "Run"), rename("Chase", "Hunt")],
    ["name blackboard › life", renameIn("blackboard", "hp", "life"), renameIn("blackboard", "hp", "health")],
    ["parent Rest", move("Rest", "Combat"), move("Rest", "Dead")],
    ["order Root › children", move("Dead", "Root", 0), move("Rest", "Root", 0)],
    ["order Chase › transitions", list("Chase", (all) => all.reverse()), list("Chase", (all) => all.push(all.shift()))],
  ])("%s is named, loads, and either side can be had back", (name, ours, theirs) => {
    const merged = merge(ours, theirs);
    expect(named(merged)).toEqual([name]);
    expect(compile(merged.graph).problems.map(({ code }) => code)).toEqual(["merge-conflict"]);
    expect(tidy(resolveAll(merged.graph, "ours"))).toEqual(tidy(ours(SENTRY)));
    expect(tidy(resolveAll(merged.graph, "theirs"))).toEqual(tidy(theirs(SENTRY)));
  });

  test("two states moved into each other both stay", () => {
    const merged = merge(move("Rest", "Dead"), move("Dead", "Rest"));
    expect(named(merged)).toEqual(["parent Dead"]);
    expect(resolveAll(merged.graph, "ours")).toEqual(move("Rest", "Dead")(SENTRY));
  });

  test("a rename to a name that the other side has used keeps both states", () => {
    const merged = merge(add("Root", { id: "Sleep" }), rename("Rest", "Sleep"));
    expect(named(merged)).toEqual(["name Rest"]);
    expect(() => resolveAll(merged.graph, "theirs")).toThrow('the id "Sleep" is used twice');
  });

  test("a merge that is clean key by key but does not load is one", () => {
    const merged = merge(set("Combat", { parallel: true }), set("Combat", { reactive: true }));
    expect(merged.conflicts.map(({ conflict }) => conflict.problem.code)).toEqual(["keys-conflict"]);
  });

  test("an error that a side already had is not one", () => {
    expect(named(merge(set("Dead", { enter: "oops(" }), rename("Dead", "Gone")))).toEqual([]);
  });

  test("one left from an earlier merge stays, and is not counted again", () => {
    const held = merge(set("Dead", { note: "a" }), set("Dead", { note: "b" })).graph;
    const merged = merge(() => held, set("Dead", { exit: "hp++" }));
    expect([merged.conflicts.length, conflictsIn(merged.graph).length]).toEqual([0, 1]);
  });
});
