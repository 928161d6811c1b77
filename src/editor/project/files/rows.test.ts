import { expect, test } from "vitest";
import { rowsOf } from "./rows.ts";

test("folders come first, and a file comes before its copies", () => {
  const names = ["wolf-10", "wolf-2", "wolf", "zoo/ant"].map((name) => `${name}.statewood.json`);
  const rows = rowsOf(new Map(names.map((name) => [name, {}])), "", new Set());
  expect(rows.map((path) => path.split(".")[0])).toEqual(["zoo/", "zoo/ant", "wolf", "wolf-2", "wolf-10"]);
});
