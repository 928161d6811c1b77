import { expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { diffGraphs } from "../diff/diff.ts";
import { setIn } from "../editing/address.ts";
import { rename } from "../names/rename.ts";
import { disagreementsIn } from "./conflict.ts";
import { mergeGraphs } from "./merge.ts";

const NEAR = { label: "Near", value: "e", curve: "falloff" };
const ODD = { value: "e % 2", weight: 2 };
const BIG = { label: "Big", value: "e * e" };
const BASE: Graph = {
  statewood: 2,
  curves: { falloff: [[0, 1]] },
  queries: { pick: { each: "e", in: "[1, 2, 3]", where: ["e > 0", "e < 9"], scores: [NEAR, ODD] } },
  claims: { attack: { limit: 1 } },
  root: { id: "Root", tags: ["calm", "armed"], update: "log(pick)", children: [{ id: "Hit", claim: "attack" }] },
};
const WHERE = ["queries", "pick", "where"];
const SCORES = ["queries", "pick", "scores"];
const TAGS = ["root", "tags"];

function mergedAt(path: string[], ours: unknown, theirs: unknown) {
  return mergeGraphs({ base: BASE, ours: setIn(BASE, path, ours), theirs: setIn(BASE, path, theirs) });
}

test.each([
  [
    "a test added at each end",
    WHERE,
    ["e != 4", "e > 0", "e < 9"],
    ["e > 0", "e < 9", "e != 5"],
    ["e != 4", "e > 0", "e < 9", "e != 5"],
  ],
  ["two tests, each edited once", WHERE, ["e > 1", "e < 9"], ["e > 0", "e < 8"], ["e > 1", "e < 8"]],
  ["a test edited while the tests are reordered", WHERE, ["e < 9", "e > 0"], ["e > 1", "e < 9"], ["e < 9", "e > 1"]],
  ["each test removed once", WHERE, ["e > 0"], ["e < 9"], undefined],
  [
    "a score added, and one tuned",
    SCORES,
    [BIG, NEAR, ODD],
    [NEAR, { ...ODD, weight: 5 }],
    [BIG, NEAR, { ...ODD, weight: 5 }],
  ],
  ["a score removed, and one tuned", SCORES, [ODD], [NEAR, { ...ODD, weight: 5 }], [{ ...ODD, weight: 5 }]],
  [
    "a score relabelled and weighted",
    SCORES,
    [{ ...NEAR, label: "Close" }, ODD],
    [{ ...NEAR, weight: 3 }, ODD],
    [{ ...NEAR, label: "Close", weight: 3 }, ODD],
  ],
  ["one score added twice", SCORES, [NEAR, ODD, BIG], [ODD, BIG], [ODD, BIG]],
  ["a tag added, and one removed", TAGS, ["calm", "armed", "seen"], ["armed"], ["armed", "seen"]],
  [
    "a claim's limit and note",
    ["claims", "attack"],
    { limit: 2 },
    { limit: 1, note: "Fair" },
    { limit: 2, note: "Fair" },
  ],
])("a merge takes both sides of %s", (_name, path, first, second, wanted) => {
  for (const { graph, conflicts } of [mergedAt(path, first, second), mergedAt(path, second, first)])
    expect([graph, conflicts]).toEqual([setIn(BASE, path, wanted), []]);
});

test.each([
  ["one test edited twice", WHERE, ["e > 1", "e < 9"], ["e > 2", "e < 8"], ["e > 1", "e < 8"], ["e > 2", "e < 8"]],
  [
    "a score removed and tuned",
    SCORES,
    [NEAR],
    [BIG, NEAR, { ...ODD, weight: 5 }],
    [BIG, NEAR],
    [BIG, NEAR, { ...ODD, weight: 5 }],
  ],
  ["a curve drawn twice", ["curves", "falloff"], [[0, 2]], [[0, 3]], [[0, 2]], [[0, 3]]],
])("%s is one conflict, and either choice keeps the other changes", (_name, path, first, second, ours, theirs) => {
  expect(mergedAt(path, first, second).conflicts).toMatchObject([{ conflict: { kind: "value", path, ours, theirs } }]);
});

test.each([
  [{ kind: "curve", name: "falloff" }, SCORES, [NEAR, ODD, { ...BIG, curve: "falloff" }]],
  [{ kind: "claim", name: "attack" }, WHERE, ["e > 0", "e < 9", "not taken('attack')"]],
] as const)("the other side's work follows the rename of %o", (named, path, value) => {
  const [ours, theirs] = [rename(BASE, named, "other"), setIn(BASE, path, value)];
  expect(diffGraphs(BASE, ours).map(({ kind }) => kind)).toEqual(["renamed"]);
  expect(mergeGraphs({ base: BASE, ours, theirs })).toMatchObject({
    graph: rename(theirs, named, "other"),
    conflicts: [],
  });
});

test("a diff names the test or the score that changed", () => {
  const after = setIn(setIn(BASE, WHERE, ["e > 0", "e < 8"]), SCORES, [BIG, ODD, { ...NEAR, weight: 3 }]);
  expect(
    diffGraphs(BASE, after).map(({ kind, place, before, after }) => [kind, place.path.slice(2), before, after]),
  ).toEqual([
    ["changed", ["where", 1], "e < 9", "e < 8"],
    ["added", ["scores", 0], undefined, BIG],
    ["added", ["scores", 2, "weight"], undefined, 3],
    ["reordered", ["scores"], ["Near", "e % 2"], ["e % 2", "Near"]],
  ]);
});

test("the other side's new uses follow the rename of a tag", () => {
  const calm = { kind: "tag", name: "calm" } as const;
  const renamed = rename(BASE, calm, "idle");
  const used = setIn(BASE, ["root", "children", 0], { id: "Hit", tags: ["calm"], canEnter: "tagged('calm')" });
  for (const [ours, theirs] of [
    [renamed, used],
    [used, renamed],
  ])
    expect(mergeGraphs({ base: BASE, ours, theirs })).toMatchObject({
      graph: rename(used, calm, "idle"),
      conflicts: [],
    });
});

test.each([
  [SCORES, [NEAR, { ...ODD, weight: 3 }], [BIG, NEAR, { ...ODD, weight: 7 }], [[["scores", 2, "weight"], 3, 7]]],
  [SCORES, [{ ...NEAR, weight: 3, note: "Ours" }], [{ ...NEAR, weight: 7 }], [[["scores", 0, "weight"], 3, 7]]],
  [SCORES, [NEAR], [NEAR, { ...ODD, weight: 7 }], [[["scores", 1], undefined, { ...ODD, weight: 7 }]]],
  [
    WHERE,
    ["e > 1", "e < 7"],
    ["e > 2", "e < 8"],
    [
      [["where", 0], "e > 1", "e > 2"],
      [["where", 1], "e < 7", "e < 8"],
    ],
  ],
])("a conflict in %j is told by the values that clash", (path, first, second, wanted) => {
  const parts = mergedAt(path, first, second).conflicts.flatMap(disagreementsIn);
  expect(parts.map(({ place, conflict }) => [place.path.slice(2), conflict.ours, conflict.theirs])).toEqual(wanted);
});

const CLAIM = ["root", "children", 0, "claim"];

test.each([
  [CLAIM, { name: "attack" }, { name: "attack", key: "1" }],
  [CLAIM, { name: "attack" }, undefined],
  [["queries", "pick", "combine"], "sum", "product"],
  [[...SCORES, 0, "weight"], 1, 4],
  [["root", "cooldownFrom"], "enter", "exit"],
])("%j spelt out as %j is no difference, and gives way to an edit", (path, spelt, edit) => {
  const base = setIn(BASE, [...SCORES, 1, "weight"], undefined);
  const [ours, theirs] = [setIn(base, path, spelt), setIn(base, path, edit)];
  expect([diffGraphs(base, ours), diffGraphs(ours, base)]).toEqual([[], []]);
  expect(diffGraphs(ours, theirs)).not.toEqual([]);
  expect(mergeGraphs({ base, ours, theirs }).graph).toEqual(theirs);
});

test("a claim that one side removed and the other edited is a conflict, and stays whole", () => {
  const [base, ours, theirs] = [{ name: "attack", key: "1" }, undefined, { name: "attack", key: "2" }].map((claim) =>
    setIn(BASE, CLAIM, claim),
  );
  const { graph, conflicts } = mergeGraphs({ base, ours, theirs });
  expect([graph.root.children[0].claim, conflicts.length]).toEqual([{ name: "attack", key: "2" }, 1]);
});

const CANDIDATE = { kind: "parameter", name: "e", owner: "queries/pick" } as const;

test("a new name for a query's candidate is one difference, and the other side's work follows it", () => {
  const [renamed, added] = [rename(BASE, CANDIDATE, "foe"), setIn(BASE, SCORES, [NEAR, ODD, BIG])];
  expect(diffGraphs(BASE, renamed)).toEqual([
    { kind: "renamed", place: { path: ["queries", "pick", "each"] }, before: "e", after: "foe" },
  ]);
  for (const [ours, theirs] of [
    [renamed, added],
    [added, renamed],
  ])
    expect(mergeGraphs({ base: BASE, ours, theirs })).toMatchObject({
      graph: rename(added, CANDIDATE, "foe"),
      conflicts: [],
    });
});

test("a candidate's new name is a conflict if it hides what the other side began to use", () => {
  const base = setIn(BASE, ["blackboard", "foe"], { type: "number" });
  const [ours, theirs] = [rename(base, CANDIDATE, "foe"), setIn(base, SCORES, [NEAR, ODD, { value: "foe" }])];
  expect(mergeGraphs({ base, ours, theirs }).conflicts).toMatchObject([{ conflict: { kind: "hidden", name: "foe" } }]);
});
