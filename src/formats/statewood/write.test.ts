import fc from "fast-check";
import { expect, test } from "vitest";
import { readGraph } from "./read.ts";
import { writeGraph } from "./write.ts";

test("short objects stay on one line, and nodes, transitions and positions get a line each", () => {
  const text = `{
  "statewood": 1,
  "blackboard": { "home": { "type": "vector", "default": [1, 2] } },
  "events": {},
  "root": {
    "id": "Root",
    "children": [
      { "id": "巡逻", "transitions": [{ "to": "B" }] },
      {
        "id": "B",
        "note": "${"long ".repeat(30)}",
        "transitions": [
          { "to": "B" },
          { "to": "巡逻" }
        ]
      }
    ]
  },
  "layout": {
    "B": { "x": 0, "y": 0 }
  }
}
`;
  expect(writeGraph(JSON.parse(text))).toBe(text);
});

test("moving a node changes one line, however long that line grows", () => {
  for (let length = 1; length < 130; length++) {
    const id = "n".repeat(length);
    const at = (x) =>
      writeGraph({ statewood: 1, root: { id }, layout: { [id]: { x, y: 0 }, B: { x: 1 } } }).split("\n");
    const [before, after] = [at(0), at(-12345.5)];
    expect(after).toHaveLength(before.length);
    expect(after.filter((line, index) => line !== before[index])).toHaveLength(1);
  }
});

test("keys without a value are left out, and an endless number survives", () => {
  const text = writeGraph({ statewood: 1, name: undefined, root: { id: "R", cooldown: Number.POSITIVE_INFINITY } });
  expect(readGraph(text).graph).toStrictEqual({ statewood: 1, root: { id: "R", cooldown: Number.POSITIVE_INFINITY } });
});

test("whatever a graph holds, it reads back the same and is written the same again", () => {
  const key = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("__proto__", "constructor", "toJSON", "children"),
  );
  const extras = fc.array(fc.tuple(key, fc.jsonValue({ stringUnit: "binary" }))).map(Object.fromEntries);
  fc.assert(
    fc.property(extras, extras, (unknown, layout) => {
      const graph = { statewood: 1, root: { id: "R", unknown }, layout };
      const text = writeGraph(graph);
      const read = readGraph(new TextEncoder().encode(text)).graph;
      expect(JSON.stringify(read)).toBe(JSON.stringify(graph));
      expect(writeGraph(read)).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});
