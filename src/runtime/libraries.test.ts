import { describe, expect, test } from "vitest";
import { compile } from "../compiler/plan/compile.ts";
import { load } from "./load.ts";
import { mount, unmount } from "./mount.ts";

const graph = (root, keys = {}) => ({ statewood: 2, ...keys, root: { id: "Root", ...root } });
const found = (source, links = {}) =>
  compile(source, { links }).problems.map(({ code, place }) =>
    [code, place.file, place.node, ...place.path].filter(Boolean).join(" "),
  );

describe("a typed context entry", () => {
  test.each([
    [{ type: "Actr" }, "unknown-type Root context x type"],
    [{ type: "number", default: "a" }, "wrong-type Root context x default"],
    [{ default: 1 }, "missing-key Root context x"],
    [{ type: "number", const: true }, "unknown-key Root context x const"],
  ])("%j is reported", (x, problem) => {
    expect(found(graph({ context: { x } }))).toEqual([problem]);
  });

  test("needs version 2", () => {
    const root = { context: { x: { type: "number" } } };
    expect(found(graph(root, { statewood: 1 }))).toEqual(["needs-version Root context x"]);
  });

  test("checks the argument that stands for it, even if it is an empty list", () => {
    const part = graph({ context: { names: { type: "string[]", default: [] } } });
    expect(found(graph({ link: "part", args: { names: "[1]" } }), { part })).toEqual(["type-mismatch Root args names"]);
  });

  test.each([true, false])("that is a flag falls once a check has seen it (interpret: %s)", (interpret) => {
    const children = [{ id: "A", transitions: [{ to: "B", when: "go" }] }, { id: "B" }];
    const agent = load(graph({ context: { go: { type: "flag" } }, children }), { interpret }).spawn();
    agent.context("Root").go = true;
    agent.tick(1);
    agent.tick(1);
    expect([agent.leaves, agent.context("Root").go]).toEqual([["B"], false]);
  });
});

describe("outputs", () => {
  const blackboard = { hp: { type: "number" }, most: { type: "number", const: true }, name: { type: "string" } };
  const part = graph({ context: { value: 5 }, update: "value += 1" });
  const middle = graph({ context: { passed: 0 }, link: "part", outputs: { value: "passed" } });
  const links = { part, middle };
  const caller = (link) => graph({ children: [{ id: "L", link: "part", ...link }] }, { blackboard });

  test.each([
    [{ outputs: { value: "name" } }, "output-type L outputs value"],
    [{ outputs: { value: "most" } }, "output-read-only L outputs value"],
    [{ outputs: { value: "hp + 1" } }, "unknown-variable L outputs value"],
    [{ outputs: { valeu: "hp" } }, "unknown-parameter L outputs valeu"],
    [{ outputs: { value: "hp" }, args: { value: 1 } }, "output-and-argument L outputs value"],
    [{ link: "middle", args: { passed: "hp" } }, "output-read-only middle Root outputs value"],
    [{ link: undefined, outputs: { value: "hp" } }, "needs-key L outputs"],
  ])("%j is reported", (link, problem) => {
    expect(found(caller(link), links)).toEqual([problem]);
  });

  test("the game, a trace and a snapshot all see the caller's variable", () => {
    const loaded = load(caller({ link: "middle", outputs: { passed: "hp" } }), { links });
    const writes = [];
    const agent = loaded.spawn({ trace: (entry) => entry.type === "write" && writes.push([entry.name, entry.holder]) });
    agent.context("L/Root/Root").value = 10;
    agent.tick(1);
    expect(agent.blackboard.hp).toBe(11);
    expect(writes).toEqual([
      ["hp", undefined],
      ["hp", undefined],
    ]);
    expect(JSON.stringify(agent.snapshot())).not.toContain('"name":"passed"');
    expect(loaded.restore(agent.snapshot()).context("L/Root").passed).toBe(11);
  });
});

describe("a link's links", () => {
  const shell = graph({ children: [{ id: "Mind", link: "idle", args: { pace: 1 } }, { id: "Dead" }] });
  const links = { shell, idle: graph({ context: { pace: 0 } }), melee: graph({}), again: graph({ link: "shell" }) };
  const enemy = (inner, keys?) => graph({ children: [{ id: "Body", link: "shell", links: inner }] }, keys);

  test.each([
    [{ Mind: "melee" }, []],
    [{ Mnid: "melee" }, ["unknown-node Body links Mnid"]],
    [{ "Mind/Deep": "melee" }, ["unknown-node Body links Mind/Deep"]],
    [{ Dead: "melee" }, ["not-a-link Body links Dead"]],
    [{ Mind: "mele" }, ["missing-link Body links Mind"]],
    [{ Mind: "shell" }, ["link-cycle Body links Mind"]],
    [{ Mind: "again" }, ["link-cycle again Root link"]],
  ])("%j gives %j", (inner, problems) => {
    expect(found(enemy(inner), links)).toEqual(problems);
  });

  test("may name nothing in the graph that a variant puts in place of the shell", () => {
    const source = enemy({ Mind: "melee" }, { variants: { Bare: { links: { Body: "melee" } } } });
    expect(compile(source, { links, variant: "Bare" }).problems).toEqual([]);
  });
});

describe("bind by file", () => {
  const melee = graph({ children: [{ id: "Attack" }, { id: "Feint", disabled: true }] });
  const links = { "ai/melee.statewood.json": melee, "ranged.statewood.json": graph({}) };
  const uses = ["A", "B"].map((id) => ({ id, link: "ai/melee.statewood.json" }));
  const variants = { Far: { links: { A: "ranged.statewood.json", B: "ranged.statewood.json" } } };
  const twice = graph({ parallel: true, children: uses }, { variants });
  const KEY = "ai/melee.statewood.json#Attack";
  const noting = (notes, name) => ({ enter: () => void notes.push(name) });

  test("binds every use, but for one that is bound by its own id", () => {
    const notes = [];
    load(twice, { links, bind: { [`./${KEY}`]: noting(notes, "all") } }).spawn();
    load(twice, { links, bind: { "B/Attack": noting(notes, "one"), [KEY]: noting(notes, "all") } }).spawn();
    expect(notes).toEqual(["all", "all", "all", "one"]);
  });

  test.each(["ai/melee.statewood.json#Atack", "ai/mele.statewood.json#Attack", "melee.statewood.json#Attack"])(
    "refuses %s",
    (name) => {
      expect(() => load(twice, { links, bind: { [name]: () => {} } })).toThrow(`Did you mean "${KEY}"?`);
    },
  );

  test("takes a node that is disabled, and a file that only another variant runs", () => {
    const bind = { [KEY]: () => {}, "ai/melee.statewood.json#Feint": () => {} };
    for (const variant of [undefined, "Far"]) expect(load(twice, { links, bind, variant }).warnings).toEqual([]);
  });

  test("refuses a file that the graph cannot run", () => {
    expect(() => load(graph({}), { bind: { [KEY]: () => {} } })).toThrow("unknown node");
  });

  test("reaches a use that is mounted later, and ends with the last use", () => {
    const notes = [];
    const source = graph({ parallel: true, children: [uses[0], { id: "Rest" }] });
    const agent = load(source, { links, bind: { [KEY]: noting(notes, "in") } }).spawn();
    mount(agent, "Root", uses[1], { links });
    agent.tick(1);
    expect(notes).toEqual(["in", "in"]);
    unmount(agent, "A");
    unmount(agent, "B");
    expect(agent.leaves).toEqual(["Rest"]);
  });
});
