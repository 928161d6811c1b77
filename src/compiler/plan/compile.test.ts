import { describe, expect, test } from "vitest";
import { compile } from "./compile.ts";

const graph = (root = {}, keys = {}) => ({ statewood: 1, ...keys, root: { id: "Root", ...root } });
const states = (...ids) => ids.map((id) => ({ id }));
const arrow = (transition) => graph({ children: states("Patrol", "Fight"), transitions: [transition] });
const linked = (root, inner, keys = {}) =>
  graph({ link: "in.json", ...root }, { graphs: { "in.json": inner }, ...keys });
const action = (id) => ({ id, kind: "action" });
const nested = (depth) => ({ id: `S${depth}`, ...(depth > 1 && { children: [nested(depth - 1)] }) });
const many = (count) => Array.from({ length: count }, (_, index) => ({ id: `S${index}` }));
const codes = (source, options) => compile(source, options).problems.map((problem) => problem.code);

describe("an error leaves no plan, and names its place and cause", () => {
  test.each([
    ["empty", " \n", "the file is empty"],
    ["bad-json", '{ "statewood": 1,\n "root": {', "line 2"],
    ["not-a-graph", [], "not a graph"],
    ["newer-version", { statewood: 3, anything: [] }, "version is 3"],
    ["wrong-type", graph({ children: {} }), "Root › children: expected a list"],
    ["wrong-type", graph({}, { blackboard: { hp: { type: "number", default: "1" } } }), "blackboard › hp › default"],
    ["bad-choice", graph({ select: "utilty" }), 'Did you mean "utility"?'],
    ["missing-key", graph({ children: [{}] }), 'Root › child 1: "id" is missing'],
    ["missing-key", graph({ tree: { id: "Not", kind: "invert" } }), 'Not: "child" is missing'],
    ["bad-id", graph({ children: states("a/b") }), '"a/b"'],
    ["bad-id", graph({ children: states("") }), "not empty"],
    ["duplicate-id", graph({ children: states("A"), tree: action("A") }), '"A" is used twice'],
    [
      "unknown-state",
      arrow({ to: "Patorl" }),
      'Root › transition 1 › to: unknown state "Patorl". Did you mean "Patrol"?',
    ],
    ["unknown-state", arrow({ to: "constructor" }), '"constructor"'],
    ["unknown-node", graph({}, { variants: { V: { disabled: ["Rot"] } } }), 'Did you mean "Root"?'],
    ["unknown-variable", graph({}, { variants: { V: { values: { hp: 1 } } } }), "variants › V › values › hp"],
    ["not-inside", graph({ children: [{ id: "A", initial: "B" }, { id: "B" }] }), "A › initial"],
    ["same-region", arrow({ to: ["Patrol", "Fight"] }), '"Patrol" and "Fight"'],
    ["keys-conflict", arrow({ to: "Fight", on: "done", event: "e" }), '"event"'],
    ["keys-conflict", graph({ reactive: true, parallel: true, children: states("A") }), '"reactive"'],
    ["keys-conflict", graph({ reactive: true, select: "random", children: states("A") }), '"reactive"'],
    ["keys-conflict", linked({ children: states("A") }, graph()), '"link"'],
    ["keys-conflict", graph({ tree: action("x"), task: "go()" }, { host: { go: { returns: "task" } } }), '"task"'],
    ["keys-conflict", graph({ timers: [{ after: 1, every: 1, do: "" }] }), "timer 1"],
    ["needs-key", graph({ args: { power: 1 } }), '"link"'],
    ["needs-either", arrow({ when: "true" }), '"to" or "event"'],
    ["needs-either", graph({ timers: [{ do: "" }] }), '"after" or "every"'],
    ["polled-only", arrow({ to: "Fight", event: "e", every: 1 }), '"every"'],
    ["polled-only", arrow({ to: "Fight", on: "immediate", when: "true", for: 1 }), '"for"'],
    ["too-small", arrow({ to: "Fight", after: -1 }), "-1 is too small"],
    ["too-small", graph({ tree: { id: "R", kind: "repeat", count: 0, child: action("x") } }), "R › count"],
    ["too-large", graph({ tree: { id: "P", kind: "parallel", need: 2, children: [action("x")] } }), "Use 1 or less"],
    ["disabled-root", graph({ disabled: true }), "root cannot be disabled"],
    ["reserved-name", graph({}, { blackboard: { not: { type: "flag" } } }), '"not"'],
    ["types-disagree", graph({}, { events: { a: { payload: { n: "number" } }, b: { payload: { n: "ref" } } } }), '"n"'],
    [
      "types-disagree",
      linked({}, graph({}, { host: { f: {} } }), { host: { f: { returns: "task" } } }),
      "in.json › host › f",
    ],
    ["missing-link", linked({ link: "inn.json" }, graph()), 'Did you mean "in.json"?'],
    ["link-cycle", linked({}, graph({ link: "./in.json" })), "in.json"],
    [
      "link-needs-tree",
      linked({ link: undefined, tree: { id: "L", kind: "link", link: "in.json" } }, graph()),
      '"in.json"',
    ],
    ["not-a-link", graph({}, { variants: { V: { links: { Root: "x" } } } }), '"Root" is not a link'],
    ["unknown-parameter", linked({ args: { powr: 1 } }, graph({ context: { power: 0 } })), 'Did you mean "power"?'],
    ["type-mismatch", linked({ args: { power: "'high'" } }, graph({ context: { power: 0 } })), "Root › args › power"],
    ["unknown-name", linked({}, graph({ update: "log(x)" })), "in.json › Root › update"],
    ["definition-cycle", graph({}, { conditions: { a: "b", b: "!a" } }), "cycle"],
    ["depends-on-place", graph({}, { conditions: { old: { when: "stateTime > 1", every: 1 } } }), '"stateTime"'],
    [
      "fails-here",
      graph(
        { context: { hp: "" }, canEnter: "low" },
        { blackboard: { hp: { type: "number" } }, conditions: { low: "hp < 1" } },
      ),
      '"low"',
    ],
  ])("%s (%#)", (code, source, said) => {
    const { plan, problems } = compile(source);
    expect(plan).toBeUndefined();
    expect(new Set(problems.map((problem) => `${problem.severity} ${problem.code}`))).toEqual(
      new Set([`error ${code}`]),
    );
    expect(problems[0].message).toContain(said);
  });

  test("an unknown variant", () => {
    const { problems } = compile(graph({}, { variants: { Archer: {} } }), { variant: "archer" });
    expect(problems).toMatchObject([{ code: "unknown-variant", values: { nearest: "Archer" } }]);
  });

  test("all the problems come together", () => {
    const source = graph({ enter: "x = 1", next: 5, transitions: [null, { to: "Nowhere" }] });
    expect(codes(source).sort()).toEqual(["bad-choice", "unknown-name", "unknown-state", "wrong-type"]);
  });
});

test.each([
  ["unknown-key", graph({ chidlren: [] }), 'Did you mean "children"?'],
  ["unusable-name", graph({}, { blackboard: { "max hp": { type: "number" } } }), '"max hp"'],
  [
    "ignored-key",
    linked(
      { link: undefined, tree: { id: "L", kind: "link", link: "in.json" } },
      graph({ tree: action("x"), enter: "" }),
    ),
    '"enter"',
  ],
])("%s is a warning, and the graph is kept as it is", (code, source, said) => {
  const before = structuredClone(source);
  const { plan, graph: kept, problems } = compile(source);
  expect([plan.root.id, kept]).toEqual(["Root", before]);
  expect(problems).toMatchObject([{ severity: "warning", code, message: expect.stringContaining(said) }]);
});

describe("limits", () => {
  test("20,000 nodes and 64 levels", () => {
    expect([codes(graph({ children: many(19_999) })), codes(graph(nested(64)))]).toEqual([[], []]);
    expect([codes(graph({ children: many(20_000) })), codes(graph(nested(65)))]).toEqual([
      ["too-many-nodes"],
      ["too-deep"],
    ]);
  });

  test("20 MB, counted in bytes", () => {
    const noted = (note) => JSON.stringify(graph({ note }));
    expect([codes(noted("a".repeat(7e6))), codes(noted("血".repeat(7e6)))]).toEqual([[], ["file-too-large"]]);
  });

  test("links count as they expand", () => {
    const fanning = (path) => graph({ children: many(10).map(({ id }) => ({ id, link: `${path}x` })) });
    expect(codes(fanning(""), { links: (path) => (path.length < 12 ? fanning(path) : graph()) })).toEqual([
      "too-many-nodes",
    ]);
    expect(codes(graph({ link: "x" }), { links: (path) => graph({ link: `${path}x` }) })).toEqual(["too-deep"]);
  });

  test("named conditions that double at each level are refused", () => {
    const conditions = Object.fromEntries(many(60).map(({ id }, at) => [id, at ? `S${at - 1} && S${at - 1}` : "true"]));
    expect(codes(graph({ canEnter: "S59" }, { conditions }))[0]).toBe("expansion-too-large");
  });
});
