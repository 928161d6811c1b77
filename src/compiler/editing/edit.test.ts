import { describe, expect, test } from "vitest";
import { findNode, findParent, nodeIds } from "../graph/nodes.ts";
import { compile } from "../plan/compile.ts";
import { copyNode, freshId, insertNode, moveNode, removeNode, renameNode, replaceNode } from "./edit.ts";

/** So that an edit which changed its input would throw. */
function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const GRAPH = frozen({
  statewood: 1,
  conditions: { swinging: "active('Swing')" },
  root: {
    id: "Root",
    children: [
      { id: "Idle", note: "active('Swing')", transitions: [{ to: "Swing" }, { event: "Swing", to: "Rest" }] },
      {
        id: "Fight",
        initial: "Swing",
        children: [
          { id: "Block", enter: `if (fromState == "Swing") { log('Swing') }`, transitions: [{ to: "Swing" }] },
          { id: "Swing", mystery: 1, transitions: [{ to: "Idle" }] },
        ],
      },
      {
        id: "Rest",
        tree: {
          id: "Steps",
          kind: "sequence",
          children: [{ id: "Not", kind: "invert", child: { id: "Nap", kind: "action" } }],
        },
      },
    ],
  },
  variants: { Meek: { disabled: ["Swing"] } },
  scenarios: [{ steps: [{ expect: { leaves: ["Swing"], log: ["Swing"] } }] }],
  layout: { Idle: { x: 1 }, Swing: { x: 2 } },
});

const ids = (graph) => [...nodeIds(graph.root)].join(" ");
const errors = (graph) => compile(graph).problems.filter((problem) => problem.severity === "error");

test("nodes are found in states and trees", () => {
  expect([findNode(GRAPH, "Nap").kind, findParent(GRAPH, "Steps").id]).toEqual(["action", "Rest"]);
  expect([findNode(GRAPH, "constructor"), findParent(GRAPH, "Root")]).toEqual([undefined, undefined]);
});

describe("inserting and moving", () => {
  test("a state goes at its index, or last, and the rest is shared", () => {
    const graph = insertNode(insertNode(GRAPH, "Fight", { id: "First" }, 0), "Fight", { id: "Last" });
    expect(ids(graph)).toBe("Root Idle Fight First Block Swing Last Rest Steps Not Nap");
    expect(findNode(graph, "Rest")).toBe(findNode(GRAPH, "Rest"));
  });

  test("a tree node becomes a state's tree", () => {
    expect(findNode(insertNode(GRAPH, "Idle", { id: "Look", kind: "action" }), "Idle").tree.id).toBe("Look");
  });

  test("a move keeps transitions and layout, and drops an initial that is no longer below", () => {
    const graph = moveNode(GRAPH, "Swing", "Root", 0);
    expect(ids(graph)).toBe("Root Swing Idle Fight Block Rest Steps Not Nap");
    expect([findNode(graph, "Fight").initial, graph.layout, errors(graph)]).toEqual([undefined, GRAPH.layout, []]);
    expect(findNode(graph, "Idle")).toBe(findNode(GRAPH, "Idle"));
  });

  test("a move among siblings ends at the index given", () => {
    expect(moveNode(GRAPH, "Idle", "Root", 1).root.children.map(({ id }) => id)).toEqual(["Fight", "Idle", "Rest"]);
  });
});

describe("removing and replacing", () => {
  test("takes what points at the node, but leaves code and scenarios to be seen failing", () => {
    const graph = removeNode(GRAPH, "Swing");
    expect(findNode(graph, "Idle").transitions).toEqual([{ event: "Swing", to: "Rest" }]);
    expect([findNode(graph, "Fight").initial, graph.variants.Meek.disabled]).toEqual([undefined, []]);
    expect([graph.layout, graph.scenarios]).toEqual([{ Idle: { x: 1 } }, GRAPH.scenarios]);
    expect(errors(graph)).toMatchObject([{ code: "unknown-state", place: { path: ["conditions", "swinging"] } }]);
  });

  test("takes a decorator along with its child", () => {
    expect(findNode(removeNode(GRAPH, "Nap"), "Steps").children).toEqual([]);
  });

  test("a graph that already has errors can be edited, and mended", () => {
    const graph = {
      statewood: 1,
      root: { id: "Root", tree: { id: "Kindless" }, children: [{ id: "A" }, { id: "A" }] },
    };
    expect(replaceNode(graph, "Root", { ...graph.root, note: "x" }).root.note).toBe("x");
    expect(replaceNode(graph, "Kindless", { id: "Kindless", note: "x" }).root.tree.note).toBe("x");
    expect(replaceNode(graph, "Kindless", { id: "Kindless", kind: "action" }).root.tree.kind).toBe("action");
  });

  test("a replacement keeps the transitions to the ids that it still has", () => {
    expect(findNode(replaceNode(GRAPH, "Fight", { id: "Swing" }), "Idle").transitions).toHaveLength(2);
    expect(findNode(replaceNode(GRAPH, "Fight", { id: "Fight" }), "Idle").transitions).toHaveLength(1);
  });
});

describe("renaming and copying", () => {
  test.each(["Chop", "__proto__", `it's "x"`])("renaming to %s changes every use, and no mere text", (name) => {
    const graph = renameNode(GRAPH, "Swing", name);
    expect(errors(graph)).toEqual([]);
    expect(findNode(graph, "Idle")).toEqual({
      id: "Idle",
      note: "active('Swing')",
      transitions: [{ to: name }, { event: "Swing", to: "Rest" }],
    });
    expect(findNode(graph, "Block").enter).toBe(`if (fromState == ${JSON.stringify(name)}) { log('Swing') }`);
    expect(graph.scenarios[0].steps[0].expect).toEqual({ leaves: [name], log: ["Swing"] });
    expect(Object.keys(graph.layout)).toEqual(["Idle", name]);
    expect(JSON.stringify(renameNode(graph, name, "Swing"))).toBe(JSON.stringify(GRAPH));
  });

  test("a copy has fresh ids, points within itself, and keeps its ways out and unknown keys", () => {
    const copy = copyNode(GRAPH, "Fight");
    expect(copy).toMatchObject({
      id: "Fight 2",
      initial: "Swing 2",
      children: [
        { id: "Block 2", transitions: [{ to: "Swing 2" }] },
        { id: "Swing 2", mystery: 1, transitions: [{ to: "Idle" }] },
      ],
    });
    const graph = insertNode(GRAPH, "Root", copy);
    expect([errors(graph), freshId(graph, "Fight 2"), freshId(graph, "New")]).toEqual([[], "Fight 3", "New"]);
  });
});

test.each([
  ["unknown-node", () => removeNode(GRAPH, "Swng")],
  ["needs-root", () => removeNode(GRAPH, "Root")],
  ["duplicate-id", () => insertNode(GRAPH, "Root", { id: "New", children: [{ id: "Nap" }] })],
  ["duplicate-id", () => insertNode(GRAPH, "Root", { id: "New", children: [{ id: "New" }] })],
  ["duplicate-id", () => renameNode(GRAPH, "Idle", "Rest")],
  ["duplicate-id", () => replaceNode(GRAPH, "Idle", { id: "Rest" })],
  ["bad-id", () => renameNode(GRAPH, "Idle", "a/b")],
  ["cannot-hold", () => moveNode(GRAPH, "Fight", "Swing")],
  ["cannot-hold", () => insertNode(GRAPH, "Steps", { id: "State" })],
  ["cannot-hold", () => insertNode(GRAPH, "Nap", { id: "New", kind: "action" })],
  ["cannot-hold", () => replaceNode(GRAPH, "Nap", { id: "State" })],
  ["cannot-hold", () => replaceNode(GRAPH, "Steps", { id: "State" })],
  ["cannot-hold", () => replaceNode(GRAPH, "Root", { id: "New", kind: "action" })],
  ["duplicate-id", () => replaceNode(GRAPH, "Idle", { id: "Idle", children: [{ id: "Idle" }] })],
  ["already-holds", () => insertNode(GRAPH, "Not", { id: "New", kind: "action" })],
])("an edit is refused with %s (%#)", (code, edit) => {
  expect(edit).toThrow(expect.objectContaining({ problems: [expect.objectContaining({ code })] }));
});
