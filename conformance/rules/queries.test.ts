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

const once = (...args) => launch(choosing(...args)).tick();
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

  test("is straight between its points, level beyond its ends, and passes NaN on", () => {
    const xs = ["-1/0", -5, 0, 1, 4, 7, 8, 99, "1/0", "0/0"];
    expect(launch(withCurve(hill, `log(${xs.map((x) => `f(${x})`)})`)).tick()).toBe("1 1 1 1.5 3 0 -1 -1 -1 NaN");
  });

  test("multiplies before it divides, and gives a point's own height exactly", () => {
    const points = [
      [0, 0.7],
      [3, 0.1],
      [10, 0.8],
    ];
    expect(launch(withCurve(points, "log(f(3), f(4))")).tick()).toBe(`0.1 ${0.1 + ((0.8 - 0.1) * 1) / 7}`);
  });

  test("of one point is level", () => {
    expect(launch(withCurve([[2, 5]], "log(f(0), f(2), f(9), f(0/0))")).tick()).toBe("5 5 5 NaN");
  });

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
  test("works out its list and kept item once, then each candidate's tests and scores in order", () => {
    const query = {
      in: "ask('in', true) ? xs : xs",
      where: ["ask('w1', x != 1)", "ask('w2', x != 2)"],
      scores: [{ value: "rate('v1', x)", weight: "rate('k1', 2)" }, { value: "rate('v2', 0)" }],
      keep: { item: "rate('keep', 3)", bonus: "rate('bonus', 10)" },
    };
    expect(once([1, 2, 3, 4], query, { update: "log(scoreOf(q))" })).toBe(
      "?in ?keep ?w1 ?w1 ?w2 ?w1 ?w2 ?v1 ?k1 ?v2 ?bonus ?w1 ?w2 ?v1 ?k1 ?v2 16",
    );
  });

  test("is won by the highest total, and by the first on a tie", () => {
    expect(once([1, -3, 3, 2], score("abs(x)"))).toBe("-3 true 3 -3,3,2,1");
    expect(once([1, 2, 3], score("x > 1 ? 1/0 : 0"))).toBe("2 true Infinity 2,3,1");
  });

  test("with no scores has totals of 0, to which a bonus is added", () => {
    expect(once([5, 6, 7], { where: ["x > 5"] })).toBe("6 true 0 6,7");
    expect(once([5, 6, 7], { keep: { item: "7", bonus: 1 } })).toBe("7 true 1 7,5,6");
  });

  test("with nobody left gives the type's default, false, 0 and an empty list", () => {
    expect(once([1, 2], { where: ["false"], ...score(5) })).toBe("0 false 0 ");
    expect(once([], score(5))).toBe("0 false 0 ");
  });

  test("adds weighted scores in the order listed, each through its curve", () => {
    const curves = {
      half: [
        [0, 0],
        [8, 4],
      ],
    };
    const scores = [
      { value: "x", curve: "half", weight: "x" },
      { value: "x", curve: [[0, 7]], weight: -1 },
    ];
    expect(once([4], { scores }, { curves })).toBe("4 true 1 4");
    expect(once([1], { scores: [{ value: 1e17 }, { value: 1 }, { value: -1e17 }] })).toBe("1 true 0 1");
  });

  test("keeps a sum of 0 or less, but not NaN", () => {
    expect(once([-2, 0, -1], score("x"))).toBe("0 true 0 0,-1,-2");
    expect(once([1], score("-1/0"))).toBe("1 true -Infinity 1");
    expect(once([-1, 4], score("sqrt(x)"))).toBe("4 true 2 4");
    expect(once([1, 2], { keep: { item: "1", bonus: "0/0" } })).toBe("2 true 0 2");
  });

  test("rules out a product of 0 or less before any bonus, and still works out every score", () => {
    const query = { combine: "product", scores: [{ value: "x" }, { value: "rate('s', 3)" }] };
    const keep = { item: "0", bonus: 99 };
    expect(once([0, -1, 2], { ...query, keep }, { update: "log(ranked(q))" })).toBe("?s ?s ?s 2");
    expect(once([-1, 4], { combine: "product", scores: [{ value: "sqrt(x)" }, { value: 3 }] })).toBe("4 true 6 4");
  });

  test("compares the kept item as == does", () => {
    const spots = [
      [1, 0],
      [2, 0],
    ];
    const query = { in: "spots", keep: { item: "vec(2, 0)", bonus: "x.x" } };
    const blackboard = { spots: { type: "vector[]", default: spots } };
    expect(once([], query, { blackboard, update: "log(q.x, scoreOf(q))" })).toBe("2 2");
  });

  test("goes through a map's keys, in the order that they were added", () => {
    const hate = {
      type: "map<string, number>",
      default: [
        ["rat", 1],
        ["wolf", 5],
        ["bear", 5],
      ],
    };
    expect(once([], { in: "hate", ...score("hate[x]") }, { blackboard: { hate } })).toBe("wolf true 5 wolf,bear,rat");
  });

  test("has its own locals, and leaves those of its reader alone", () => {
    const query = score("count(y in xs, y < x)");
    expect(once([3, 1, 2], query, { update: "for (y in [7, 8]) { let z = q; log(y, z) }" })).toBe("7 3 8 3");
  });

  test("counts each candidate towards the tick's limit on loops", () => {
    const xs = Array.from({ length: 4000 }, (_, at) => at);
    const run = launch(choosing(xs, { where: ["false"] }, { update: "for (y in xs) { n += 1; m = q }" }));
    expect([run.tick(), run.agent.blackboard.n]).toEqual(["!", 2500]);
    expect(run.errors[0].message).toMatch(/10,?000,?000/);
  });

  test("is worked out at each read", () => {
    expect(once([1], score("rate('s', x)"), { update: "n = q; m = q" })).toBe("?s ?s");
  });

  test("takes parameters, in all four forms", () => {
    const query = { params: { most: "number" }, where: ["x <= most"], ...score("x") };
    const update = "log(q(2), found(q(0)), scoreOf(q(q(3))), ranked(q(2)))";
    expect(once([1, 2, 3], query, { update })).toBe("2 false 3 2,1");
  });

  test("may read other queries and named conditions for each candidate, whose name hides a variable", () => {
    const queries = { below: { params: { top: "number" }, each: "x", in: "xs", where: ["x < top"], ...score("x") } };
    const conditions = { isSmall: "n < 1" };
    const query = { each: "n", where: ["found(below(n))", "isSmall"], ...score("n - below(n)") };
    expect(once([1, 2, 7, 9], query, { queries, conditions })).toBe("7 true 5 7,9,2");
  });

  test("means what it would where it is read", () => {
    const child = (id, goal) => ({ id, context: { goal }, update: "log(q)" });
    const root = { parallel: true, children: [child("A", 1), child("B", 9)] };
    expect(once([2, 8], score("-abs(x - goal)"), { root, update: "" })).toBe("2 8");
  });

  test("fails as a whole if the game throws, and the tick goes on", () => {
    const run = launch(
      choosing([1, 2], { where: ["x == n or boom()"] }, { root: { children: [{ id: "A", update: "log('on')" }] } }),
    );
    expect(run.tick().split(" ").sort()).toEqual(["!", "on"]);
    expect(run.tick({ xs: [0] })).toContain("0 true 0 0");
  });

  test("leaves the names of its functions to a graph that has its own", () => {
    const conditions = { found: { params: { x: "number" }, when: "x > 5" } };
    expect(once([1], {}, { conditions, update: "log(found(q))" })).toBe("false");
  });
});

describe("a query with every", () => {
  const costly = { ...score("rate('s', x * n)"), every: 2 };
  const start = (query = costly) => launch(choosing([1, 2], query), { spawn: { blackboard: { n: 1 } } });

  test("keeps one ranking for all four forms until its time has passed", () => {
    const run = start();
    expect([run.tick(), run.tick({ n: -1 }), run.tick()]).toEqual([
      "?s ?s 2 true 2 2,1",
      "2 true 2 2,1",
      "?s ?s 1 true -1 1,2",
    ]);
  });

  test("keeps it through a snapshot, with totals that JSON cannot hold", () => {
    const run = start();
    run.tick({ n: Infinity });
    const copy = run.loaded.restore(JSON.parse(JSON.stringify(run.agent.snapshot())));
    copy.blackboard.n = -1;
    copy.tick(1);
    copy.tick(1);
    expect(run.drain()).toBe("1 true Infinity 1,2 ?s ?s 1 true -1 1,2");
  });

  test.each(["[true, false]", "['a']", "[vec(1, 2)]", "[null]", "[]"])("saves a ranking of %s", (list) => {
    const run = launch(choosing([], { in: list, ...score("rate('s', 1)"), every: 5 }));
    const seen = run.tick().replaceAll("?s ", "");
    run.loaded.restore(JSON.parse(JSON.stringify(run.agent.snapshot()))).tick(1);
    expect(run.drain()).toBe(seen);
  });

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

  test("reads its own file's root context, and each link has a ranking of its own", () => {
    const conditions = { gap: { params: { x: "number" }, when: "abs(x - goal)" } };
    const root = { context: { goal: 0, rest: 0 } };
    const inner = choosing([2, 8], { ...score("-gap(x)"), every: "rest" }, { root, conditions, update: "log(q)" });
    const link = (id, goal, rest) => ({ id, link: "inner", args: { goal, rest } });
    const children = [link("A", "n", 5), link("B", "9 - n", 0)];
    const run = launch(graph({ id: "Top", parallel: true, children }, { graphs: { inner } }));
    expect([run.tick(), run.tick({ n: 9 })]).toEqual(["2 8", "2 2"]);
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
