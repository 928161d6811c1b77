import { expect, test } from "vitest";
import { load } from "../../runtime/load.ts";
import { compile } from "../plan/compile.ts";

const TWICE = '{"statewood": 1,\r\n"root": {"id": "R", "enter": "log(1)",\r  "ent\\u0065r": "log(2)"}}';

test("text with a repeated key is refused, with both places", () => {
  expect(() => load(`\uFEFF${TWICE}`)).toThrow(
    'line 3, column 3: "enter" is given twice, here and on line 2. Keep one of them.',
  );
});

test("so is such text behind a link, however it is supplied", () => {
  const main = { statewood: 2, root: { id: "Main", link: "inner.json" } };
  const links = { "inner.json": TWICE };
  for (const attempt of [
    () => load(main, { links }),
    () => load(main, { links: () => TWICE }),
    () => load({ ...main, graphs: links }),
  ])
    expect(attempt).toThrow(/^inner\.json › line 3, column 3: "enter" is given twice/);
});

test("a key that is repeated with the same value is a warning, and no number of those hides an error", () => {
  const text = (more: string) =>
    `{"statewood": 1, "root": {"id": "R"}${', "scene": [1,  {}]'.repeat(5000)}, "scene": [1.0,{}]${more}}`;
  expect(load(text("")).warnings[0]).toMatchObject({ code: "json-repeated-key", severity: "warning" });
  expect(() => load(text(', "scene": 2'))).toThrow('"scene" is given twice');
});

test("marks inside strings, and one key in several objects, are no repeats", () => {
  const root = { id: "R", note: '{"id": 1, "id": 2}\\', label: '\\"],:', children: [{ id: "A" }, { id: "B" }] };
  expect(compile(JSON.stringify({ statewood: 2, root, scene: ["id", "id", { "": {} }] })).problems).toEqual([]);
});
