import { parseState } from "@mermaid-js/diagram-state/language";
import { expect, test } from "vitest";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { randomGraph } from "../../runtime/testing/random-graph.ts";
import { exportWith, importWith } from "../convert/run.ts";
import { AWKWARD_NAMES, shuffled, walk } from "../convert/testing/walk.ts";
import { exportMermaid } from "./export.ts";
import { importMermaid } from "./import.ts";
import { idOf, unescapeText } from "./text.ts";

/** Nesting, regions, finals and events: what a diagram can say. */
function randomChart(seed) {
  const dice = new Dice(seed);
  const ids = shuffled(AWKWARD_NAMES, dice);
  const events = shuffled(
    [...AWKWARD_NAMES, " two\nlines ", "hp < 3", "[armed]", "'hit'", "after 2 s", "a；b-->c"],
    dice,
  ).slice(0, 4);
  const make = (depth, isRegion) => {
    const id = ids.pop();
    if (depth > 2 || ids.length < 12 || (depth > 0 && dice.chance(0.55)))
      return { id, final: dice.maybe(isRegion || depth < 2 ? 0 : 0.2, () => dice.pick(["success", "failure"])) };
    const parallel = dice.chance(0.25);
    const children = dice.several(2, 3, () => make(depth + 1, parallel));
    return parallel
      ? { id, parallel, children }
      : { id, children, next: "stay", initial: dice.pick([...walkNodes({ id, children })].slice(1)).node.id };
  };
  const root = make(0, false);
  const states = Array.from(walkNodes(root), ({ node }) => node);
  for (const state of states) {
    state.transitions = dice.several(0, state === root && dice.chance(0.7) ? 0 : 2, () => ({
      to: dice.pick(states.slice(1)).id,
      event: dice.pick(events),
    }));
    state.note = dice.maybe(0.2, () => `${dice.pick(AWKWARD_NAMES)}\nend note`);
  }
  return { graph: { statewood: 1 as const, name: dice.pick(AWKWARD_NAMES), root }, events };
}

/** Checks that Mermaid finds the graph's states, each in its parent, and its arrows in order. */
function expectReadBack(graph, text) {
  const { model, diagnostics } = parseState(text);
  expect(diagnostics, text).toEqual([]);
  const { states, root } = compile(graph).plan;
  const drawn = model.states.filter(({ kind }) => kind !== "start" && kind !== "end");
  const isDrawn = new Set(drawn.map(({ id }) => id));
  const owner = (id) => id && idOf(model.regions.find((region) => region.id === id)?.parent ?? id);
  const found = drawn.map(({ id, parent, descriptions }) => [
    idOf(id),
    owner(parent) ?? root.id,
    unescapeText(descriptions[0] ?? id),
  ]);
  const wanted = states.slice(1).map(({ id, parent, written }) => [id, parent.id, written.label ?? written.id]);
  expect(found.filter(([id]) => id !== root.id).sort(), text).toEqual(wanted.sort());
  const arrows = model.transitions.filter(({ from, to }) => isDrawn.has(from) && isDrawn.has(to));
  const ends = states.flatMap(({ id, transitions }) =>
    transitions.flatMap(({ targets }) => targets.map((target) => `${id} ${target.id}`)),
  );
  expect(new Set(arrows.map(({ from, to }) => `${idOf(from)} ${idOf(to)}`)), text).toEqual(new Set(ends));
  return { model, labels: arrows.map(({ label }) => unescapeText(label)) };
}

test("Mermaid's parser reads back the same states, arrows and text", () => {
  for (let seed = 0; seed < 150; seed++) {
    const { graph } = randomChart(seed);
    const { model, labels } = expectReadBack(graph, exportWith(exportMermaid, graph).text);
    expect(model.title).toBe(graph.name);
    expect(labels).toEqual(
      [...walkNodes(graph.root)].flatMap(({ node }) => node.transitions.map(({ event }) => event)),
    );
  }
});

test("so it does for graphs that use everything", () => {
  for (let seed = 0; seed < 50; seed++) {
    const graph = randomGraph(seed);
    expectReadBack(graph, exportWith(exportMermaid, graph).text);
  }
});

test("export then import behaves the same, unless the export says otherwise", () => {
  let compared = 0;
  for (let seed = 0; seed < 400; seed++) {
    const { graph, events } = randomChart(seed);
    const { text, problems } = exportWith(exportMermaid, graph);
    if (problems.length > 0) continue;
    compared++;
    const send = (agent, dice) => agent.send(dice.pick(events));
    expect(walk(importWith(importMermaid, text).graph, seed, send), text).toEqual(walk(graph, seed, send));
  }
  expect(compared).toBeGreaterThan(200);
});

test("conditions are drawn as text, and code is reported as left out", () => {
  const children = [
    { id: "Roam", enter: "hp = 1", transitions: [{ to: "Lie low", when: "hp < 5 && hp > 0", for: 2 }] },
    { id: "Lie low", note: "Heals", transitions: [{ to: "Roam", event: "poke", do: "hp++" }] },
  ];
  const { text, problems } = exportWith(exportMermaid, {
    statewood: 1,
    blackboard: { hp: { type: "number" } },
    root: { id: "Root", children },
  });
  expect(text.split("\n").map((line) => line.trim())).toEqual([
    ...["stateDiagram-v2", "Roam", 'state "Lie low" as Lie_x20_low', "[*] --> Roam"],
    ...[
      "Roam --> Lie_x20_low : [hp < 5 && hp > 0] for 2 s",
      "Lie_x20_low --> Roam : poke",
      "note right of Lie_x20_low : Heals",
      "",
    ],
  ]);
  expect(problems.map(({ values }) => values.keys ?? values.label)).toEqual([
    '"blackboard"',
    '"enter"',
    "[hp < 5 && hp > 0] for 2 s",
    '"do"',
  ]);
});
