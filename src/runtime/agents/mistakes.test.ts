import { inspect } from "node:util";
import { expect, test } from "vitest";
import { load } from "../index.ts";

const GRAPH = {
  statewood: 1,
  blackboard: { hp: { type: "number", default: 7 }, spot: { type: "vector" } },
  host: { walk: { returns: "task" } },
  root: { id: "Root", children: [{ id: "Walk", task: "walk()" }] },
};
const host = { walk: { update: () => "running" } };

test("a misspelt or misplaced option is refused, and the group is left as it was", () => {
  const graph = load(GRAPH, { host });
  const group = graph.group();
  expect(() => load(GRAPH, { host, varient: "Rookie" })).toThrow('unknown option "varient". Did you mean "variant"?');
  expect(() => group.spawn({ hp: 3 })).toThrow('unknown option "hp". Did you mean "blackboard"?');
  expect(() => group.spawn(new (class Sprite {})())).toThrow(/options: expected a plain object with any of owner/);
  expect(() => group.restore(graph.spawn().snapshot(), { ownr: 1 })).toThrow('Did you mean "owner"?');
  expect(() => group.tick(1, () => true)).toThrow(/any of only, spread, but found a function/);
  expect(group.size).toBe(0);
  expect(graph.spawn(Object.assign(Object.create(null), { owner: 1 })).owner).toBe(1);
});

test("a path in place of a graph is named as such", () => {
  expect(() => load("ai/guard.statewood.json")).toThrow(/not a path/);
});

test.each([
  ["a generator", function* () {}],
  ["a generator", async function* () {}],
  ["a class", class {}],
])("%s as a task is refused at load, since calling it would run nothing", (found, walk) => {
  expect(() => load(GRAPH, { host: { walk } })).toThrow(`supplies "walk" as ${found}`);
});

test("printing an agent shows where it is and what it holds", () => {
  const owner = { name: "Ann" };
  owner.agent = load(GRAPH, { host }).spawn({ owner });
  expect(inspect(owner.agent, { breakLength: Infinity })).toBe(
    "{ path: 'Walk', status: 'running', time: 0, blackboard: { hp: 7, spot: [ 0, 0, 0 ] } }",
  );
  expect(JSON.stringify(owner)).toBe('{"name":"Ann","agent":{"path":"Walk","status":"running","time":0}}');
});
