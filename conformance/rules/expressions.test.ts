import { describe, expect, test } from "vitest";
import { DRAWS, startWith } from "./testing/rig.ts";

const blackboard = {
  text: { type: "string" },
  v: { type: "vector", default: [1, 2] },
  w: { type: "vector" },
  foe: { type: "ref", default: "orc" },
  nobody: { type: "ref" },
  numbers: { type: "number[]", default: [4, 5] },
  names: { type: "string[]" },
  points: { type: "vector[]", default: [[7, 8]] },
  foes: { type: "ref[]", default: ["orc"] },
};
const effect = (update) => startWith({ blackboard }, { update }).tick();

describe("expressions", () => {
  test.each([
    ["1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 8 / 2 / 2, -7 % 4, 2 * -3", "7 9 4 2 -3 -6"],
    ["true || false && false, 1 < 2 == 2 < 3, not false and false, not (false or true)", "true true false false"],
    ["false ? 1 : true ? 2 : 3, true ? false ? 1 : 2 : 3", "2 2"],
    ["0.1 + 0.2, 1e21, 1 / 0, 0 / 0, -0, .5", "0.30000000000000004 1e+21 Infinity NaN 0 0.5"],
    ["0 / 0 == 0 / 0, 0 / 0 != 0 / 0, 0 / 0 < 1, 0 / 0 >= 1", "false true false false"],
    [`'a' + "b", 'it\\'s', "say 'x'", 'a' == "a"`, "ab it's say 'x' true"],
    ["abs(-2), min(3, 1, 2), max(1, 2), clamp(5, 0, 3), clamp(-5, 0, 3), pow(2, 3), sqrt(9)", "2 1 2 3 0 8 3"],
    ["floor(-1.5), ceil(-1.5), round(-1.5), round(2.5)", "-2 -1 -1 3"],
    ["(v + vec(1, 1, 1)).z, (v - vec(1, 1)).y, (v * 2).y, (2 * v).x, v.z", "1 1 4 2 0"],
    ["length(vec(2, 3, 6)), distance(v, vec(4, 6)), v == vec(1, 2, 0), v != w", "7 5 true true"],
    ["length(numbers), numbers[1], numbers[2], numbers[-1], numbers[0.5]", "2 5 0 0 0"],
    ["names[0] == '', points[0].y, points[1].y, foes[0] == foe, foes[1] == null", "true 8 0 true true"],
    ["foe == null, nobody == null, foe != nobody, null", "false true true null"],
    ["chance(0), chance(1), random()", `false true ${DRAWS[2]}`],
  ])("%s", (values, logged) => {
    expect(effect(`log(${values})`)).toBe(logged);
  });

  test("operands are evaluated left to right, and only when needed", () => {
    expect(effect("a = ask('1', false) && ask('2', true) || ask('3', true) || ask('4', true)")).toBe("?1 ?3");
    expect(effect("n = ask('test', false) ? rate('yes', 1) : rate('x', 1) - max(rate('y', 1), rate('z', 1))")).toBe(
      "?test ?x ?y ?z",
    );
  });
});

describe("statements", () => {
  test.each([
    ["n = 5; n += 3; n -= 2; n *= 4; n /= 3; n++; n++; n--; log(n)", "9"],
    ["n = 1\nn++\r\nlog(n)\n\n", "2"],
    ["n = 1 +\n 2\nlog(\n n,\n n\n)", "3 3"],
    ["if (a) { log(1) } else if (!a) { log(2) } else { log(3) } log(4)", "2 4"],
    ["if (a) {\n log(1)\n}\nelse {\n log(2)\n}", "2"],
    ["text += 'a'; text += 'b'; log(text)", "ab"],
    ["w = v; w.x = 9; v += vec(1, 1); v *= 2; log(v.x, w.x, w.y)", "4 9 2"],
    ["foe = null; log(foe == nobody)", "true"],
  ])("%j", (code, logged) => {
    expect(effect(code)).toBe(logged);
  });

  test("a vector or a list is a value, for the game too", () => {
    const run = startWith({ blackboard }, { update: "log(v.x, numbers[0])" });
    const [v, numbers] = [[1, 2, 3], [1]];
    Object.assign(run.agent.blackboard, { v, numbers });
    v[0] = numbers[0] = 9;
    expect(run.tick()).toBe("1 1");
  });
});
