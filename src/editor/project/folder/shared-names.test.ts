import { expect, test } from "vitest";
import { asGraph } from "../../../compiler/graph/uses.ts";
import { compile } from "../../../compiler/plan/compile.ts";
import { textOf, unsavedFile } from "./file.ts";
import { relink, withLinked } from "./links.ts";
import { renameInFolder, usesElsewhere } from "./shared-names.ts";

const number = { type: "number" };
const texts = {
  base: {
    statewood: 2,
    types: { Actor: { fields: { armour: "number" } } },
    owner: "Actor",
    blackboard: { hp: number },
  },
  game: {
    statewood: 2,
    uses: ["base"],
    blackboard: { range: number },
    events: { hit: { payload: [{ name: "damage", ...number }] } },
    host: { strike: {} },
    conditions: { below: { params: [{ name: "level", ...number }], when: "hp < level" }, near: "range < 2" },
    curves: { fear: [[0, 1]] },
    claims: { attack: { limit: 1 } },
    variants: { Hard: { values: { hp: 9 } } },
  },
  "ai/orc": {
    statewood: 2,
    uses: ["../game"],
    blackboard: { hp: { ...number, default: 3 }, rage: number },
    conditions: { near: "range < 2" },
    root: {
      id: "Root",
      listen: [{ event: "hit", do: "hp -= event.damage - self.armour" }],
      children: [{ id: "A", claim: "attack", update: "if (below(2) and near) { strike(); rage = fear(hp) }" }],
    },
    variants: { Hard: { values: { rage: 1 } } },
  },
  bat: {
    statewood: 2,
    uses: ["game"],
    blackboard: { rage: number },
    conditions: { awake: "true" },
    root: { id: "Root", context: { range: 1 }, update: "if (near and below(1)) { strike() }" },
  },
  door: { statewood: 2, blackboard: { hp: number }, conditions: { near: "hp < 1" }, root: { id: "Root" } },
};
const folder = (graphs) => new Map(Object.entries(graphs).map(([path, each]) => [path, unsavedFile(asGraph(each))]));
const files = folder(texts);

test.each([
  ["base", { kind: "variable", name: "hp" }, ["ai/orc", "base", "game"]],
  ["ai/orc", { kind: "variable", name: "hp" }, ["ai/orc", "base", "game"]],
  ["ai/orc", { kind: "variable", name: "rage" }, ["ai/orc"]],
  ["game", { kind: "host", name: "strike" }, ["ai/orc", "bat", "game"]],
  ["game", { kind: "event", name: "hit" }, ["ai/orc", "game"]],
  ["game", { kind: "field", name: "damage" }, ["ai/orc", "game"]],
  ["game", { kind: "claim", name: "attack" }, ["ai/orc", "game"]],
  ["game", { kind: "curve", name: "fear" }, ["ai/orc", "game"]],
  ["game", { kind: "variant", name: "Hard" }, ["ai/orc", "game"]],
  ["game", { kind: "condition", name: "below" }, ["ai/orc", "bat", "game"]],
  ["bat", { kind: "condition", name: "below", file: "game" }, ["ai/orc", "bat", "game"]],
  ["ai/orc", { kind: "condition", name: "near" }, ["ai/orc", "bat", "game"]],
  ["game", { kind: "parameter", name: "level", owner: "conditions/below" }, ["game"]],
  ["base", { kind: "member", name: "armour", owner: "Actor" }, ["ai/orc", "base"]],
  ["base", { kind: "type", name: "Actor" }, ["base"]],
  // The shared condition reads the bat's own range there, and the variable elsewhere.
  ["bat", { kind: "context", name: "range" }, ["ai/orc", "bat", "game"]],
  ["game", { kind: "variable", name: "range" }, ["ai/orc", "bat", "game"]],
])("from %s, renaming %j changes %j", (start, named, changed) => {
  const { graphs, refusal } = renameInFolder(files, start, named, "fresh");
  expect([refusal, [...graphs.keys()].sort()]).toEqual([undefined, changed]);
  for (const [path, graph] of graphs) {
    const before = textOf(files.get(path).graph);
    expect(textOf(graph)).toBe(before.replaceAll(new RegExp(`\\b${named.name}\\b`, "g"), "fresh"));
  }
  const after = folder({ ...texts, ...Object.fromEntries(graphs) });
  for (const path of after.keys()) expect(compile(withLinked(after, path), { orShared: true }).problems).toEqual([]);
});

test.each([
  ["base", { kind: "variable", name: "hp" }, "rage", "ai/orc"],
  ["game", { kind: "curve", name: "fear" }, "awake", "bat"],
  ["bat", { kind: "condition", name: "awake" }, "fear", "bat"],
])("from %s, %j cannot become %s, which %s has", (start, named, to, path) => {
  expect(renameInFolder(files, start, named, to).refusal).toEqual({ reason: "taken", path });
});

test("the uses of a shared declaration are found in the whole folder, and those of a graph's own are not", () => {
  const usersOf = (start, named) => usesElsewhere(files, start, named).map(({ file }) => file);
  expect(usersOf("game", { kind: "condition", name: "below" })).toEqual(["ai/orc", "bat"]);
  expect(usersOf("bat", { kind: "host", name: "strike" })).toEqual(["ai/orc"]);
  expect(usersOf("bat", { kind: "variable", name: "rage" })).toEqual([]);
});

test("uses follow a move of either file", () => {
  const move = (from, to) => (path) => (path === from ? to : path);
  const moved = (path, ...ends) => JSON.parse(textOf(relink(files.get(path).graph, path, move(...ends))));
  expect(moved("ai/orc", "game", "ai/all")).toEqual({ ...texts["ai/orc"], uses: ["all"] });
  expect(moved("game", "game", "ai/all")).toEqual({ ...texts.game, uses: ["../base"] });
});

test("a rename reaches a variant across a link, and the characters of a scene whose own files do not change", () => {
  const character = { id: "Bat", graph: "bat", variant: ["Hard"], values: { hp: 1 } };
  const folder = {
    game: { blackboard: { hp: number } },
    mind: { uses: ["game"], root: { id: "Mind" }, variants: { Hard: { values: { hp: 2 } } } },
    bat: { root: { id: "Bat", children: [{ id: "In", link: "mind" }] } },
    owl: {
      root: { id: "Owl", children: [{ id: "In", link: "mind" }] },
      variants: { Hard: {} },
      scenarios: [{ variant: "Hard", steps: [] }],
    },
    level: { root: { id: "Level" }, scene: { characters: [character] } },
  };
  const all = new Map(
    Object.entries(folder).map(([path, each]) => [path, unsavedFile(asGraph({ statewood: 2, ...each }))]),
  );
  const { graphs } = renameInFolder(all, "mind", { kind: "variant", name: "Hard" }, "Tough");
  expect(graphs.get("owl")).toMatchObject({ variants: { Tough: {} }, scenarios: [{ variant: "Tough" }] });
  expect(graphs.get("level").scene.characters).toEqual([{ ...character, variant: ["Tough"] }]);
  const { scene } = renameInFolder(all, "game", { kind: "variable", name: "hp" }, "life").graphs.get("level");
  expect(scene.characters[0].values).toEqual({ life: 1 });
});
