import { expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { diffGraphs } from "../diff/diff.ts";
import { setAt } from "../editing/address.ts";
import { rename } from "../names/rename.ts";
import { mergeGraphs } from "./merge.ts";

const BASE: Graph = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", mana: "number", foe: "Actor" } } },
  owner: "Actor",
  objects: { wolf: { hp: 3 } },
  blackboard: { target: { type: "Actor" } },
  root: { id: "Root", update: "target = self.foe", children: [{ id: "Fight", canEnter: "target.hp > 0" }] },
};

const withType = (graph: Graph): Graph => rename(graph, { kind: "type", name: "Actor" }, "Unit");
const withField = (graph: Graph, owner = "Actor"): Graph =>
  rename(graph, { kind: "member", name: "hp", owner }, "health");
const withUses = (graph: Graph): Graph =>
  [
    [{ node: "Fight", path: ["canExit"] }, "self.hp < self.mana"],
    [{ path: ["blackboard", "allies"] }, { type: "Actor[]" }],
    [{ path: ["objects", "bear"] }, { hp: 9 }],
  ].reduce((rest, [at, value]) => setAt(rest, at as never, value), graph);

test("sentences merge by language, and one added beside a renamed parameter is not left broken in silence", () => {
  const base: Graph = { ...BASE, host: { go: { params: { to: "vector" }, says: { en: "Go to {to}" } } } };
  const saying = (language: string, text: string): Graph =>
    setAt(base, { path: ["host", "go", "says", language] }, text);
  const theirs = saying("zh-CN", "走到{to}");
  const { graph, conflicts } = mergeGraphs({ base, ours: saying("en", "Walk to {to}"), theirs });
  expect([graph.host!.go!.says, conflicts]).toEqual([{ en: "Walk to {to}", "zh-CN": "走到{to}" }, []]);
  const renamed = mergeGraphs({
    base,
    ours: rename(base, { kind: "parameter", name: "to", owner: "host/go" }, "place"),
    theirs,
  });
  expect(compile(renamed.graph).problems.map(({ code }) => code)).toEqual(["unknown-blank"]);
});

test("a renamed type or field is one difference", () => {
  const differences = diffGraphs(BASE, withField(withType(BASE), "Unit"));
  expect(differences.map(({ kind, place, before }) => [kind, place.path.join("."), before])).toEqual([
    ["renamed", "types.Unit", "Actor"],
    ["renamed", "types.Unit.fields.health", "hp"],
  ]);
});

test.each([
  ["a type", withType, withUses, withType(withUses(BASE))],
  ["a field", (graph) => withField(graph), withUses, withField(withUses(BASE))],
  ["a type, with a field on the other side", withType, (graph) => withField(graph), withType(withField(BASE))],
])("the other side's work follows the rename of %s", (_name, first, second, merged) => {
  for (const [ours, theirs] of [
    [first, second],
    [second, first],
  ])
    expect(mergeGraphs({ base: BASE, ours: ours(BASE), theirs: theirs(BASE) })).toMatchObject({
      graph: merged,
      conflicts: [],
    });
});

test("a removed field stays, as a conflict, if the other side has begun to read it", () => {
  const removed = setAt(BASE, { path: ["types", "Actor", "fields", "mana"] }, undefined);
  const { graph, conflicts } = mergeGraphs({ base: BASE, ours: removed, theirs: withUses(BASE) });
  expect(graph.types).toEqual(BASE.types);
  expect(conflicts.map(({ place }) => place.path)).toEqual([["types", "Actor", "fields", "mana"]]);
});

test("fields that both sides add to a type are all kept", () => {
  const adding = (name: string): Graph => setAt(BASE, { path: ["types", "Actor", "fields", name] }, "vector");
  const { graph, conflicts } = mergeGraphs({ base: BASE, ours: adding("at"), theirs: adding("aim") });
  expect([Object.keys(graph.types!.Actor.fields!).sort(), conflicts]).toEqual([["aim", "at", "foe", "hp", "mana"], []]);
});
