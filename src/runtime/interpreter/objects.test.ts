import { describe, expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { defineGraph, load, swap } from "../index.ts";

const graphOf = (update: string, more: Partial<Graph> = {}): Graph => ({
  statewood: 2,
  types: { Actor: { fields: { hp: "number", at: "vector", foe: "Actor", pack: "Actor[]", awake: "boolean" } } },
  owner: "Actor",
  blackboard: { target: { type: "Actor" } },
  root: { id: "Root", update },
  ...more,
});

/** Tracing makes a read go the way that a recorded one does, so each rule is tested on both ways. */
describe.each([
  ["unwatched", undefined],
  ["traced", () => undefined],
])("%s", (_name, trace) => {
  function start(update: string, owner: unknown, options = {}) {
    const lines: string[] = [];
    const onError = (error) => lines.push(error.message);
    const agent = load(graphOf(update), { onLog: (line) => lines.push(line), onError, ...options }).spawn({
      owner,
      trace,
    });
    return () => {
      agent.tick(1);
      return lines.splice(0).join("\n");
    };
  }

  test("a field is the property of that name, read at each use", () => {
    let reads = 0;
    const foe = {
      get hp() {
        return ++reads;
      },
      at: { x: 3, y: 4 },
    };
    const tick = start("log(self.foe.hp, self.foe.hp, length(self.foe.at), self.pack[0] == self.foe)", {
      foe,
      pack: [foe],
    });
    expect([tick(), tick()]).toEqual(["1 2 5 true", "3 4 5 true"]);
  });

  test("a field of null is its type's default, and the game is not asked", () => {
    const fields = { Actor: { hp: () => 9 } };
    const code = "log(self.foe.hp, self.foe.foe == null, length(self.foe.pack), self.foe.at.x, self.foe.awake)";
    expect([start(code, {}, { fields })(), start(code, undefined)()]).toEqual(["0 true 0 0 false", "0 true 0 0 false"]);
  });

  test("`fields` reads in place of the property, also from an id", () => {
    const fields = { Actor: { hp: (id) => [10, 20][id], foe: (id) => 1 - id } };
    expect(start("log(self.hp, self.foe.hp)", 1, { fields })()).toBe("20 10");
  });

  test.each([
    ["self.hp", { hp: "full" }, /"Actor.hp" returned "full", but it has to return a number/],
    ["self.hp", { health: 1 }, /"Actor.hp" returned undefined/],
    ["self.awake", { awake: () => false }, /fields.Actor.awake/],
    ["self.awake", "wolf", /fields.Actor.awake/],
    [
      "self.hp",
      {
        get hp() {
          throw new Error("destroyed");
        },
      },
      /destroyed/,
    ],
  ])("a bad %s is an error in game code, each tick anew", (code, owner, message) => {
    const tick = start(`log(${code})`, owner);
    for (const lines of [tick(), tick()]) expect(lines).toMatch(message);
  });
});

test.each([
  [{ Actr: {} }, /fields.*"Actr".*"Actor"/],
  [{ Actor: { awak: () => true } }, /fields.*Actor.*"awak".*"awake"/],
  [{ Actor: { hp: 3 } }, /fields.*hp.*expected a function/],
  [{ Actor: () => 3 }, /expected an object/],
])("load refuses the fields %o", (fields, message) => {
  expect(() => load(graphOf(""), { fields: fields as never })).toThrow(message);
});

test("one table of fields serves graphs that declare only some of it", () => {
  const lines: string[] = [];
  const fields = { Actor: { hp: (actor) => actor.health, mana: () => 1 }, Door: { open: () => true } };
  load(graphOf("log(self.hp)"), { fields, onLog: (line) => lines.push(line) })
    .spawn({ owner: { health: 7 } })
    .tick(1);
  expect(lines).toEqual(["7"]);
});

test("the graph's objects stand in only with previews, and never for a real object", () => {
  const graph = graphOf("target = self; log(self.hp)", { objects: { self: { hp: 3 } } });
  const lines: string[] = [];
  const run = (previews: boolean, owner?: object) => {
    const agent = load(graph, { previews, onLog: (line) => lines.push(line) }).spawn({ owner });
    agent.tick(1);
    return agent.blackboard.target;
  };
  expect([run(true), run(true, { hp: 5 }), run(false), lines]).toEqual(["self", { hp: 5 }, null, ["3", "5", "0"]]);
});

test.each([
  ["ref", "Actor", ["Actor"], true],
  ["Actor", "ref", ["Actor"], true],
  ["Actor", "Unit", ["Unit"], true],
  ["Actor", "Cover", ["Actor", "Cover"], false],
  ["Actor", "string", ["Actor"], false],
])("an object that was %s and is now %s, among the types %j, is kept: %s", (was, now, names, isKept) => {
  const loaded = (type: string, declared: string[]) =>
    load(
      graphOf("", {
        types: Object.fromEntries(declared.map((name) => [name, {}])),
        owner: undefined,
        blackboard: { target: { type } },
      }),
    );
  const agent = loaded(was, ["Actor"]).spawn({ blackboard: { target: "wolf" }, onError: () => undefined });
  const restored = loaded(now, names).restore(JSON.parse(JSON.stringify(agent.snapshot())), {
    onError: () => undefined,
  });
  swap(agent, loaded(now, names));
  expect([agent, restored].map((each) => each.blackboard.target === "wolf")).toEqual([isKept, isKept]);
});

test("the builder declares types, the owner and objects", () => {
  const built = defineGraph("Hunter")
    .type("Actor", { hp: "number", foe: "Actor" })
    .owner("Actor")
    .object("self", { foe: "wolf" })
    .variable("target", "Actor")
    .root((root) => root.update("target = self.foe"))
    .build();
  const agent = load(built.graph, { ...built, previews: true }).spawn();
  agent.tick(1);
  expect(agent.blackboard.target).toBe("wolf");
});
