import { expect, test } from "vitest";
import { resolveLink } from "./paths.ts";

test.each([
  [undefined, "./a.json", "a.json"],
  ["sub/b.json", "a.json", "sub/a.json"],
  ["sub/b.json", "../a.json", "a.json"],
  ["../b.json", "../a.json", "../../a.json"],
  ["sub/b.json", "..\\other\\a.json", "other/a.json"],
  ["sub/b.json", "/games/a.json", "/games/a.json"],
  ["sub/b.json", "C:\\games\\a.json", "C:/games/a.json"],
])("from %s, %s is %s", (from, link, path) => {
  expect(resolveLink(from, link)).toBe(path);
});
