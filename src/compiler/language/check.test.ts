import { expect, test } from "vitest";
import { compile } from "../plan/compile.ts";

const DECLARED = {
  statewood: 1,
  blackboard: {
    hp: { type: "number" },
    top: { type: "number", const: true },
    name: { type: "string" },
    seen: { type: "flag" },
    spot: { type: "vector" },
    foe: { type: "ref" },
    route: { type: "vector[]" },
  },
  events: { hit: { payload: { damage: "number" } } },
  host: { play: { params: { clip: "string" } }, sees: { returns: "boolean" }, walk: { returns: "task" } },
  conditions: { low: "hp < 3", within: { params: { range: "number" }, when: "length(spot) < range" } },
};

/** Each problem's code, with the text that it points at. */
function problemsIn(key, code) {
  const { problems } = compile({ ...DECLARED, root: { id: "Root", [key]: code } });
  return problems.map(({ code: cause, place }) => `${cause}: ${code.slice(place.start, place.end)}`);
}

test.each([
  ["canEnter", "seen && low && within(2) && sees() && foe != null && active('Root')"],
  ["score", "low ? route[0].x : distance(spot, vec(1, 2)) + event.damage"],
  ["update", "seen = hp > 1; spot.x++; route = route; foe = null; sees(); raise('hit', 1); raise('other')"],
  ["task", "walk()"],
])("%s may be %s", (key, code) => {
  expect(problemsIn(key, code)).toEqual([]);
});

test.each([
  ["canEnter", "hp", "type-mismatch: hp"],
  ["canEnter", "!name", "type-mismatch: name"],
  ["canEnter", "hp == name", "bad-operands: hp == name"],
  ["canEnter", "foe == 'orc'", "bad-operands: foe == 'orc'"],
  ["canEnter", "1 < hpp", "unknown-name: hpp"],
  ["canEnter", "see()", "unknown-function: see"],
  ["canEnter", "within", "needs-call: within"],
  ["canEnter", "within(1, 2)", "argument-count: within(1, 2)"],
  ["canEnter", "within('far')", "type-mismatch: 'far'"],
  ["canEnter", "active('Rot')", "unknown-state: 'Rot'"],
  ["canEnter", "walk()", "task-misplaced: walk"],
  ["score", "1 + name", "bad-operands: 1 + name"],
  ["score", "low ? 1 : 'a'", "type-mismatch: 'a'"],
  ["score", "(spot * spot).x", "bad-operands: spot * spot"],
  ["score", "spot.w", "unknown-member: w"],
  ["score", "route.length", "unknown-member: length"],
  ["score", "foe.constructor", "unknown-member: constructor"],
  ["score", "event.damag", "unknown-field: damag"],
  ["score", "taskTime", "unknown-name: taskTime"],
  ["score", "globalThis", "unknown-name: globalThis"],
  ["score", "toString()", "unknown-function: toString"],
  ["score", "play('a')", "no-value: play"],
  ["update", "hp = name", "type-mismatch: name"],
  ["update", "top = 1", "assigns-const: top"],
  ["update", "time++", "not-assignable: time"],
  ["update", "low = true", "not-assignable: low"],
  ["update", "route[0] = spot", "not-assignable: route[0]"],
  ["update", "if (hp) { }", "type-mismatch: hp"],
  ["update", "raise('hit', 'hard')", "type-mismatch: 'hard'"],
  ["sense", "finish()", "not-in-sense: finish"],
  ["sense", "if (low) { raise('hit') }", "not-in-sense: raise"],
  ["task", "sees()", "not-a-task: sees()"],
])("%s may not be %s", (key, code, problem) => {
  expect(problemsIn(key, code)).toEqual([problem]);
});

test("each mistake is reported once, without others that follow from it", () => {
  expect(problemsIn("update", "hp = (hpp + 1) * 2; play(nam)")).toEqual(["unknown-name: hpp", "unknown-name: nam"]);
});

test("a type error that the order of declared keys explains says so", () => {
  const sorted = { by: "ref", damage: "number" };
  const { problems } = compile({
    statewood: 1,
    events: { hit: { payload: sorted } },
    host: { hurt: { params: sorted } },
    conditions: { hurts: { params: sorted, when: "damage > 0" } },
    root: { id: "Root", canExit: "hurts(2, 'thief')", enter: "hurt(2, null)", update: "raise('hit', 2)" },
  });
  expect(problems.map(({ code, place, values }) => `${place.path} ${code} ${values.name}`).sort()).toEqual([
    "canExit argument-order by",
    "canExit type-mismatch undefined",
    "enter argument-order by",
    "enter argument-order damage",
    "update argument-order by",
  ]);
  expect(problems[0].message).toContain("has a tool sorted the keys?");
});
