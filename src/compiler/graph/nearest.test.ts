import { expect, test } from "vitest";
import { nearest } from "./nearest.ts";

test.each([
  ["hpp", "hp"],
  ["Patorl", "Patrol"],
  ["PATROL", "Patrol"],
  ["巡罗", "巡逻"],
  ["x", undefined],
  ["Sleep", undefined],
])("%s is nearest to %s", (name, meant) => {
  expect(nearest(name, ["hp", "y", "Petrol", "Patrol", "巡逻"])).toBe(meant);
});

test("a file is suggested for its own name, not for the ending that all have", () => {
  const files = ["sword.statewood.json"];
  expect(["swrod", "bow"].map((name) => nearest(`${name}.statewood.json`, files))).toEqual([files[0], undefined]);
});
