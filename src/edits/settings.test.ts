import { expect, test } from "vitest";
import { setAt, valueAt } from "../analysis/editing/address.ts";
import { CHILDREN_MODES, childrenModes, modeChanges } from "./children-mode.ts";
import { setReturns, setVariableType } from "./declare.ts";
import { alwaysWins, setAlwaysWins } from "./transitions.ts";
import { kindChanges, kindsFor } from "./trees.ts";

const graph = {
  statewood: 1,
  blackboard: { hp: { type: "number", default: 3, min: 0, note: "kept" }, target: { type: "ref", default: null } },
  host: { go: { note: "only key" } },
  variants: { Big: { values: { hp: 9 } } },
  root: {
    id: "Root",
    transitions: [{ to: "A" }],
    children: [{ id: "A", context: { foe: null }, transitions: [{ to: "B", priority: 4 }] }, { id: "B" }],
  },
};

test("an edit shares what it does not change, and leaves no empty list", () => {
  const changed = setAt(graph, { node: "A", path: ["transitions", 0] }, undefined);
  expect(changed.root.children[0]).toEqual({ id: "A", context: { foe: null } });
  expect(changed.root.children[1]).toBe(graph.root.children[1]);
  expect(setAt(graph, { node: "B", path: ["args", "x"] }, undefined)).toBe(graph);
  expect(setAt(graph, { path: ["host", "go", "note"] }, undefined).host).toEqual({ go: {} });
});

test("null is a value like any other", () => {
  const at = { node: "A", path: ["context", "foe"] };
  expect(valueAt(graph, at)).toBeNull();
  expect(setAt(graph, at, undefined).root.children[0].context).toBeUndefined();
});

test("a transition that always wins outranks those of inner states", () => {
  const ref = { node: "Root", index: 0 };
  const changed = setAlwaysWins(graph, ref, true);
  expect(changed.root.transitions).toEqual([{ to: "A", priority: 5, force: true }]);
  expect([graph, changed, setAlwaysWins(changed, ref, false)].map((each) => alwaysWins(each, ref))).toEqual([
    false,
    true,
    false,
  ]);
});

test("each way to run children reads back as itself, whatever was set before", () => {
  const mixed = { id: "A", select: "utility", reactive: true };
  expect(childrenModes(mixed)).toEqual(["interrupting", "score"]);
  for (const mode of Object.keys(CHILDREN_MODES))
    expect(childrenModes({ ...mixed, ...modeChanges(mode) })).toEqual([mode]);
});

test("a new type drops the values that do not fit it", () => {
  const changed = setVariableType(graph, "hp", "string");
  expect(changed.blackboard.hp).toEqual({ type: "string", note: "kept" });
  expect(changed.variants).toEqual({ Big: {} });
});

test("a task's starting preview goes when it stops being a task", () => {
  const task = setReturns(graph, "go", "task");
  expect(task.host.go.preview).toContain("finish()");
  expect(setReturns(task, "go", undefined).host).toEqual(graph.host);
});

test("a tree node changes kind without losing its child", () => {
  const node = { id: "T", kind: "guard", when: "true", child: { id: "C", kind: "action" } };
  expect(kindsFor(node)).not.toContain("sequence");
  expect({ ...node, ...kindChanges(node, "timeout") }).toEqual({
    id: "T",
    kind: "timeout",
    seconds: 1,
    child: node.child,
  });
});
