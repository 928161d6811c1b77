import { describe, expect, test } from "vitest";
import { compile } from "./compile.ts";

const shared = (keys = {}) => ({ statewood: 2, ...keys });
const graph = (uses, keys = {}, root = {}) => ({ statewood: 2, uses, ...keys, root: { id: "Root", ...root } });
const hp = { type: "number", default: 100, min: 0, const: true };
const game = shared({ blackboard: { hp } });

const codesOf = (main, links) => compile(main, { links }).problems.map(({ code }) => code);

describe("finding a shared file", () => {
  test.each([
    ["an object of links", graph(["game"]), { game }],
    ["a function that gives text", graph(["game"]), () => JSON.stringify(game)],
    ["the graphs that it carries", graph(["./game"], { graphs: { game } }), undefined],
    ["a path from the file that uses it", graph(["ai/all"]), { "ai/all": shared({ uses: ["../game"] }), game }],
    ["two ways", graph(["a", "b", "game"]), { a: shared({ uses: ["game"] }), b: shared({ uses: ["./game"] }), game }],
  ])("through %s", (_, main, links) => {
    const { plan, problems, files } = compile(main, { links });
    expect(problems).toEqual([]);
    expect(plan.blackboard.get("hp")).toMatchObject({ initial: 100, isConst: true });
    expect(files.has("game")).toBe(true);
  });

  test.each([
    ["missing-shared", { gam: game }, { path: ["uses", 0] }],
    ["uses-graph", { game: graph([]) }, { path: ["uses", 0] }],
    ["uses-cycle", { game: shared({ uses: ["game"] }) }, { file: "game", path: ["uses", 0] }],
    ["uses-cycle", { game: shared({ uses: ["b"] }), b: shared({ uses: ["game"] }) }, { file: "b", path: ["uses", 0] }],
    ["empty", { game: "" }, { file: "game", path: [] }],
    ["missing-key", { game: { ...game, statewood: 1 } }, { file: "game", path: [] }],
  ])("%s is the only problem, however many names are then unknown", (code, links, place) => {
    const { plan, problems } = compile(graph(["game"], {}, { enter: "log(hp)" }), { links });
    expect(plan).toBeUndefined();
    expect(problems).toMatchObject([{ code, place, severity: "error" }]);
  });

  test("a cycle is spelt out", () => {
    const links = { a: shared({ uses: ["b"] }), b: shared({ uses: ["a"] }) };
    expect(compile(graph(["a"]), { links }).problems[0].message).toContain("a → b → a");
  });

  test("a chain without end is refused", () => {
    expect(codesOf(graph(["x"]), (path) => shared({ uses: [`${path}x`] }))).toEqual(["uses-too-deep"]);
  });

  test("version 1 passes over the key", () => {
    expect(codesOf({ ...graph(["nowhere"]), statewood: 1 })).toEqual(["unknown-key"]);
  });

  test("a shared file is no graph, and is checked by itself only on request", () => {
    expect(codesOf(game)).toEqual(["shared-not-graph"]);
    expect(codesOf(graph([], {}, { link: "game" }), { game })).toEqual(["shared-not-graph"]);
    const broken = shared({ conditions: { low: "hp < 5" }, scenarios: [] });
    expect(compile(broken, { orShared: true }).problems.map(({ code }) => code)).toEqual([
      "not-shared",
      "unknown-name",
    ]);
  });

  test("an error in a shared file is placed there", () => {
    const { problems } = compile(graph(["game"]), { links: { game: shared({ conditions: { low: "hp < 5" } }) } });
    expect(problems).toMatchObject([{ code: "unknown-name", place: { file: "game", path: ["conditions", "low"] } }]);
  });
});

describe("one name in two files", () => {
  const list = { blackboard: { all: { type: "number[]" } } };
  const actor = { types: { Actor: { fields: { hp: "number" } }, Door: {} } };
  const both = (first, second) => ({ a: shared(first), b: shared(second) });

  test.each([
    [{ blackboard: { x: { type: "number" } } }, { blackboard: { x: { type: "number", default: 1 } } }],
    [{ events: { hit: {} } }, { events: { hit: { buffer: 1 } } }],
    [{ host: { f: { preview: "log(1)" } } }, { host: { f: { preview: "log(2)" } } }],
    [
      { host: { f: { params: { a: "number", b: "number" } } } },
      { host: { f: { params: { b: "number", a: "number" } } } },
    ],
    [{ conditions: { c: "true" } }, { conditions: { c: "false" } }],
    [{ conditions: { c: "true" } }, { curves: { c: [[0, 1]] } }],
    [{ curves: { c: [[0, 0]] } }, { curves: { c: [[0, 1]] } }],
    [{ ...list, queries: { q: { each: "x", in: "all" } } }, { queries: { q: { each: "y", in: "all" } } }],
    [{ claims: { c: { limit: 1 } } }, { claims: { c: { limit: 2 } } }],
    [actor, { types: { Actor: {} } }],
    [{ ...actor, objects: { wolf: { hp: 1 } } }, { objects: { wolf: { hp: 2 } } }],
    [{ ...actor, owner: "Actor" }, { owner: "Door" }],
  ])("%j differs from %j", (first, second) => {
    const [problem] = compile(graph(["a", "b"]), { links: both(first, second) }).problems;
    expect(problem).toMatchObject({ code: "uses-disagree", severity: "error", place: { file: "b" } });
    expect(problem.message).toContain('"b" and "a"');
    if (!second.blackboard) expect(codesOf(graph(["a"], second), both(first))[0]).toBe("uses-disagree");
  });

  test.each([
    [
      { blackboard: { x: { type: "vector" } } },
      { blackboard: { x: { const: false, default: [0, 0], type: "vector" } } },
    ],
    [{ conditions: { c: "1<2" } }, { conditions: { c: { when: "1 < 2", note: "always" } } }],
    [{ host: { f: { params: { a: "number" } } } }, { host: { f: { params: [{ name: "a", type: "number" }] } } }],
    [
      { events: { hit: { payload: { a: "number" } } } },
      { events: { hit: { payload: [{ type: "number", name: "a" }] } } },
    ],
    [{ claims: { c: { limit: 1 } } }, { claims: { c: { limit: "1" } } }],
    [actor, actor],
  ])("%j is the same as %j", (first, second) => {
    expect(codesOf(graph(["a", "b"]), both(first, second))).toEqual([]);
  });

  test("the spacing of a type is no difference", () => {
    const links = { game: shared({ blackboard: { hate: { type: "map<string, number>" } } }) };
    const hate = { type: "map<string,number>", default: [["wolf", 1]] };
    const defaultOf = (main) => compile(main, { links }).plan.blackboard.get("hate").initial;
    expect(defaultOf(graph(["game"], { blackboard: { hate } }))).toEqual(
      defaultOf(graph([], { blackboard: { hate } })),
    );
  });

  test("a graph gives a variable its own default, and inherits the rest", () => {
    const again = (keys) => compile(graph(["game"], { blackboard: { hp: keys } }), { links: { game } });
    expect(again({ type: "number", default: 5 }).plan.blackboard.get("hp")).toMatchObject({
      initial: 5,
      isConst: true,
    });
    expect(again({ type: "number", min: 0 }).plan.blackboard.get("hp").initial).toBe(100);
    for (const [key, value] of Object.entries({ type: "string", min: 1, max: 9, const: false, shared: true }))
      expect(again({ type: "number", [key]: value }).problems).toMatchObject([{ code: "redeclared", values: { key } }]);
    expect(again({ type: "number", default: "x" }).problems[0].place).toEqual({
      path: ["blackboard", "hp", "default"],
    });
  });
});

describe("a variable with the name of a condition", () => {
  const [variable, condition] = [{ blackboard: { hurt: { type: "boolean" } } }, { conditions: { hurt: "true" } }];
  const links = { v: shared(variable), c: shared(condition), inner: graph(["c"]) };

  test.each([
    [graph(["v", "c"]), '"c" defines "hurt", but "v" has'],
    [graph(["c", "v"]), '"c" defines "hurt", but "v" has'],
    [graph(["c"], variable), '"c" defines "hurt", but the main graph has'],
    [graph(["v"], condition), 'defines "hurt", but "v" has'],
    [graph([], variable, { link: "inner" }), '"c" defines "hurt", but the main graph has'],
  ])("is an error that names both files: %#", (main, message) => {
    const { plan, problems } = compile(main, { links });
    expect([plan, problems]).toMatchObject([undefined, [{ message: expect.stringContaining(message) }]]);
  });

  test("is fine if the condition has to be called", () => {
    const hurt = { params: [{ name: "by", type: "number" }], when: "by > 1" };
    expect(codesOf(graph(["v"], { conditions: { hurt } }, { update: "hurt = hurt(2)" }), links)).toEqual([]);
  });
});

test("a graph whose root is misspelt is not taken for a shared file", () => {
  const { problems } = compile({ statewood: 2, Root: { id: "Root" } }, { orShared: true });
  expect(problems.map(({ code }) => code).sort()).toEqual(["missing-key", "unknown-key"]);
});
