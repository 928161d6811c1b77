import { expect, test } from "vitest";
import { locator } from "./locate.ts";

const TEXT = `{ // a comment
  "blackboard": { "hp": { "type": "numbr" } },
  "root": { "id": "Root", "children": [
    { "id": "A", "transitions": [{ "to": "A" }, { "when": "1 < hpp" }], "enter": "log(\\"a\\", b)" },
    { "id": "B", "tree": { "id": "Not", "child": { "id": "Leaf" } } },
  ] }
}`.replaceAll("\n", "\r\n");

test.each([
  [{ path: ["blackboard", "hp", "type"] }, '"numbr"'],
  [{ node: "A", path: ["transitions", 1, "when"], start: 4 }, 'hpp"'],
  [{ node: "A", path: ["enter"], start: 9 }, '"log('],
  [{ node: "A", path: ["transitions", 1, "to"] }, '{ "when"'],
  [{ node: "Leaf", path: [] }, '{ "id": "Leaf"'],
])("%j is at %s", (place, there) => {
  const { line, column } = locator(TEXT)(place);
  expect(TEXT.split("\n")[line - 1].substr(column - 1, there.length)).toBe(there);
});

test("a node that the text does not have is nowhere", () => {
  expect(locator(TEXT)({ node: "C", path: [] })).toBeUndefined();
});
