import { expect, test } from "vitest";
import { diffGraphs } from "../diff/diff.ts";
import { mergeGraphs } from "./merge.ts";

const graph = (children, blackboard) => ({ statewood: 2, blackboard, root: { id: "Root", children } });
const told = (before, after) =>
  diffGraphs(before, after).map(({ kind, place, before }) =>
    [kind, place.node ?? place.path[1], before].join(" ").trim(),
  );
const number = (keys) => ({ type: "number", ...keys });

test("a stated rename is one difference, and beats a look-alike", () => {
  const base = graph([{ id: "Dead", label: "x" }], { hp: number({ min: 0 }) });
  const next = graph(
    [
      { id: "Twin", label: "x" },
      { id: "Corpse", formerly: ["Dead"], label: "y" },
    ],
    { mana: number({ min: 0 }), life: number({ min: 0, formerly: ["hp"] }) },
  );
  expect(told(base, next)).toEqual([
    "renamed life hp",
    "renamed Corpse Dead",
    "added Twin",
    "added Twin",
    "changed Corpse x",
    "added mana",
  ]);
  expect(told(next, base).slice(0, 2)).toEqual(["renamed hp life", "renamed Dead Corpse"]);
});

test("a name that is in use again is followed once", () => {
  const reusing = (...more) => graph([{ id: "Corpse", formerly: ["Dead"] }, { id: "Dead" }, ...more]);
  expect(told(graph([{ id: "Dead" }]), reusing())).toEqual(["renamed Corpse Dead", "added Dead"]);
  expect(told(reusing(), reusing({ id: "More" }))).toEqual(["added More"]);
});

test("a merge takes the other side's edits to what was renamed beyond recognition", () => {
  const base = graph([{ id: "Idle" }, { id: "Dead", label: "x" }], { hp: number() });
  const ours = graph([{ id: "Idle" }, { id: "Corpse", formerly: ["Dead"], label: "y" }], {
    life: number({ formerly: ["hp"], max: 9 }),
  });
  const dying = (to, name) => ({ id: "Idle", transitions: [{ to, when: `${name} < 0` }] });
  const theirs = graph([dying("Dead", "hp"), { id: "Dead", label: "x", cooldown: 1 }], { hp: number() });
  const merged = mergeGraphs({ base, ours, theirs });
  expect(merged.conflicts).toEqual([]);
  expect(merged.graph).toEqual(
    graph([dying("Corpse", "life"), { ...ours.root.children[1], cooldown: 1 }], ours.blackboard),
  );
});

test("a merge follows two names that have changed places", () => {
  const base = graph([{ id: "A" }, { id: "B" }], { a: number(), b: number() });
  const ours = graph(
    [
      { id: "B", formerly: ["A"] },
      { id: "A", formerly: ["B"] },
    ],
    { b: number({ formerly: ["a"] }), a: number({ formerly: ["b"] }) },
  );
  const theirs = graph([{ id: "A", enter: "a = b + 1" }, { id: "B" }], base.blackboard);
  const { graph: merged, conflicts } = mergeGraphs({ base, ours, theirs });
  expect([conflicts, merged.root.children[0]]).toEqual([[], { id: "B", formerly: ["A"], enter: "b = a + 1" }]);
});

test("a context's renamed variable is one difference, and meets the other side's new value and new use", () => {
  const base = graph([{ id: "A", context: { n: 3 }, enter: "n = 1" }]);
  const ours = graph([{ id: "A", context: { m: number({ default: 3, formerly: ["n"] }) }, enter: "m = 1" }]);
  const theirs = graph([{ id: "A", context: { n: 5 }, enter: "n = 1", exit: "n = 0" }]);
  expect(told(base, ours)).toEqual(["renamed A n"]);
  const context = { m: number({ default: 5, formerly: ["n"] }) };
  for (const [one, other] of [
    [ours, theirs],
    [theirs, ours],
  ])
    expect(mergeGraphs({ base, ours: one, theirs: other }).graph).toEqual(
      graph([{ id: "A", context, enter: "m = 1", exit: "m = 0" }]),
    );
});
