import { expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { fieldsOfObject, setObjectField } from "../../edits/object-types.ts";
import { playScenario } from "../scenarios/play.ts";
import { findUses } from "./mentions.ts";
import { rename, renameRefusal } from "./rename.ts";

const GRAPH: Graph = {
  statewood: 2,
  types: {
    Actor: { fields: { hp: "number", at: "vector", foe: "Actor", friends: "Actor[]" } },
    Cover: { fields: { at: "vector" } },
  },
  owner: "Actor",
  objects: { self: { foe: "wolf", friends: ["dog", "wolf"] }, wolf: { hp: 3, at: [1, 0] }, rock: { at: [2, 0] } },
  blackboard: { spot: { type: "Cover", default: "rock" }, hp: { type: "number" }, seen: { type: "Actor" } },
  events: { hit: { payload: [{ name: "by", type: "Actor" }] } },
  host: { sees: { params: { word: "string", who: "Actor" }, returns: "boolean" } },
  conditions: { enemy: "self.foe", weak: { params: { who: "Actor" }, when: "who.hp < 5" } },
  root: {
    id: "Root",
    update: "hp = enemy.hp + spot.at.x * 10 + enemy.at.x * 100; log(weak(enemy), sees('wolf', enemy))",
    listen: [{ event: "hit", do: "seen = event.by.foe" }],
    children: [{ id: "Part", link: "part.statewood.json", args: { who: "self.friends[1]" } }],
  },
  graphs: {
    "part.statewood.json": { statewood: 2, root: { id: "Root", context: { who: null }, update: "log(who.hp)" } },
  },
  scenarios: [
    {
      host: { 'sees("wolf", "wolf")': true },
      objects: { wolf: { hp: 4 } },
      steps: [
        { expect: { blackboard: { hp: 124 }, log: ["true true", "4"] } },
        {
          objects: { wolf: { hp: 7 }, dog: { foe: "wolf" } },
          send: [{ name: "hit", payload: { by: "dog" } }],
          expect: { blackboard: { hp: 127, seen: "wolf" }, log: ["false true", "7"] },
        },
      ],
    },
  ],
};

const count = (graph: Graph, word: string): number =>
  JSON.stringify(graph).split(new RegExp(`\\b${word}\\b`)).length - 1;

test.each([
  [{ kind: "type", name: "Actor" }, 0],
  [{ kind: "member", name: "foe", owner: "Actor" }, 0],
  // The variable, with its use and its two expectations.
  [{ kind: "member", name: "hp", owner: "Actor" }, 4],
  // The other type's field, with its use and its value.
  [{ kind: "member", name: "at", owner: "Actor" }, 3],
  [{ kind: "member", name: "at", owner: "Cover" }, 3],
  // The text that is given to `sees`, in the code and in the scenario.
  [{ kind: "object", name: "wolf" }, 2],
] as const)("renaming %j keeps the run, and leaves %i namesakes", (named, left) => {
  expect(renameRefusal(GRAPH, named, "新名")).toBeUndefined();
  const renamed = rename(GRAPH, named, "新名");
  expect([count(renamed, named.name), compile(renamed).problems]).toEqual([left, []]);
  expect(playScenario(renamed, 0)).toEqual({ passed: true });
  expect(rename(renamed, { ...named, name: "新名" }, named.name)).toEqual(GRAPH);
});

test.each([
  [{ kind: "type", name: "Actor" }, "Cover", "taken"],
  [{ kind: "type", name: "Actor" }, "number", "reserved"],
  [{ kind: "type", name: "Actor" }, "a b", "unspellable"],
  [{ kind: "member", name: "hp", owner: "Actor" }, "at", "taken"],
  [{ kind: "member", name: "at", owner: "Cover" }, "hp", undefined],
  [{ kind: "object", name: "wolf" }, "dog", "taken"],
  [{ kind: "object", name: "wolf" }, "self", "reserved"],
  [{ kind: "variable", name: "seen" }, "self", "captures"],
] as const)("renaming %j to %s: %s", (named, to, refusal) => {
  expect(renameRefusal(GRAPH, named, to)).toBe(refusal);
});

test("the uses of a field are those on objects of its type", () => {
  const uses = findUses(GRAPH, { kind: "member", name: "at", owner: "Cover" });
  expect(uses.map(({ path }) => path.join("."))).toEqual(["update", "objects.rock.at"]);
});

test("a field's values go when they no longer fit it, also from scenarios", () => {
  const changed = setObjectField(GRAPH, "Actor", "hp", "string");
  expect([changed.objects!.wolf, changed.scenarios![0].objects]).toEqual([{ at: [1, 0] }, { wolf: {} }]);
  expect(setObjectField(GRAPH, "Cover", "at", undefined).objects).toBe(GRAPH.objects);
});

test("an object has the fields of the type that it is used as", () => {
  expect([...fieldsOfObject(GRAPH, "rock", {}).keys()]).toEqual(["at"]);
  expect([...fieldsOfObject(GRAPH, "stranger", { hp: 1 }).keys()]).toEqual(["hp", "at", "foe", "friends"]);
});
