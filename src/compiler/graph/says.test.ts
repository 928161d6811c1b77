import { describe, expect, test } from "vitest";
import { check } from "../../analysis/checker/check.ts";
import { rename } from "../../analysis/names/rename.ts";
import { forGame } from "../../formats/statewood/game.ts";
import { load } from "../../runtime/index.ts";
import { compile } from "../plan/compile.ts";

const moveTo = {
  says: "Move to {place} at {speed}",
  category: "Movement",
  params: { place: "vector", speed: { type: "number", default: 3, min: 0, max: 10, unit: "m/s" } },
};
const graph = (root, keys = {}) => ({ statewood: 2, host: { moveTo }, ...keys, root: { id: "Root", ...root } });
const problemsOf = (source) =>
  compile(source).problems.map(({ severity, code, place }) => `${severity} ${code} ${place.path.join(".")}`);

function callsOf(source, interpret = false) {
  const calls = [];
  const record = (_, ...args) => void calls.push(args);
  load(source, { interpret, host: { moveTo: record } })
    .spawn()
    .tick(1);
  return calls;
}

describe("a default", () => {
  test.each([
    ["number", 0, 0],
    ["boolean", false, false],
    ["string", "a'b", "a'b"],
    ["ref", null, null],
    ["vector", [1, 2], [1, 2, 0]],
    ["number[]", [1, 2], [1, 2]],
    ["vector[]", [[1, 2]], [[1, 2, 0]]],
    ["map<string, number>", [], []],
    ["map<string, vector>", [["a", [1, 2]]], [["a", [1, 2, 0]]]],
  ])("of type %s fills in a trailing argument", (type, literal, value) => {
    const host = { moveTo: { params: { first: "number", last: { type, default: literal } } } };
    for (const interpret of [true, false])
      expect(callsOf(graph({ enter: "moveTo(7)" }, { host }), interpret)).toEqual([[7, value]]);
  });

  test("serves named conditions, queries and tasks, and gives way to an argument", () => {
    const params = { n: { type: "number", default: 2 } };
    const keys = {
      host: { moveTo, wait: { returns: "task", params, preview: "" } },
      conditions: { big: { when: "n > 1", params } },
      queries: { top: { each: "e", in: "[1, 2, 3]", where: ["e <= n"], scores: [{ value: "e" }], params } },
    };
    const enter = "moveTo(vec(top(), top(1)), big() and not big(0) ? 1 : 0)";
    expect(problemsOf(graph({ task: "wait" }, keys))).toEqual([]);
    expect(callsOf(graph({ enter }, { ...keys, host: { moveTo } }))).toEqual([[[2, 1, 0], 1]]);
  });

  test("does not let an earlier argument be left out", () => {
    const host = { moveTo: { params: { a: { type: "number", default: 1 }, b: "number" } } };
    expect(problemsOf(graph({ enter: "moveTo(1)" }, { host }))).toEqual(["error argument-count enter"]);
    expect(compile(graph({ enter: "moveTo()" })).problems[0].values.expected).toBe("1–2");
  });

  test("of the wrong type is one problem, at its place", () => {
    const host = { moveTo: { params: [{ name: "speed", type: "number", default: "fast" }] } };
    expect(problemsOf(graph({ enter: "moveTo()" }, { host }))).toEqual([
      "error wrong-type host.moveTo.params.0.default",
    ]);
  });

  test("of a linked graph holds unless the outer graph has its own, and two libraries have to agree", () => {
    const declaring = (speed) => ({ moveTo: { params: { place: "vector", speed } } });
    const graphs = { a: graph({ enter: "moveTo(vec(0, 0))" }) };
    const speedWith = (speed) => callsOf(graph({ link: "a" }, { graphs, host: declaring(speed) }))[0][1];
    expect([speedWith("number"), speedWith({ type: "number", default: 9 })]).toEqual([3, 9]);
    const b = graph({}, { host: declaring({ type: "number", default: 4 }) });
    const children = ["a", "b"].map((link) => ({ id: link, link }));
    expect(problemsOf(graph({ children }, { graphs: { ...graphs, b }, host: {} }))).toEqual([
      "error links-disagree host.moveTo.params",
    ]);
  });

  test("does nothing in version 1", () => {
    expect(problemsOf({ ...graph({ enter: "moveTo(vec(0, 0))" }), statewood: 1 })).toContain(
      "error argument-count enter",
    );
  });
});

describe("a sentence", () => {
  test("that names an unknown parameter is a warning, at the blank", () => {
    const says = { en: "Move to {place}", "zh-CN": "移动到{plase}" };
    expect(compile(graph({}, { host: { moveTo: { ...moveTo, says } } })).problems).toMatchObject([
      {
        severity: "warning",
        place: { path: ["host", "moveTo", "says", "zh-CN"], start: 4, end: 9 },
        values: { nearest: "place" },
      },
    ]);
    const keys = { says: "{a} {b}", conditions: { c: { when: "true", says: "{a}" } } };
    expect(problemsOf(graph({ context: { a: 1 } }, keys)).sort()).toEqual([
      "warning unknown-blank conditions.c.says",
      "warning unknown-blank says",
    ]);
  });

  test("follows the rename of a parameter, and of a library's context", () => {
    const before = graph({ context: { speed: 1 } }, { says: { en: "Run at {speed}, {speed}" } });
    const parameter = rename(before, { kind: "parameter", name: "speed", owner: "host/moveTo" }, "pace");
    expect([parameter.host.moveTo.says, parameter.says]).toEqual(["Move to {place} at {pace}", before.says]);
    expect(rename(before, { kind: "context", name: "speed" }, "pace").says).toEqual({ en: "Run at {pace}, {pace}" });
  });

  test("stays out of a game, which still gets the defaults", () => {
    const shipped = forGame(graph({ enter: "moveTo(vec(1, 1))" }, { says: "Walk", category: "Movement" }));
    expect(JSON.stringify(shipped)).not.toMatch(/says|category|unit/);
    expect(callsOf(shipped)).toEqual([[[1, 1, 0], 3]]);
  });
});

test("the checker says nothing of a step that is switched off", () => {
  const update = "if (false) { if (chance(0.5)) { mood = 'angery' } }\nif (false) { moveTo(vec(1, 1)) }";
  const blackboard = { mood: { type: "string", default: "calm", options: ["calm", "angry"] } };
  expect(check(graph({ update }, { blackboard }))).toMatchObject({ problems: [], findings: [] });
});
