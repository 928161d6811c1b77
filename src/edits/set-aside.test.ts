import fc from "fast-check";
import { expect, test } from "vitest";
import { walkNodes } from "../compiler/graph/nodes.ts";
import { changeNode } from "./nodes.ts";
import { toEditable, toFile } from "./set-aside.ts";

const key = fc.constantFrom(
  "id",
  "children",
  "transitions",
  "tree",
  "kind",
  "child",
  "to",
  "when",
  "timers",
  "context",
  "__proto__",
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5 },
    fc.constantFrom(null, 1, true, "", "A", "B", "sequence"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

test("any damaged graph gets unique ids to be drawn by, and is saved as it was", () => {
  fc.assert(
    fc.property(value, value, (children, blackboard) => {
      const file = { statewood: 1, blackboard, root: { id: "A", children } };
      const editable = toEditable(file);
      const ids = [...walkNodes(editable.root)].map(({ node }) => node.id);
      expect(new Set(ids.filter((id) => typeof id === "string")).size).toBe(ids.length);
      expect(toFile(editable)).toEqual(file);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("what the user writes takes the place of what was set aside", () => {
  const editable = toEditable({ statewood: 1, root: { id: "Root", enter: 5, exit: 6 } });
  expect(toFile(changeNode(editable, "Root", { enter: "log(5)" })).root).toEqual({
    id: "Root",
    enter: "log(5)",
    exit: 6,
  });
});

test("a sentence is drawn in either of its forms", () => {
  const host = { wave: { says: "Wave" }, bow: { says: { en: "Bow" } }, nod: { says: 3 } };
  const editable = toEditable({ statewood: 2, says: "Greet", host, root: { id: "Root" } });
  const sentences = [editable, ...Object.values(editable.host)].map(({ says }) => says);
  expect(sentences).toEqual(["Greet", "Wave", { en: "Bow" }, undefined]);
});
