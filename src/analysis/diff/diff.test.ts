import { expect, test } from "vitest";
import { moveNode, removeNode, renameNode } from "../../compiler/editing/edit.ts";
import { describePlace } from "../../compiler/graph/problem.ts";
import { edited, SENTRY } from "../merge/testing/sentry.ts";
import { diffGraphs } from "./diff.ts";
import { respell } from "./respell.ts";

const told = (after, before = SENTRY) =>
  diffGraphs(before, after).map(({ kind, place }) => `${kind} ${describePlace(place)}`);

test("spelling is not a difference", () => {
  const respelled = edited((graph, node) => {
    graph.conditions.near = { when: "dist < 5" };
    node("Patrol").transitions = [{ when: "near", to: ["Chase"] }];
    node("Dead").children = [];
    graph.blackboard = Object.fromEntries(Object.entries(graph.blackboard).reverse());
  });
  expect(told(respelled)).toEqual([]);
});

test("a changed key has both values", () => {
  expect(
    diffGraphs(
      SENTRY,
      edited((_, node) => (node("Patrol").transitions[0].when = "hp > 1")),
    ),
  ).toEqual([
    { kind: "changed", place: { node: "Patrol", path: ["transitions", 0, "when"] }, before: "near", after: "hp > 1" },
  ]);
});

test.each([
  ["a renamed state", renameNode(SENTRY, "Chase", "追击"), ["renamed 追击"]],
  [
    "a renamed parent and child",
    renameNode(renameNode(SENTRY, "Combat", "War"), "Attack", "Hit"),
    ["renamed War", "renamed Hit"],
  ],
  [
    "a renamed variable",
    respell(SENTRY, { table: "blackboard", from: "hp", to: "life" }),
    ["renamed blackboard › life"],
  ],
  ["a renamed event", respell(SENTRY, { table: "events", from: "hit", to: "hurt" }), ["renamed events › hurt"]],
  ["a move", moveNode(SENTRY, "Dead", "Combat"), ["moved Dead"]],
  ["a reorder", moveNode(SENTRY, "Dead", "Root", 0), ["reordered Root › children"]],
  ["a removal", removeNode(SENTRY, "Dead"), ["removed Root › transition 1", "removed Dead", "removed layout › Dead"]],
  [
    "another state in the same place",
    edited((graph) => (graph.root.children[3] = { id: "Sleep", enter: "hp++" })),
    ["added Sleep", "added Sleep › enter", "removed Rest"],
  ],
  [
    "reordered transitions",
    edited((_, node) => node("Chase").transitions.reverse()),
    ["reordered Chase › transitions"],
  ],
  [
    "reordered parameters",
    edited((graph) => (graph.host.play.params = { speed: "number", clip: "string" })),
    ["reordered host › play › params"],
  ],
  ["an unknown key", edited((graph) => (graph.studio = { owner: "ai" })), ["added studio › owner"]],
])("%s is told as just that", (_, after, expected) => {
  expect(told(after).sort()).toEqual(expected.sort());
});

test("carried graphs are compared node by node", () => {
  const carrying = (inner) => ({ ...SENTRY, graphs: { "inner.json": inner } });
  expect(told(carrying(renameNode(SENTRY, "Dead", "Gone")), carrying(SENTRY))).toEqual(["renamed inner.json › Gone"]);
});
