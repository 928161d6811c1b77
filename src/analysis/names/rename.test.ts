import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describePlace } from "../../compiler/graph/problem.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { findUses, mentionsIn } from "./mentions.ts";
import { namedKey } from "./names.ts";
import { rename, renameRefusal } from "./rename.ts";

const number = { type: "number" };
const graph = (keys) => ({ statewood: 1, root: { id: "Root" }, ...keys });
const variable = (name) => ({ kind: "variable", name });

describe("renaming a variable", () => {
  const file = graph({
    blackboard: { x: number, pos: { type: "vector" } },
    events: { hit: { payload: { x: "number" }, buffer: "x" } },
    host: { x: { params: { a: "number" }, preview: "x = a" }, own: { params: { x: "number" }, preview: "log(x)" } },
    root: {
      id: "Root",
      note: "x",
      enter: "x(x); log('x', pos.x, event.x)\r\nx += x",
      children: [
        { id: "Hides", context: { x: 1 }, update: "x++" },
        { id: "x", timers: [{ after: "x", do: "x = (" }] },
      ],
    },
    variants: { Big: { values: { x: 2 } } },
    scenarios: [{ blackboard: { x: 1 }, steps: [{ set: { x: 2 }, expect: { blackboard: { x: 3 }, log: ["x"] } }] }],
    graphs: { part: graph({ blackboard: { x: number }, root: { id: "Part", canEnter: "x > 0" } }) },
  });
  const renamed = rename(file, variable("x"), "血量");

  test("goes by scope, not by text", () => {
    expect(renamed.root.enter).toBe("x(血量); log('x', pos.x, event.x)\r\n血量 += 血量");
    expect(renamed.root.note).toBe("x");
    expect(renamed.root.children[0]).toBe(file.root.children[0]);
    expect(renamed.host).toEqual({ ...file.host, x: { ...file.host.x, preview: "血量 = a" } });
  });

  test("reaches half-typed code, variants, scenarios and carried graphs", () => {
    expect(Object.keys(renamed.blackboard)).toEqual(["血量", "pos"]);
    expect(renamed.root.children[1]).toEqual({ id: "x", timers: [{ after: "血量", do: "血量 = (" }] });
    expect(renamed.events.hit).toEqual({ payload: { x: "number" }, buffer: "血量" });
    expect(renamed.variants.Big.values).toEqual({ 血量: 2 });
    expect(renamed.scenarios).toEqual([
      { blackboard: { 血量: 1 }, steps: [{ set: { 血量: 2 }, expect: { blackboard: { 血量: 3 }, log: ["x"] } }] },
    ]);
    expect(renamed.graphs.part).toMatchObject({ blackboard: { 血量: number }, root: { canEnter: "血量 > 0" } });
  });

  test("takes the names that every object inherits", () => {
    const odd = rename(rename(file, variable("x"), "__proto__"), variable("__proto__"), "constructor");
    expect(rename(odd, variable("constructor"), "x")).toEqual(file);
  });

  test("lists the uses without the declarations", () => {
    expect(findUses(file, variable("pos")).map(describePlace)).toEqual(["Root › enter"]);
  });
});

test("an event takes its family along", () => {
  const file = graph({
    events: { hit: {}, "hit.fire": {}, hitch: {} },
    root: {
      id: "Root",
      enter: `raise("hit.fire"); log('hit')`,
      listen: [{ event: ["hit", "hitch"], do: "if (event.name == 'hit') {}" }],
    },
    scenarios: [{ steps: [{ send: ["hit", { name: "hit.fire" }] }] }],
  });
  expect(rename(file, { kind: "event", name: "hit" }, "it's")).toEqual(
    graph({
      events: { "it's": {}, "it's.fire": {}, hitch: {} },
      root: {
        id: "Root",
        enter: `raise("it's.fire"); log('hit')`,
        listen: [{ event: ["it's", "hitch"], do: "if (event.name == 'it\\'s') {}" }],
      },
      scenarios: [{ steps: [{ send: ["it's", { name: "it's.fire" }] }] }],
    }),
  );
});

test("a host function is followed into bare tasks and scenarios' answers", () => {
  const file = graph({
    host: { go: { returns: "task" } },
    root: { id: "Root", task: "go" },
    scenarios: [{ host: { "go(8)": "running" }, steps: [] }],
  });
  expect(rename(file, { kind: "host", name: "go" }, "walk")).toMatchObject({
    root: { task: "walk" },
    scenarios: [{ host: { "walk(8)": "running" } }],
  });
});

test("context entries that one condition reads keep one name", () => {
  const state = (id, canEnter) => ({ id, context: { range: 1 }, canEnter });
  const file = graph({
    conditions: { near: "range < 2" },
    root: { id: "Root", children: [state("A", "near"), state("B", "near"), state("C", "range > 0")] },
  });
  const renamed = rename(file, { kind: "context", name: "range", owner: "A" }, "reach");
  expect(renamed.conditions.near).toBe("reach < 2");
  expect(renamed.root.children.flatMap((child) => Object.keys(child.context))).toEqual(["reach", "reach", "range"]);
});

test("a linked root's parameter is followed into another file of the folder", () => {
  const other = graph({ root: { id: "Root", link: "../parts/gun", args: { power: "power" }, context: { power: 2 } } });
  const power = { kind: "context", name: "power", file: "parts/gun" };
  expect(rename(other, power, "force", "enemies/orc").root).toEqual({ ...other.root, args: { force: "power" } });
  expect(rename(other, power, "force", "deep/er/orc")).toBe(other);
});

test.each([
  ["", "empty"],
  ["two words", "unspellable"],
  ["not", "reserved"],
  ["mana", "taken"],
  ["local", "captures"],
  ["time", "captures"],
  ["hurt", "captures"],
  ["typo", undefined],
  ["distance", undefined],
])("renaming a variable to %j is refused as %s", (to, refusal) => {
  const file = graph({
    blackboard: { hp: number, mana: number },
    conditions: { hurt: "true" },
    root: { id: "Root", context: { local: 1 }, enter: "log(hp, time, hurt, typo, distance(vec(0, 0), vec(1, 1)))" },
  });
  expect(renameRefusal(file, variable("hp"), to)).toBe(refusal);
});

test.each(readdirSync("conformance/cases"))("whatever %s declares can be renamed, and renamed back", (name) => {
  const file = JSON.parse(readFileSync(`conformance/cases/${name}`, "utf8"));
  const codes = (each) => compile(each).problems.map(({ code }) => code);
  const declared = mentionsIn(file).filter((mention) => mention.declares);
  for (const { named } of new Map(declared.map((mention) => [namedKey(mention.named), mention])).values()) {
    expect(renameRefusal(file, named, "新名")).toBeUndefined();
    const renamed = rename(file, named, "新名");
    expect(renamed).not.toEqual(file);
    expect(codes(renamed)).toEqual(codes(file));
    expect(JSON.stringify(rename(renamed, { ...named, name: "新名" }, named.name))).toBe(JSON.stringify(file));
  }
});

test("a rename follows into the characters of the scene that run this graph", () => {
  const cast = (name, variant) =>
    graph({
      blackboard: { [name]: number },
      variants: { [variant]: {} },
      scene: {
        characters: [
          { variant, values: { [name]: 1 } },
          { graph: "other", variant: "Old", values: { x: 1 } },
        ],
      },
    });
  expect(rename(cast("x", "Old"), variable("x"), "y")).toEqual(cast("y", "Old"));
  expect(rename(cast("x", "Old"), { kind: "variant", name: "Old" }, "New")).toEqual(cast("x", "New"));
});

test("a damaged graph is renamed as far as it can be read, even where two nodes have one id", () => {
  const damaged = (name) =>
    graph({
      blackboard: { [name]: number },
      variants: { broken: null },
      root: {
        id: "Root",
        children: [
          { id: "Twin", enter: `${name}++`, context: { a: 1 } },
          { id: "Twin", enter: `log(1, ${name})`, link: 5, args: { a: name } },
          { id: "Twin" },
        ],
      },
    });
  expect(rename(damaged("x"), variable("x"), "far")).toEqual(damaged("far"));
});

describe("in the list form", () => {
  const numbers = (...names) => names.map((name) => ({ name, type: "number" }));
  const file = (field, parameter) =>
    graph({
      statewood: 2,
      blackboard: { low: number },
      events: { hit: { payload: numbers("push", field) }, heal: { payload: { [field]: "number" } } },
      host: { roll: { params: numbers(parameter, "high"), returns: "number", preview: `${parameter} + high` } },
      conditions: { under: { when: "low < 1", params: numbers("low") } },
      root: { id: "Root", enter: `log(low, event.${field})` },
    });
  const low = { kind: "parameter", name: "low", owner: "host/roll" };

  test("a field and a parameter are renamed where they stand, with their uses", () => {
    expect(rename(file("damage", "low"), { kind: "field", name: "damage" }, "harm")).toEqual(file("harm", "low"));
    expect(rename(file("damage", "low"), low, "least")).toEqual(file("damage", "least"));
    expect(renameRefusal(file("damage", "low"), low, "high")).toBe("taken");
  });

  test("a parameter hides a variable", () => {
    expect(findUses(file("damage", "low"), variable("low")).map(describePlace)).toEqual(["Root › enter"]);
  });
});

test("renaming an event follows its name through variables, and leaves other text", () => {
  const named = (name) =>
    graph({
      blackboard: { last: { type: "string", default: name }, word: { type: "string", default: "hit" } },
      root: {
        id: "Root",
        listen: [{ event: name, do: "last = event.name" }],
        update: `if (last == '${name}' || last == "${name}.fire" || word == 'hit') { last = 'none' }`,
      },
    });
  expect(rename(named("hit"), { kind: "event", name: "hit" }, "struck")).toEqual(named("struck"));
  expect(findUses(named("hit"), { kind: "event", name: "none" })).toEqual([]);
});
