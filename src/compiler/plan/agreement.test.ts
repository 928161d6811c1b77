import { describe, expect, test } from "vitest";
import { compile } from "./compile.ts";

/** A graph with these declarations, whose states link to these paths. */
const graph = (keys: object, ...links: string[]) => ({
  statewood: 2,
  ...keys,
  root: { id: "Root", children: links.map((link, index) => ({ id: `To${index}`, link })) },
});
const running = (keys: object, enter: string) => ({ statewood: 2, ...keys, root: { id: "Root", enter } });
const speed = (keys: object) => ({ blackboard: { speed: { type: "number", ...keys } } });
const numbers = (names: string) => names.split(" ").map((name) => ({ name, type: "number" }));
const hit = (names: string) => ({ events: { hit: { payload: numbers(names) } } });
const roll = (names: string) => ({ host: { roll: { params: numbers(names) } } });
const [SLOW, FAST] = [speed({ default: 2 }), speed({ default: 7 })];

const codes = (main: object, links: Record<string, object>, variant?: string) =>
  compile(main, { links, variant }).problems.map(({ severity, code }) => `${severity} ${code}`);
const siblings = (a: object, b: object, outer = {}) => codes(graph(outer, "a", "b"), { a: graph(a), b: graph(b) });
const DISAGREE = ["error links-disagree"];
const MISORDERED = ["error order-disagrees"];

test("two linked files with different defaults are an error that names both", () => {
  const { plan, problems } = compile(graph({}, "a", "b"), { links: { a: graph(SLOW), b: graph(FAST) } });
  expect(plan).toBeUndefined();
  expect(problems[0].message).toMatch(/^b › blackboard › speed › default: .* is 7 in "b" and 2 in "a"\./);
});

describe.each([
  ["a default and none", SLOW, speed({}), DISAGREE],
  ["const", speed({}), speed({ const: true }), DISAGREE],
  ["shared", speed({ shared: true }), speed({}), DISAGREE],
  ["buffers", { events: { hit: { buffer: 1 } } }, { events: { hit: {} } }, DISAGREE],
  [
    "what a buffer reads",
    { events: { hit: { buffer: "late" } }, conditions: { late: "1" } },
    { events: { hit: { buffer: "late" } }, conditions: { late: "2" } },
    DISAGREE,
  ],
  ["the order of a payload", hit("damage push"), hit("push damage"), MISORDERED],
  ["previews", { host: { bark: { preview: "log(1)" } } }, { host: { bark: {} } }, ["warning previews-disagree"]],
])("%s", (_, a, b, expected) => {
  test("are reported whichever link comes first", () => {
    expect([siblings(a, b), siblings(b, a)]).toEqual([expected, expected]);
  });
  test("are settled by the outer graph", () => {
    expect(siblings(a, b, b)).toEqual([]);
  });
});

test("other spellings, hints, parameter names and a part of a payload are no disagreement", () => {
  const home = (point: number[]) => ({ blackboard: { home: { type: "vector", default: point } } });
  expect(siblings(speed({ default: 0, const: false, max: 3 }), speed({ note: "Fast." }))).toEqual([]);
  expect(siblings(home([1, 2]), home([1, 2, 0]))).toEqual([]);
  expect(siblings({ events: { hit: { buffer: 1 } } }, { events: { hit: { buffer: " 1" } } })).toEqual([]);
  expect(siblings(roll("min max"), { host: { roll: { params: { low: "number", high: "number" } } } })).toEqual([]);
  expect(siblings(hit("damage push"), hit("push"))).toEqual([]);
});

test("at any depth, only a graph that lies round every use of a file overrules it", () => {
  const links = { slow: graph(SLOW), fast: graph(FAST), plain: graph({}, "fast"), over: graph(SLOW, "fast") };
  expect(codes(graph({}, "slow", "plain"), links)).toEqual(DISAGREE);
  expect(codes(graph({}, "slow", "over"), links)).toEqual([]);
  expect(codes(graph({}, "over", "plain"), links)).toEqual(DISAGREE);
  expect(codes(graph({}, "both"), { ...links, both: graph(speed({}), "slow", "plain") })).toEqual([]);
});

test("links in trees and in variants count", () => {
  const leaf = (keys: object) => ({ statewood: 2, ...keys, root: { id: "Root", tree: { id: "Act", kind: "action" } } });
  const children = ["a", "b"].map((link) => ({ id: link, kind: "link", link }));
  const tree = { statewood: 2, root: { id: "Root", tree: { id: "Both", kind: "sequence", children } } };
  expect(codes(tree, { a: leaf(SLOW), b: leaf(FAST) })).toEqual(DISAGREE);

  const main = graph({ variants: { quick: { links: { To1: "fast" } } } }, "slow", "slow");
  const links = { slow: graph(SLOW), fast: graph(FAST) };
  expect([codes(main, links), codes(main, links, "quick")]).toEqual([[], DISAGREE]);
});

test("not even the outer graph may give a call's arguments other meanings", () => {
  expect(siblings(roll("min max"), roll("max min"))).toEqual(MISORDERED);
  expect(codes(graph(roll("min max"), "a"), { a: graph(roll("max min")) })).toEqual(MISORDERED);

  const raising = (fields: string, code: string) =>
    codes(graph(hit("damage push"), "a"), { a: running(hit(fields), code) });
  expect(raising("push damage", "raise('hit', 1, 2)")).toEqual(MISORDERED);
  expect(raising("push", "raise('hit', 1)")).toEqual(MISORDERED);
  expect([raising("damage", "raise('hit', 1)"), raising("push", "raise('hit')")]).toEqual([[], []]);
});

test("a curve counts where code calls it, and not where a field has its name", () => {
  const declaring = (buffer: string, top: number) => ({
    types: { Unit: { fields: { near: "number" } } },
    owner: "Unit",
    curves: { near: [[0, top]] },
    events: { hit: { buffer } },
  });
  expect(siblings(declaring("self.near", 1), declaring("self.near", 2))).toEqual([]);
  expect(siblings(declaring("near(1)", 1), declaring("near(1)", 2))).toEqual(DISAGREE);
});
