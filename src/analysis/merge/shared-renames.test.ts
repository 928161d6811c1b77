import { expect, test } from "vitest";
import { asWritten } from "../../compiler/graph/uses.ts";
import { diffGraphs } from "../diff/diff.ts";
import { mergeGraphs } from "./merge.ts";

const number = { type: "number" };
const shared = (keys) => ({ statewood: 2, ...keys });
const having = (...names) => ({
  game: shared({ blackboard: Object.fromEntries(names.map((name) => [name, number])) }),
});
const graph = (keys, uses = ["game"]) => ({ statewood: 2, uses, root: { id: "Root", ...keys } });
const versions = {
  base: graph({ enter: "hp = 1" }),
  ours: graph({ enter: "life = 1" }),
  theirs: graph({ enter: "hp = 1", exit: "hp += 2" }),
};
const outcome = (...links) => {
  const { graph: merged, conflicts } = mergeGraphs(versions, ...links);
  return [merged.root.exit, conflicts.map(({ conflict }) => conflict.kind)];
};

test("a use that one side added follows the other's rename in a shared file", () => {
  expect(mergeGraphs(versions, having("life")).graph).toEqual(graph({ enter: "life = 1", exit: "life += 2" }));
  expect(outcome(having("life"), having("hp"))).toEqual(["life += 2", []]);
});

test("a change from one shared name to another is no rename", () => {
  expect(outcome(having("hp", "life"))).toEqual(["hp += 2", []]);
});

test("what may or may not be a rename is a conflict", () => {
  expect(outcome(having("hp"))).toEqual(["hp += 2", ["hidden"]]);
  expect(outcome(having("life"), having("hp", "life"))).toEqual(["hp += 2", ["hidden"]]);
});

test("a field follows, and a variable of the same name does not", () => {
  const game = shared({ types: { Actor: { fields: { life: "number" } } }, owner: "Actor", blackboard: { hp: number } });
  const [base, ours] = [graph({ enter: "hp = self.hp" }), graph({ enter: "hp = self.life" })];
  const theirs = graph({ enter: "hp = self.hp", exit: "hp += self.hp" });
  expect(mergeGraphs({ base, ours, theirs }, { game }).graph.root.exit).toBe("hp += self.life");
});

test("both sides may add a shared file", () => {
  const [base, ours, theirs] = [["a"], ["a", "b"], ["a", "c"]].map((uses) => graph({}, uses));
  expect(mergeGraphs({ base, ours, theirs })).toMatchObject({ graph: { uses: ["a", "b", "c"] }, conflicts: [] });
});

test.each([
  ["by itself", (file) => file],
  ["inside a graph", (game) => ({ ...graph({}), graphs: { game } })],
])("a shared file merges by meaning %s, and gains no root", (_, place) => {
  const file = (name, more) =>
    place(shared({ blackboard: { [name]: number }, conditions: { low: `${name} < 1`, ...more } }));
  const merged = mergeGraphs({ base: file("hp"), ours: file("life"), theirs: file("hp", { high: "hp > 9" }) });
  expect([asWritten(merged.graph), merged.conflicts]).toEqual([file("life", { high: "life > 9" }), []]);
});

test("an error that only the two sides together put in a shared file is a conflict", () => {
  const [base, ours] = [
    shared({ blackboard: { a: number } }),
    shared({ blackboard: { a: number }, curves: { c: [[0, 1]] } }),
  ];
  const theirs = { ...base, conditions: { c: "a > 1" } };
  expect(mergeGraphs({ base, ours, theirs }).conflicts).toMatchObject([{ conflict: { kind: "error" } }]);
});

test("a diff sees a rename in a shared file, although its uses are elsewhere", () => {
  const [before, after] = ["look", "see"].map((name) => shared({ host: { [name]: { returns: "boolean" } } }));
  expect(diffGraphs(before, after)).toMatchObject([{ kind: "renamed", before: "look", after: "see" }]);
});
