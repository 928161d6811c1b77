import { expect, test } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { readGraph } from "./read.ts";

const KEYS = ['"a"', '"\\u0061"', '"b"', '"__proto__"', '"\\\\"', '"\\":"', '"血"'];
const PLAIN = ["1", "1.0", "null", '"}"', '"\\\\"', '"a"'];

function randomJson(dice: Dice, depth: number): string {
  if (depth === 0 || dice.chance(0.2)) return dice.pick(PLAIN);
  const items = Array.from({ length: dice.between(0, 3) }, () => randomJson(dice, depth - 1));
  const comma = dice.pick([",", " ,\n", ",\r\n "]);
  return dice.chance(0.3)
    ? `[${items.join(comma)}]`
    : `{${items.map((item) => `${dice.pick(KEYS)} : ${item}`).join(comma)}}`;
}

test("loading a text finds the same repeated keys as reading it from a file", () => {
  const dice = new Dice(1);
  const summary = (problems) =>
    problems.map(({ severity, code, place, values }) => JSON.stringify([severity, code, place, values])).sort();
  const severities = new Set<string>();
  for (let round = 0; round < 500; round++) {
    const text = `{"statewood": 2, "root": {"id": "R"}, "scene": ${randomJson(dice, 3)}}`;
    const { problems } = compile(text);
    expect(summary(problems), text).toEqual(summary(readGraph(text).problems));
    for (const { severity } of problems) severities.add(severity);
  }
  expect(severities).toEqual(new Set(["error", "warning"]));
});
