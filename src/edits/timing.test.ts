import { expect, test } from "vitest";
import { findUses } from "../analysis/names/mentions.ts";
import { renameNode } from "../compiler/editing/edit.ts";
import { extract } from "./extract.ts";
import { group } from "./group.ts";
import { kindChanges } from "./trees.ts";
import { ungroup } from "./ungroup.ts";

const graph = (keys, inner = {}, root = {}) => ({
  statewood: 2,
  host: { walk: { params: [{ name: "to", type: "number" }], returns: "task" } },
  root: { id: "Root", ...root, children: [{ id: "P", ...keys, children: [{ id: "A", ...inner }] }, { id: "B" }] },
});

test.each([
  [{ tags: ["busy"] }, "ownWork"],
  [{ transitions: [{ event: "e", to: "B", delay: 1 }] }, "clock"],
  [{ transitions: [{ event: "e", to: "B", when: "previousState == 'B'" }] }, "context"],
  [{ transitions: [{ event: "e", to: "B" }] }, undefined],
])("ungrouping a state with %o is refused for %s", (keys, reason) => {
  const subject = graph(keys);
  expect(ungroup(subject, subject, "P").refusal?.reason).toBe(reason);
});

test("a group does not take over a score that reads a member's previous state", () => {
  const children = [{ id: "A", score: "previousState == 'B' ? 2 : 1" }, { id: "B" }, { id: "C" }];
  const subject = { statewood: 2, root: { id: "Root", select: "utility", next: "stay", children } };
  expect(group(subject, subject, ["A", "B"], "G").refusal).toMatchObject({ reason: "context", name: "previousState" });
});

test("extracting leaves tags on the link, and moves follow with its task", () => {
  // The task has to move, since it reads the same kept result as the inside does.
  const keys = { tags: ["busy"], task: "walk(late ? 1 : 0)", follow: true };
  const subject = { ...graph(keys, { update: "log(late)" }), conditions: { late: { when: "time > 1", every: 1 } } };
  const { file, link, refusal } = extract(subject, subject, "P");
  expect([refusal, file.root.children[0]]).toEqual([undefined, { id: "P", tags: ["busy"], link }]);
  expect(file.graphs[link].root).toMatchObject({ task: keys.task, follow: true });
});

test.each([
  [{ cooldown: 1, cooldownFrom: "success" }, { final: "success" }, "finishes"],
  [{}, { canExit: "previousState == 'A'" }, "named"],
])("extracting a state with %o and %o is refused", (keys, inner, reason) => {
  const subject = graph(keys, inner);
  expect(extract(subject, subject, "P").refusal?.reason).toBe(reason);
});

test("a state's name follows a rename where it is compared with previousState, but not where it is a tag", () => {
  const renamed = renameNode(graph({ canExit: "previousState == 'B' && tagged('B')" }), "B", "C");
  expect(renamed.root.children[0].canExit).toBe("previousState == 'C' && tagged('B')");
});

test("a wait is a use of its event", () => {
  const subject = graph({}, { tree: { id: "W", kind: "wait", event: ["a", "landed"] } });
  expect(findUses(subject, { kind: "event", name: "landed" })).toMatchObject([{ node: "W", path: ["event", 1] }]);
});

test("a node that becomes a wait gets seconds, unless it had an event", () => {
  const node = { id: "W", kind: "action" };
  expect([{}, { event: "e" }].map((earlier) => kindChanges(node, "wait", earlier).seconds)).toEqual([1, undefined]);
});
