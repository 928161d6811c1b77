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
