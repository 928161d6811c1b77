import { expect, test } from "vitest";
import { compile } from "./compile.ts";

const needsInterpreter = (graph: object): boolean =>
  compile({ statewood: 2, root: { id: "Root" }, ...graph }).plan.needsInterpreter;
const withState = (keys: object): object => ({ root: { id: "Root", children: [{ id: "A", ...keys }] } });

test("a graph with nothing that only the interpreter has is generated", () => {
  expect(needsInterpreter(withState({ canEnter: "abs(time) % 2 < 1 && vec(1, 2) * 2 != vec(0, 0)" }))).toBe(false);
});

test.each([
  ["a key of the graph", { curves: { level: [[0, 1]] } }],
  ["a key of a state", withState({ tags: ["busy"] })],
  ["a key of a transition", withState({ transitions: [{ event: "go", to: "A", delay: 1 }] })],
  [
    "a key in a linked graph",
    { ...withState({ link: "in.json" }), graphs: { "in.json": { statewood: 2, root: { id: "In", tags: ["busy"] } } } },
  ],
])("%s keeps a plan on the interpreter", (_, graph) => {
  expect(needsInterpreter(graph)).toBe(true);
});

test("a key that its file's version does not have changes nothing", () => {
  expect(needsInterpreter({ statewood: 1, ...withState({ tags: ["busy"] }) })).toBe(false);
});
