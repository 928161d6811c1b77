import { expect, test } from "vitest";
import { check } from "./check.ts";

const falling = (reach) => [
  [0, 1],
  [reach, 0],
];

function graphWith(score, query = {}, keys = {}) {
  return {
    statewood: 2,
    blackboard: {
      spots: { type: "vector[]" },
      spot: { type: "vector" },
      n: { type: "number" },
      zeal: { type: "number", const: true },
    },
    host: { noise: { returns: "number" } },
    conditions: { twice: { params: { x: "number" }, when: "2 * x" } },
    queries: { q: { each: "s", in: "spots", scores: [{ value: "s.x" }, score], ...query } },
    root: { id: "Root", update: "spot = q" },
    ...keys,
  };
}

const found = (graph) =>
  check(graph)
    .findings.filter(({ code }) => code === "idle-score")
    .map(({ severity, key, place }) => `${severity} ${key} ${place.path.join(".")}`);

const PRODUCT = { combine: "product" };

test.each([
  ["idle-score", { value: "length(spot)" }],
  ["idle-score", { value: "twice(n)" }],
  ["idle-score", { value: 3 }, PRODUCT],
  ["idle-score.weight", { value: "s.y", weight: 0 }],
  ["idle-score.weight", { value: "s.y", weight: "zeal" }],
  ["idle-score.curve", { value: "s.y", curve: [[0, 1]] }],
  ["idle-score.curve", { value: "length(s) + 12", curve: falling(12) }],
  ["idle-score.curve", { value: "-length(s)", curve: falling(12) }],
])("%s is found in %j", (key, score, query) => {
  expect(found(graphWith(score, query))).toEqual([`warning ${key} queries.q.scores.1`]);
});

test.each([
  [{ value: "twice(s.y)" }],
  [{ value: "random()" }],
  [{ value: "noise()" }],
  [{ value: 1, weight: "s.y" }],
  [{ value: "s.y", weight: "n" }],
  [{ value: "length(s) + 11", curve: falling(12) }],
  [{ value: "n" }, PRODUCT],
  [{ value: 3 }, { ...PRODUCT, keep: { item: "spot", bonus: 1 } }],
])("%j can change the winner", (score, query) => {
  expect(found(graphWith(score, query))).toEqual([]);
});

test("a score is only noted if its total is read, or if a variant gives it weight", () => {
  const root = { id: "Root", update: "n = scoreOf(q)" };
  expect(found(graphWith({ value: 1 }, {}, { root }))).toEqual(["info idle-score queries.q.scores.1"]);
  const variants = { keen: { values: { zeal: 2 } } };
  expect(found(graphWith({ value: "s.y", weight: "zeal" }, {}, { variants }))).toEqual([
    "info idle-score.weight queries.q.scores.1",
  ]);
});

test("a score counts if it does in any place that reads the query", () => {
  const child = (id, care) => ({ id, context: { care }, update: "spot = q" });
  const root = { id: "Root", parallel: true, children: [child("A", 0), child("B", 1)] };
  expect(found(graphWith({ value: "s.y", weight: "care" }, {}, { root }))).toEqual([]);
});

test("nothing is called impossible for reading a query, even in a deep check", () => {
  const transitions = [{ to: "B", when: "found(q) and not found(q) and scoreOf(q) > 1" }];
  const root = { id: "Root", children: [{ id: "A", transitions }, { id: "B" }] };
  const { findings } = check(graphWith({ value: "s.y" }, { where: ["chance(0.5)"] }, { root }), { explore: true });
  expect(findings.filter(({ severity }) => severity === "warning")).toEqual([]);
});
