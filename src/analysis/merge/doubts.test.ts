import { describe, expect, test } from "vitest";
import { findNode } from "../../compiler/graph/nodes.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { diffGraphs } from "../diff/diff.ts";
import { conflictsIn } from "./conflict.ts";
import { mergeGraphs } from "./merge.ts";
import { resolveAll, resolveConflict } from "./resolve.ts";
import {
  add,
  both,
  edit,
  list,
  merge,
  named,
  remove,
  rename,
  renameIn,
  set,
  setTransition,
  tidy,
} from "./testing/edits.ts";
import { SENTRY } from "./testing/sentry.ts";

const all = (...edits) => edits.reduce(both);
const declare = (table, name, value) => edit((graph) => (graph[table] = { ...graph[table], [name]: value }));
const undeclare = (table, name) => edit((graph) => delete graph[table][name]);
const params = (value) => edit((graph) => (graph.host.play.params = value));
const steps = (change) => edit((graph) => change(graph.scenarios[0].steps));
const wait = (id, seconds = 1) => ({ id, kind: "wait", seconds });
const BASE = all(
  declare("host", "isDark", { returns: "boolean" }),
  declare("events", "spot", { payload: { x: "number", y: "number" } }),
  set("Rest", { canEnter: "isDark()" }),
  set("Attack", {
    exit: "raise('spot', 1, 2)",
    tree: { id: "Steps", kind: "sequence", children: [wait("Aim"), wait("Fire", 2)] },
  }),
)(SENTRY);

const hungry = both(undeclare("host", "isDark"), declare("host", "isHungry", { returns: "boolean" }));
const usesDark = set("Dead", { canEnter: "isDark()" });
const swapped = both(
  params({ speed: "number", clip: "string" }),
  all(set("Patrol", { enter: "play(1, 'walk')" }), set("Attack", { enter: "play(1, 'swing')" })),
);
const turned = both(
  declare("events", "spot", { payload: { y: "number", x: "number" } }),
  set("Attack", { exit: "raise('spot', 2, 1)" }),
);
const plays = set("Dead", { enter: "play('die', 2)" });
const asLists = edit((graph) => {
  const listed = (table) => Object.entries(table).map(([name, type]) => ({ name, type }));
  graph.statewood = 2;
  graph.host.play.params = listed(graph.host.play.params);
  graph.events.spot.payload = listed(graph.events.spot.payload);
});
const reworked = (id) => both(rename("Rest", id), set(id, { update: "hp--" }));

// The last column is what has to be in the file, from each side.
// biome-ignore format: a row a case
test.each([
  ["an unrelated new function", ["removed host › isDark"], all(hungry, set("Rest", { canEnter: undefined }), set("Patrol", { canEnter: "isHungry()" })), usesDark, ["isHungry()", "isDark()"]],
  ["a function that says something else", ["removed host › isDark"], both(renameIn("host", "isDark", "isHungry"), declare("host", "isHungry", { returns: "boolean", preview: "hp < 3" })), usesDark, ["isHungry()", "isDark()"]],
  ["a function and its only user, both replaced", ["removed host › isDark"], both(renameIn("host", "isDark", "isHungry"), rename("Rest", "Eat")), usesDark, ["isHungry()", "isDark()"]],
  ["a variable of which one use did not follow", ["removed blackboard › hp"], both(renameIn("blackboard", "hp", "mana"), set("Rest", { update: "dist++" })), set("Dead", { enter: "hp = 0" }), ["mana", "hp = 0"]],
  ["a removed event that is newly heard", ["removed events › spot"], both(undeclare("events", "spot"), set("Attack", { exit: undefined })), list("Dead", (each) => each.push({ event: "spot", to: "Rest" })), ['"event":"spot"']],
  ["a rename to an undeclared event", ["name events › spot"], renameIn("events", "spot", "seen"), set("Dead", { enter: "raise('seen')" }), ["raise('spot', 1, 2)", "raise('seen')"]],
  ["a similar state in the same place", ["removed Rest"], reworked("Starve"), set("Rest", { exit: "dist++" }), ["Starve", "dist++"]],
  ["a similar state, and a new test of the old one", ["removed Rest"], reworked("Starve"), steps((each) => each.push({ expect: { leaves: ["Rest"] } })), ["Starve", '["Rest"]']],
  ["two different similar states", [expect.stringMatching(/^removed (Starve|Bleed)/)], reworked("Starve"), reworked("Bleed"), ["Starve", "Bleed"]],
  ["an id that passed to a new node", [1, 2].map(() => expect.stringMatching(/^value Fire/)), both(rename("Fire", "Volley"), add("Steps", wait("Fire", 7))), set("Fire", { note: "loud" }), ["Volley", "7", "loud"]],
  ["a new transition to an id that passed to a new state", ["hidden Rest"], both(rename("Rest", "Sleep"), add("Root", { id: "Rest" })), list("Dead", (each) => each.push({ to: "Rest" })), ["Sleep"]],
  ["another transition in the same place", [1, 2, 3, 4].map(() => expect.stringMatching(/^value Patrol › transition 1/)), list("Patrol", (each) => (each[0] = { to: "Rest", after: 77 })), setTransition("Patrol", 0, { for: 88 }), ["77", "88"]],
  ["one id in two parents", ["added New 2"], add("Root", { id: "New" }), add("Combat", { id: "New" }), ['"id":"New"', '"id":"New 2"']],
  ["one id in two places of a sequence", ["added Wait 2"], add("Steps", wait("Wait"), 1), add("Steps", wait("Wait")), ['"id":"Wait"', '"id":"Wait 2"']],
  ["one id with different children", ["added New 2"], add("Root", { id: "New", children: [{ id: "A" }] }), add("Root", { id: "New", children: [{ id: "B" }] }), ['"A"', '"B"']],
  ["one id for two transitions", ["added Dead › transition 2"], list("Dead", (each) => each.push({ id: "t", to: "Rest", after: 77 })), list("Dead", (each) => each.push({ id: "t", to: "Chase", after: 88 })), ["77", "88"]],
  ["one new transition, first and last", ["order Chase › transitions"], list("Chase", (each) => each.unshift({ to: "Dead" })), list("Chase", (each) => each.push({ to: "Dead" })), []],
  ["one name for two variables", ["value blackboard › ammo"], declare("blackboard", "ammo", { type: "number", default: 77 }), declare("blackboard", "ammo", { type: "number", max: 88 }), ["77", "88"]],
  ["one name for two variants", ["value variants › Hard"], declare("variants", "Hard", { values: { hp: 77 } }), declare("variants", "Hard", { values: { dist: 88 } }), ["77", "88"]],
  ["one new function with two orders", ["value host › aim"], declare("host", "aim", { params: { a: "number", b: "number" } }), declare("host", "aim", { params: { b: "number", a: "number" } }), []],
  ["one name for two scenarios", ["value scenario 2 › steps"], ...[77, 88].map((ticks) => edit((graph) => graph.scenarios.push({ name: "new", steps: [{ ticks }] }))), ["77", "88"]],
  ["reordered parameters and a new call", ["call Dead › enter"], swapped, plays, ["play('die', 2)"]],
  ["a reordered list and a new raise", ["call Dead › enter"], both(turned, asLists), set("Dead", { enter: "raise('spot', 7, 8)" }), ["7, 8"]],
  ["a reordered payload and a copy of an old raise", ["call Dead › enter"], turned, set("Dead", { enter: "raise('spot', 1, 2)" }), ["1, 2"]],
  ["a reordered payload and a changed raise", ["value Attack › exit", "call Attack › exit"], turned, set("Attack", { exit: "raise('spot', 7, 8)" }), ["7, 8", "2, 1"]],
  ["a replaced field and a new raise", ["call Dead › enter"], both(declare("events", "spot", { payload: { x: "number", range: "number" } }), set("Attack", { exit: "raise('spot', 1, 9)" })), set("Dead", { enter: "raise('spot', 7, 8)" }), ["7, 8"]],
  ["an added parameter and a new call", ["call Dead › canEnter"], both(declare("host", "isDark", { returns: "boolean", params: { at: "number" } }), set("Rest", { canEnter: "isDark(1)" })), usesDark, []],
  ["two added parameters", ["value events › hit › payload"], ...["from", "kind"].map((name) => edit((graph) => (graph.events.hit.payload[name] = "string"))), ['"from"', '"kind"']],
  ["a context that hides a newly used variable", ["hidden Chase › enter"], set("Combat", { context: { hp: 1 } }), set("Chase", { enter: "hp--" }), ["hp--"]],
])("%s: is a conflict either way round, and loses nothing", (_, expected, first, second, kept) => {
  const [one, other] = [merge(first, second, BASE), merge(second, first, BASE)];
  expect(named(one)).toEqual(expected);
  expect(other.conflicts.length).toBeGreaterThan(0);
  for (const { graph, conflicts } of [one, other]) {
    const file = JSON.stringify(graph);
    for (const text of kept) expect(file).toContain(text);
    expect(conflictsIn(JSON.parse(file))).toHaveLength(conflicts.length);
  }
});

// biome-ignore format: a row a case
test.each([
  ["a function with one use, renamed", usesDark, renameIn("host", "isDark", "isNight")],
  ["a state and a variable that it uses, renamed", set("Rest", { exit: "hp++" }), both(rename("Rest", "Sleep"), renameIn("blackboard", "hp", "life"))],
  ["a branch, renamed throughout", set("Steps", { note: "n" }), all(rename("Steps", "Combo"), rename("Aim", "Look"), rename("Fire", "Shoot"))],
  ["a similar state that the other side left alone", reworked("Starve"), plays],
  ["a renamed parameter", params({ name: "string", speed: "number" }), plays],
  ["reordered parameters and no new call", swapped, set("Dead", { enter: "hp = 0" })],
  ["a reordered payload and a new listener", turned, set("Dead", { listen: [{ event: "spot", do: "hp = event.x" }] })],
  ["a change of form and a new call", asLists, plays],
  ["a change of form and a reorder", swapped, asLists],
  ["equal steps in two places", steps((each) => each.unshift({ ticks: 5 })), steps((each) => each.push({ ticks: 5 }))],
])("%s: merges cleanly either way round", (_, first, second) => {
  for (const merged of [merge(first, second, BASE), merge(second, first, BASE)]) {
    expect(named(merged)).toEqual([]);
    expect(tidy(merged.graph)).toEqual(tidy(second(first(BASE))));
  }
});

test("a scenario's answer to a call is given by position too", () => {
  const base = declare("host", "sees", { returns: "boolean", params: { near: "number", far: "number" } })(BASE);
  const reorder = edit((graph) => (graph.host.sees.params = { far: "number", near: "number" }));
  const answers = steps((each) => (each[0].host = { "sees(1, 9)": true }));
  expect(merge(reorder, answers, base).conflicts).toMatchObject([
    { conflict: { kind: "call", by: "theirs", was: ["near", "far"] } },
  ]);
});

test("neither a change of form nor a function that replaced another is told as something else", () => {
  expect(diffGraphs(BASE, asLists(BASE))).toEqual([]);
  const replaced = diffGraphs(BASE, both(hungry, set("Rest", { canEnter: "true" }))(BASE));
  expect(replaced.map(({ kind }) => kind).sort()).toEqual(["added", "changed", "removed"]);
});

test("a change of form does not keep a declaration that the other side removed", () => {
  const drop = both(undeclare("events", "spot"), set("Attack", { exit: undefined }));
  const { graph, conflicts } = merge(drop, asLists, BASE);
  expect([conflicts, graph.statewood, graph.events.spot]).toEqual([[], 2, undefined]);
});

test("what both added alike is added once, with each side's additions round it", () => {
  const around = (id) => both(add("Steps", wait(id)), add("Steps", wait("Last")));
  const { graph, conflicts } = merge(around("A"), around("B"), BASE);
  expect(conflicts).toEqual([]);
  expect(findNode(graph, "Steps").children.map(({ id }) => id)).toEqual(["Aim", "Fire", "A", "B", "Last"]);
});

test("a conflict in the base that the sides settled differently is one again", () => {
  const base = merge(set("Dead", { note: "a" }), set("Dead", { note: "b" })).graph;
  const [ours, theirs] = [resolveAll(base, "ours"), resolveAll(base, "theirs")];
  expect(named(mergeGraphs({ base, ours, theirs }))).toEqual(["value Dead › note"]);
  expect(mergeGraphs({ base, ours: base, theirs }).graph).toEqual(theirs);
});

describe("choosing", () => {
  const state = (parent, source) =>
    both(
      add(parent, { id: "New", note: source }),
      list(source, (each) => each.push({ to: "New" })),
    );
  const merged = merge(state("Root", "Dead"), state("Combat", "Rest"));
  const targets = (graph) => ["Dead", "Rest"].map((id) => findNode(graph, id).transitions[0].to);

  test("both of two new nodes leaves each side's transition with its own", () => {
    const graph = resolveConflict(merged.graph, merged.conflicts[0]);
    expect([targets(graph), compile(graph).problems]).toEqual([["New", "New 2"], []]);
  });

  test.each([
    ["ours", "Dead"],
    ["theirs", "Rest"],
  ])("%s gives it the id and all the transitions", (side, note) => {
    const graph = resolveAll(merged.graph, side);
    expect([targets(graph), findNode(graph, "New").note, findNode(graph, "New 2")]).toEqual([
      ["New", "New"],
      note,
      undefined,
    ]);
  });

  test("one of two new transitions gives it the id", () => {
    const [ours, theirs] = ["Patrol", "Rest"].map((to) => list("Dead", (each) => each.push({ id: "t", to })));
    const { graph } = merge(ours, theirs);
    expect([resolveAll(graph, "ours"), resolveAll(graph, "theirs")]).toEqual([ours(SENTRY), theirs(SENTRY)]);
  });

  test("a declaration that was kept for its new use loads, and can still be removed", () => {
    const { graph } = merge(both(undeclare("host", "isDark"), remove("Rest")), usesDark, BASE);
    expect(compile(graph).problems.map(({ code }) => code)).toEqual(["merge-conflict"]);
    expect(Object.keys(resolveAll(graph, "ours").host)).toEqual(["play"]);
    expect(Object.keys(resolveAll(graph, "theirs").host)).toEqual(["play", "isDark"]);
  });
});
