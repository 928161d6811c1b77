import { afterEach, expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { english } from "../text/en/language.ts";
import { setLanguage } from "../text/text.ts";
import { chinese } from "../text/zh-CN/language.ts";
import { sayValues } from "./facts.ts";

const file: Graph = {
  statewood: 2,
  root: { id: "Root", children: [{ id: "Patrol", label: "巡逻" }, { id: "Chase" }] },
};
const values = { states: '"Patrol", "Chase"', rivals: '"Chase → Patrol" (#2), …', text: '"Patrol"', seconds: 2 };

afterEach(() => setLanguage(english));

test("a finding calls nodes what the canvas calls them, and leaves the user's text alone", () => {
  expect(sayValues(values, file)).toEqual({ ...values, states: '"巡逻", "Chase"', rivals: '"Chase → 巡逻" (#2), …' });
});

test("in Chinese, it lists them with Chinese punctuation", () => {
  setLanguage(chinese);
  expect(sayValues(values, file).states).toBe("“巡逻”、“Chase”");
});
