import { describe, expect, test } from "vitest";
import { playScenario } from "../../src/analysis/scenarios/play.ts";
import { compile } from "../../src/compiler/plan/compile.ts";

const types = { Actor: { fields: { hp: "number", at: "vector", foe: "Actor" } }, Cover: { fields: { at: "vector" } } };
const blackboard = {
  actor: { type: "Actor" },
  actors: { type: "Actor[]" },
  cover: { type: "Cover" },
  thing: { type: "ref" },
  things: { type: "ref[]" },
};
const graphOf = (update: string, more = {}) => ({
  statewood: 2,
  types,
  blackboard,
  root: { id: "Root", update },
  ...more,
});
const problemsOf = (graph: object): string[] =>
  compile(graph).problems.map(({ code, values }) => (values.nearest ? `${code}: ${values.nearest}` : code));

test.each([
  ["thing = actor; things = actors; actor = null; actor = actors[0].foe", []],
  ["log(actor == thing, actor != cover, actor == null, actors == things)", []],
  ["actor = true ? null : actor; actor = true ? actor : null; thing = true ? actor : cover", []],
  ["actor = thing", ["type-mismatch"]],
  ["actor = cover", ["type-mismatch"]],
  ["actors = things", ["type-mismatch"]],
  ["actor = true ? actor : thing", ["type-mismatch"]],
  ["let nobody = null; nobody = cover; actor = nobody", ["type-mismatch"]],
  ["actors = [actor, null]; things = [actor, cover]", []],
  ["log(thing.hp)", ["unknown-member"]],
  ["log(actor.fo)", ["no-such-field: foe"]],
  ["log(cover.hp)", ["no-such-field"]],
  ["actor.hp -= 1", ["assigns-field"]],
  ["actor.at.x = 1", ["assigns-field"]],
  ["log(self)", ["needs-owner"]],
])("%s: %j", (code, problems) => {
  expect(problemsOf(graphOf(code))).toEqual(problems);
});

test.each([
  [{ blackboard: { a: { type: "Actr" } }, root: { id: "Root", update: "a += 1" } }, "unknown-type: Actor"],
  [{ blackboard: { a: { type: "numbr", default: 1 } } }, "unknown-type: number"],
  [{ blackboard: { a: { type: "map<Actr, number>" } } }, "unknown-type: Actor"],
  [{ host: { a: { params: { b: "Covr[]" } } } }, "unknown-type: Cover"],
  [{ host: { a: { returns: "tsak" } } }, "unknown-type: task"],
  [{ host: { a: { returns: "numbr" } }, root: { id: "Root", update: "log(a() + 1)" } }, "unknown-type: number"],
  [{ events: { a: { payload: [{ name: "b", type: "Covr" }] } } }, "unknown-type: Cover"],
  [{ types: { ...types, Item: { fields: { holder: "Actr" } } } }, "unknown-type: Actor"],
  [{ events: { a: { payload: { by: "Actor" } }, b: { payload: { by: "ref" } } } }, "types-disagree"],
  [{ owner: "Actor", claims: { turn: { limit: "self.hp" } } }, "bad-claim-limit"],
  [{ owner: "Actr" }, "unknown-type: Actor"],
  [{ owner: "Actor[]" }, "bad-owner: Actor"],
  [{ types: { ...types, number: {} } }, "bad-type-name"],
  [{ objects: { wolf: { fo: null } } }, "unknown-object-field: foe"],
  [{ objects: { wolf: { hp: "full" } } }, "wrong-type"],
])("%j is refused once: %s", (more, problem) => {
  expect(problemsOf(graphOf("", more))).toEqual([problem]);
});

test("a user's own `self` hides the owner", () => {
  const more = { owner: "Actor", blackboard: { self: { type: "number", default: 4 } } };
  const graph = graphOf("log(self + 1)", { ...more, scenarios: [{ steps: [{ expect: { log: ["5"] } }] }] });
  expect(playScenario(graph as never, 0)).toEqual({ passed: true });
});

test("version 1 knows no declared type", () => {
  const graph = graphOf("", { statewood: 1, blackboard: { actor: { type: "Actor" } } });
  expect(compile(graph).problems.map(({ code }) => code)).toEqual(["unknown-key", "bad-choice"]);
});

describe("across a link", () => {
  const linking = (update: string, part: object) =>
    graphOf("", {
      owner: "Actor",
      host: { nearest: { returns: "Actor" }, hit: { params: { who: "Actor" } } },
      events: { hurt: { payload: { by: "Actor" } } },
      root: { id: "Root", children: [{ id: "Part", link: "part" }] },
      graphs: { part: { statewood: 2, root: { id: "Root", update }, ...part } },
    });
  const asRef = { blackboard: { actor: { type: "ref" }, actors: { type: "ref[]" } } };

  test.each([
    ["log(self.foe.hp, actor.hp)", {}, []],
    ["log(actor.mana)", { types: { Actor: { fields: { hp: "number", mana: "number" } } } }, []],
    ["", { types: { Actor: { fields: { hp: "string" } } } }, ["types-disagree"]],
    ["", { owner: "Cover" }, ["types-disagree"]],
    ["thing = actor; log(length(actors))", asRef, []],
    ["log(actor == null)", { ...asRef, statewood: 1 }, []],
    ["actor = null", asRef, ["assigns-outer-type"]],
    [
      "",
      {
        ...asRef,
        claims: { turn: { limit: 1 } },
        root: { id: "Root", children: [{ id: "A", claim: { name: "turn", key: "self", as: "actor" } }] },
      },
      ["assigns-outer-type"],
    ],
    ["actor = self", { blackboard: { actor: { type: "Actor" } } }, []],
    ["", { blackboard: { thing: { type: "Actor" } } }, ["types-disagree"]],
    ["", { blackboard: { actor: { type: "Cover" } } }, ["types-disagree"]],
    ["hit(nearest())", { host: { nearest: { returns: "ref" }, hit: { params: { who: "ref" } } } }, []],
    ["hit(thing)", { host: { hit: { params: { who: "ref" } } } }, ["type-mismatch"]],
    ["thing = event.by", { events: { hurt: { payload: { by: "ref" } } } }, []],
    ["raise('seen', thing)", { events: { seen: { payload: { by: "ref" } } } }, ["type-mismatch"]],
  ])("%s, with %j: %j", (code, part, problems) => {
    expect(problemsOf(linking(code, part))).toEqual(problems);
  });

  test("the outer graph's objects come before a linked graph's", () => {
    const graph = {
      ...linking("log(self.hp, self.at.x)", { objects: { self: { hp: 1, at: [2, 0] } } }),
      objects: { self: { hp: 3 } },
      scenarios: [{ steps: [{ expect: { log: ["3 2"] } }] }],
    };
    expect(playScenario(graph as never, 0)).toEqual({ passed: true });
  });
});
