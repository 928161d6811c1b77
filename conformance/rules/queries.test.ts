import { describe, expect, test } from "vitest";
import { compile } from "../../src/compiler/plan/compile.ts";
import { defineGraph, swap } from "../../src/runtime/index.ts";
import { graph, launch } from "./testing/rig.ts";

const ALL_FORMS = "log(q, found(q), scoreOf(q), ranked(q))";

/** A graph whose query `q` chooses among the numbers in `xs`, and whose root reads it in each update. */
function choosing(xs, query, { update = ALL_FORMS, root, queries, ...keys } = {}) {
  return graph(
    { id: "Root", update, ...root },
    {
      statewood: 2,
      ...keys,
      blackboard: { xs: { type: "number[]", default: xs }, ...keys.blackboard },
      queries: { q: { each: "x", in: "xs", ...query }, ...queries },
    },
  );
}

const score = (value, keys) => ({ scores: [{ value, ...keys }] });
const problems = (source, options) =>
  compile(source, options).problems.map(({ code, place }) => `${code} ${place.path.join(".")}`);

function traced(source) {
  const entries = [];
  const run = launch(source, { spawn: { trace: (entry) => entries.push(entry) } });
  const rankings = () => entries.flatMap((entry) => (entry.type === "query" ? entry.ranking : []));
  return { run, entries, rankings };
}

describe("a curve", () => {
  const withCurve = (points, update) => graph({ id: "Root", update }, { statewood: 2, curves: { f: points } });
  const hill = [
    [0, 1],
    [4, 3],
    [8, -1],
  ];

  test.each([
    [[], "curve-empty curves.f"],
    [[[1]], "curve-point curves.f.0"],
    [[[1, 2, 3]], "curve-point curves.f.0"],
    [[hill[0], hill[0]], "curve-not-rising curves.f.1"],
    [[hill[0], hill[2], hill[1]], "curve-not-rising curves.f.2"],
  ])("%j is refused", (points, found) => {
    expect(problems(withCurve(points, "n = f(1)"))).toEqual([found]);
    expect(problems(choosing([], score("x", { curve: points })))).toEqual([
      found.replace("curves.f", "queries.q.scores.0.curve"),
    ]);
  });

  test("has to be called with one number", () => {
    expect(problems(withCurve(hill, "n = f"))).toEqual(["needs-call update"]);
    expect(problems(withCurve(hill, "n = f()"))).toEqual(["argument-count update"]);
    expect(problems(withCurve(hill, "n = f(a)"))).toEqual(["type-mismatch update"]);
  });
});

describe("a query", () => {
  test("counts each candidate towards the tick's limit on loops", () => {
    const xs = Array.from({ length: 4000 }, (_, at) => at);
    const run = launch(choosing(xs, { where: ["false"] }, { update: "for (y in xs) { n += 1; m = q }" }));
    expect([run.tick(), run.agent.blackboard.n]).toEqual(["!", 2500]);
    expect(run.errors[0].message).toMatch(/10,?000,?000/);
  });
});

describe("a query with every", () => {
  const costly = { ...score("rate('s', x * n)"), every: 2 };
  const start = (query = costly) => launch(choosing([1, 2], query), { spawn: { blackboard: { n: 1 } } });

  test("keeps it through a swap, unless the name is now a named condition's", () => {
    const run = start();
    run.tick();
    const next = start({ ...costly, where: ["x < 2"] });
    swap(run.agent, next.loaded);
    run.dt = 0.25;
    run.tick();
    expect(next.drain()).toBe("2 true 2 2,1");

    const { queries: _, ...source } = choosing([1, 2], {}, { update: "log(q)" });
    const other = launch({ ...source, conditions: { q: { when: "xs", every: 2 } } });
    swap(run.agent, other.loaded);
    run.tick();
    expect(other.drain()).toBe("1,2");
  });

  test("cannot read what differs from place to place", () => {
    const root = { context: { goal: 0 }, children: [{ id: "A", context: { goal: 1, near: 1 }, update: "n = q" }] };
    const reading = (text) => problems(choosing([], { ...score(text), every: 1 }, { root }));
    expect(reading("stateTime")).toEqual(["query-depends-on-place queries.q.scores.0.value"]);
    expect(reading("near")).toEqual(["query-depends-on-place queries.q.scores.0.value"]);
    expect(reading("goal")).toEqual(["fails-here update"]);
  });
});

test.each([
  [{ in: "n" }, "type-mismatch queries.q.in"],
  [{ where: ["x"] }, "type-mismatch queries.q.where.0"],
  [score("a"), "type-mismatch queries.q.scores.0.value"],
  [{ keep: { item: "a", bonus: 1 } }, "type-mismatch queries.q.keep.item"],
  [{ keep: { item: "x", bonus: 1 } }, "unknown-name queries.q.keep.item"],
  [score("x", { curve: "nope" }), "unknown-curve queries.q.scores.0.curve"],
  [{ combine: "product", ...score("x", { weight: 1 }) }, "weight-in-product queries.q.scores.0.weight"],
  [{ params: { x: "number" } }, "duplicate-name queries.q.each"],
  [{ params: { y: "number" }, every: 1 }, "keys-conflict queries.q"],
  [{ each: "true" }, "reserved-name queries.q.each"],
  [{ in: "ranked(q)" }, "definition-cycle queries.q.in"],
  [{ every: "scoreOf(q)" }, "definition-cycle queries.q.every"],
  [{ where: ["found(n)"] }, "not-a-query queries.q.where.0"],
])("the query %j is refused, whether or not it is read", (query, found) => {
  expect(problems(choosing([], query, { update: "" }))).toEqual([found]);
});

test("a cycle through a named condition is refused, and so is a name that both have", () => {
  const cyclic = choosing([], { where: ["ready"] }, { conditions: { ready: "found(q)" } });
  expect(compile(cyclic).problems.map(({ values }) => values.names)).toEqual(["ready → q → ready"]);
  expect(problems(choosing([], {}, { update: "", conditions: { q: "a" } }))).toEqual(["name-defined-twice queries.q"]);
});

test("queries and curves stop at a link's edge", () => {
  const inner = { statewood: 2, root: { id: "In", update: "log(q, f(1))" } };
  const keys = { update: "", root: { children: [{ id: "A", link: "inner" }] }, curves: { f: [[0, 0]] } };
  expect(problems(choosing([], {}, { ...keys, graphs: { inner } }))).toEqual([
    "unknown-name update",
    "unknown-function update",
  ]);
});

test("the builder declares curves and queries", () => {
  const { graph: built } = defineGraph("Built")
    .curve("rising", [
      [0, 0],
      [10, 1],
    ])
    .query("q", { each: "x", in: "[2, 5]", ...score("x", { curve: "rising" }) })
    .root((root) => root.update(ALL_FORMS))
    .build();
  expect(launch(built).tick()).toBe("5 true 0.5 5,2");
});

describe("the trace of a query", () => {
  test("has each candidate, best first, and the write that it led to", () => {
    const query = { where: ["x > 1"], ...score("x", { weight: 2 }), keep: { item: "2", bonus: 5 } };
    const { run, entries, rankings } = traced(choosing([1, 2, 3], query, { update: "n = q; m = 1" }));
    run.tick();
    const scored = (x) => [{ value: x, score: x, weight: 2, readings: [{ start: 0, end: 1, value: x }] }];
    const readings = [
      { start: 0, end: 1, value: 1 },
      { start: 0, end: 5, value: false },
    ];
    const candidates = [
      { item: 2, rank: 0, scores: scored(2), bonus: 5, total: 9 },
      { item: 3, rank: 1, scores: scored(3), total: 6 },
      { item: 1, failed: { test: 0, readings }, scores: [] },
    ];
    expect(rankings()).toEqual([{ name: "q", args: [], candidates, ranked: 2, ruledOut: [1, 0], reused: false }]);
    expect(entries.filter(({ type }) => type === "write").map((each) => each.rankings)).toEqual([
      rankings(),
      undefined,
    ]);
  });

  test("is no larger for more candidates, counts those that it leaves out, and lists the kept one", () => {
    const queries = { other: { each: "y", in: "few" } };
    const query = { where: ["isEven(x)", "found(other)"], ...score("x"), keep: { item: "0", bonus: 1 } };
    const conditions = { isEven: { params: { x: "number" }, when: "x % 2 == 0" } };
    const blackboard = { few: { type: "number[]", default: [1] } };
    const xs = Array.from({ length: 5000 }, (_, at) => at);
    const { run, entries, rankings } = traced(
      choosing(xs, query, { queries, conditions, blackboard, update: "n = q" }),
    );
    run.tick();
    const [{ candidates, ranked, ruledOut }] = rankings();
    expect(entries.map(({ type }) => type)).toEqual(["enter", "statements", "query", "write"]);
    expect([candidates.length, ranked, ruledOut]).toEqual([201, 2500, [2500, 0, 0]]);
    expect([candidates[0].item, candidates[100].item, candidates[100].rank]).toEqual([4998, 0, 2499]);
  });

  test("lists the best in the order that ranked gives, among many ties", () => {
    const xs = Array.from({ length: 1000 }, (_, at) => at);
    const query = { ...score("x * 37 % 11"), keep: { item: "500", bonus: -6 } };
    const { run, rankings } = traced(choosing(xs, query, { update: "log(ranked(q))" }));
    const order = run.tick().split(",").map(Number);
    const [{ candidates }] = rankings();
    expect(candidates.map(({ item }) => item)).toEqual([...order.slice(0, 100), 500]);
    expect(candidates.map(({ rank }) => order[rank])).toEqual(candidates.map(({ item }) => item));
  });

  test("says when a ranking was reused, and which", () => {
    const { run, rankings } = traced(choosing([1, 2], { ...score("x"), every: 2 }, { update: "n = q" }));
    run.ticks(3);
    expect(rankings().map(({ reused, keptUntil, candidates }) => [reused, keptUntil, candidates[0].total])).toEqual([
      [false, 3, 2],
      [true, 3, 2],
      [false, 5, 2],
    ]);
  });
});
