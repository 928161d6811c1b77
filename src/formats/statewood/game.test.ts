import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { load, swap } from "../../runtime/index.ts";
import { loadPrecompiled } from "../../runtime/precompiled.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../runtime/testing/random-graph.ts";
import { toModule } from "../javascript/module.ts";
import { fileForGame, forGame, planForGame } from "./game.ts";
import { readGraph } from "./read.ts";

const nodesOf = ({ root }) => Array.from(walkNodes(root), ({ node }) => node);

/** Writes SECRET wherever a designer can, and disables nodes and transitions that then hold it too. */
function annotate(graph, dice) {
  const nodes = nodesOf(graph);
  const { blackboard, events, host, conditions, types = {}, claims = {}, queries = {} } = graph;
  const scores = Object.values(queries).flatMap((query) => query.scores);
  const declared = [blackboard, events, host, conditions, types, claims, queries, scores].flatMap(Object.values);
  const items = nodes.flatMap(({ transitions = [], timers = [], listen = [] }) => [
    ...transitions,
    ...timers,
    ...listen,
  ]);
  for (const each of [graph, ...nodes, ...items, ...declared.filter((one) => typeof one === "object")]) {
    each.note = "SECRET";
    if (dice.chance(0.1)) each.todo = "SECRET";
  }
  graph.layout = { [graph.root.id]: { stickies: [{ text: "SECRET" }] } };
  for (const node of nodes) {
    node.silence = { "dead-end": "SECRET" };
    if (node !== graph.root && dice.chance(0.12)) node.disabled = true;
    // A timer has no such key, so it still runs.
    for (const timer of node.timers ?? []) timer.disabled = dice.chance(0.3);
  }
  const gone = nodes.filter(({ disabled }) => disabled).flatMap((root) => nodesOf({ root }));
  for (const node of gone) Object.assign(node, { label: "SECRET", score: "length('SECRET')", context: { SECRET: 1 } });
  for (const transition of nodes.flatMap(({ transitions = [] }) => transitions)) {
    if (dice.chance(0.15)) transition.disabled = true;
    if (transition.disabled || gone.some(({ id }) => [transition.to].flat().includes(id)))
      transition.do = "log('SECRET')";
  }
}

function designersGraph(seed) {
  const dice = new Dice(seed + 1e6);
  const graph = randomGraph(seed, versionFor(seed));
  for (const each of [graph, ...Object.values(graph.graphs)]) annotate(each, dice);
  const ids = nodesOf(graph).map(({ id }) => id);
  const disabled = dice.several(1, 3, () => dice.pick(ids.slice(1)));
  return { ...graph, variants: { Lesser: { note: "SECRET", values: { b: 1 }, disabled } } };
}

function moduleOf(text) {
  const body = text
    .replace(/^import .*$/m, "")
    .replace("export function", "function")
    .replace("export default", "return");
  return new Function("loadPrecompiled", `"use strict";${body}`)(loadPrecompiled);
}

/** Starts on what `first` loads, and carries on from a snapshot on what `second` does. */
function play(graph, seed, first, second) {
  const journal = [];
  const bindable = nodesOf(graph).filter(({ kind }, at) => (kind ?? "action") === "action" && (at + seed) % 3 === 0);
  const bind = Object.fromEntries(bindable.map(({ id }) => [id, { enter: () => void journal.push(`bound ${id}`) }]));
  const game = { ...randomGame(journal, seed % 2 ? 0.15 : 0), bind };
  let agent = first(game).spawn({ seed });
  for (let turn = 0; turn < 30; turn++) {
    playTick(agent, seed, turn);
    journal.push(agent.path);
    if (turn !== 15) continue;
    agent = second(game).restore(agent.snapshot());
    journal.push(agent.mismatches);
  }
  return [journal, agent.snapshot()];
}

test("an export holds nothing of the designers', runs as its source does, and shares snapshots with it", () => {
  for (let seed = 0; seed < cases(20, 60); seed++) {
    const graph = designersGraph(seed);
    const json = fileForGame(graph);
    expect(json, `seed ${seed}`).not.toContain("SECRET");
    expect(fileForGame(JSON.parse(json)), `seed ${seed}`).toBe(json);
    for (const variant of [undefined, "Lesser"]) {
      const module = toModule(planForGame(graph, undefined, variant));
      expect(module, `seed ${seed}`).not.toContain("SECRET");
      const source = (game) => load(graph, { ...game, variant, interpret: true });
      const exported = (game) => load(json, { ...game, variant, interpret: true });
      const expected = play(graph, seed, source, source);
      expect(play(graph, seed, source, exported), `seed ${seed}`).toEqual(expected);
      expect(play(graph, seed, exported, moduleOf(module)), `seed ${seed}`).toEqual(expected);
      expect(play(graph, seed, moduleOf(module), source), `seed ${seed}`).toEqual(expected);
    }
  }
});

test("comments, and the value of a disabled link, go; names that only look like the designers' keys stay", () => {
  const { graph } = readGraph(`{ "statewood": 1, // SECRET
    "blackboard": { "note": { "type": "number", "default": 3 } },
    "host": { "silence": { "params": { "layout": "number", "note": "string" } } },
    "conditions": { "scene": /* SECRET */ "note > 1", "unread": "charge > 0" },
    "variants": { "note": { "values": { "note": 4 }, "links": { "Cut": "SECRET.json" }, "disabled": ["Cut/SECRET"] } },
    "graphs": { "SECRET.json": { "statewood": 1, "root": { "id": "SECRET" } } },
    "root": { "id": "Root", "context": { "silence": 2 }, "enter": "log(note, silence, scene)", "children": [
      { "id": "Cut", "disabled": true, "link": "SECRET.json", "context": { "charge": 12345 } }
    ] } }`);
  const json = fileForGame(graph);
  expect(json).not.toMatch(/SECRET|12345|Cut/);
  expect(forGame(graph).host.silence.params.map(({ name }) => name)).toEqual(["layout", "note"]);

  const lines = [];
  const bind = { "Cut/Inner": () => {} };
  const loaded = load(json, { variant: "note", previews: true, bind, onLog: (line) => lines.push(line) });
  loaded.spawn();
  expect([lines, loaded.warnings]).toEqual([["4 2 true"], []]);
  expect(() => load(json, { previews: true, bind: { Cot: () => {} } })).toThrow('unknown node "Cot"');
});

test("a swap from a designer's file to an export finds the rename of a state that has notes", () => {
  const noted = { note: "a", silence: { "dead-end": "b" }, timers: [{ after: 9, do: "log(1)", note: "c" }] };
  const named = (id) => ({ statewood: 1, root: { id: "Root", children: [{ id: "Idle" }, { id, ...noted }] } });
  const agent = load(named("Hunt")).spawn();
  agent.goTo("Hunt");
  swap(agent, load(forGame(named("Chase"))));
  expect(agent.leaves).toEqual(["Chase"]);
});

test("a disabled node's id is not given away by code that names it", () => {
  const children = [
    { id: "A", enter: "log(active('SECRET'), fromState == 'SECRET')" },
    { id: "SECRET", disabled: true },
  ];
  const json = fileForGame({ statewood: 1, root: { id: "Root", children } });
  const lines = [];
  load(json, { onLog: (line) => lines.push(line) }).spawn();
  expect([json.includes("SECRET"), lines]).toEqual([false, ["false false"]]);
});
