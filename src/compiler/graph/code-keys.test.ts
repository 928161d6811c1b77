import { expect, test } from "vitest";
import { compile } from "../plan/compile.ts";
import { codeIn, codeKindAt, codeKindOfKey } from "./code-keys.ts";
import { ANY_TREE_SHAPE, STATE_SHAPE } from "./schema.ts";
import { TREE_KINDS } from "./tree-kinds.ts";

test("code is found by the schema, whatever the declarations are called", () => {
  const graph = {
    blackboard: { when: { type: "string", default: "x", note: "x" } },
    events: { note: { buffer: "a", payload: { when: "number" } } },
    host: { id: { preview: "b", params: [{ name: "x", type: "number" }] } },
    conditions: { label: "c", do: { when: "d", every: 1, note: "x" }, damaged: [null] },
    root: { id: "Root", args: { note: "e" }, transitions: [null, { to: "x", do: "f" }], context: { enter: "x" } },
  };
  const found = ["graph", "node"].flatMap((sort) =>
    codeIn(sort === "graph" ? graph : graph.root, sort).map((code) => ({ ...code, at: codeKindAt(sort, code.path) })),
  );
  expect(found.map(({ text, kind }) => `${text} ${kind}`).join(", ")).toBe(
    "a number, b preview, c condition, d condition, e argument, f statements",
  );
  expect(found.filter(({ kind, at }) => kind !== at)).toEqual([]);
  expect(["buffer", "for", "note"].map(codeKindOfKey)).toEqual(["number", "number", undefined]);
});

const SAMPLES = { condition: "true", number: "1", statements: "log(1)", task: "go()", value: "[1]" };
const NAMES = { each: "item", claim: "turn" };

test("each key of a node takes just the kind of code that the schema says", () => {
  const holders = [
    ...Object.keys(STATE_SHAPE.keys).map((key) => [key, { id: "N" }]),
    ...Object.entries(TREE_KINDS).flatMap(([kind, { keys, holds, required }]) => {
      const leaf = { id: "Leaf", kind: "action" };
      const below = { child: { child: leaf }, children: { children: [leaf] } }[holds];
      const needed = required.map((key) => [key, NAMES[key] ?? SAMPLES[ANY_TREE_SHAPE.keys[key].code]]);
      return keys.map((key) => [key, { id: "N", kind, ...below, ...Object.fromEntries(needed) }]);
    }),
  ].filter(([key]) => codeKindAt("node", [key]));
  expect(holders.length).toBeGreaterThan(20);
  for (const [key, node] of holders) {
    const accepted = Object.keys(SAMPLES).filter((kind) => {
      const written = { ...node, [key]: SAMPLES[kind] };
      const root = { id: "Root", ...(node.kind ? { tree: written } : { children: [written] }) };
      const { problems } = compile({ statewood: 2, host: { go: { returns: "task" } }, root });
      return problems.every(({ place }) => place.start === undefined);
    });
    expect(accepted, key).toEqual([codeKindAt("node", [key])]);
  }
});
