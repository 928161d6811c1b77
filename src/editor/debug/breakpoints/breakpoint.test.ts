import { expect, test } from "vitest";
import { rename } from "../../../analysis/names/rename.ts";
import { removeNode, renameNode } from "../../../compiler/editing/edit.ts";
import { changeTransition, deleteTransitions, reorderTransition } from "../../../edits/transitions.ts";
import { followEdit, onTransition, subjectOf } from "./breakpoint.ts";

const inner = { statewood: 1, root: { id: "In", children: [{ id: "X" }] } };
const file = {
  statewood: 1,
  blackboard: { hp: { type: "number" } },
  graphs: { "in.json": inner },
  root: {
    id: "Root",
    children: [
      {
        id: "A",
        transitions: [
          { to: "L", event: "hit" },
          { to: "B", when: "hp < 1" },
        ],
      },
      { id: "B" },
      { id: "L", link: "in.json" },
    ],
  },
};
const second = { node: "A", index: 1 };

test.each([
  ["its source is renamed", renameNode(file, "A", "Z"), { node: "Z", transition: 1 }],
  ["its target is renamed", renameNode(file, "B", "Z"), { node: "A", transition: 1 }],
  ["it is pointed elsewhere", changeTransition(file, second, { to: "L" }), { node: "A", transition: 1 }],
  ["it is moved up", reorderTransition(file, second, 0), { node: "A", transition: 0 }],
  ["the one before it goes", deleteTransitions(file, [{ node: "A", index: 0 }]), { node: "A", transition: 0 }],
  ["it goes", deleteTransitions(file, [second]), undefined],
  ["its source goes", removeNode(file, "A"), undefined],
])("a transition's breakpoint keeps to it when %s, and through the undo", (_, edited, subject) => {
  const followed = followEdit(onTransition(file, "A", 1), file, edited);
  expect(subjectOf(edited, followed)).toEqual(subject);
  expect(subjectOf(file, followEdit(followed, edited, file))).toEqual({ node: "A", transition: 1 });
});

test.each([
  ["enter", "L/X", renameNode(file, "L", "M"), "M/X"],
  ["exit", "L/X", { ...file, graphs: { "in.json": renameNode(inner, "X", "Y") } }, "L/Y"],
  ["variable", "hp", rename(file, { kind: "variable", name: "hp" }, "血量"), "血量"],
  ["condition", "hp < 3", rename(file, { kind: "variable", name: "hp" }, "life"), "life < 3"],
  ["event", "hit", rename(file, { kind: "event", name: "hit" }, "hurt"), "hurt"],
])("a breakpoint on %s %s follows a rename", (kind, name, edited, expected) => {
  expect(followEdit({ kind, name }, file, edited).name).toBe(expected);
});
