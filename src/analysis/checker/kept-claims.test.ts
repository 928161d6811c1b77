import { expect, test } from "vitest";
import { check } from "./check.ts";

const graph = (root) => ({ statewood: 2, claims: { attack: { limit: 1 } }, root: { id: "Root", ...root } });
const codes = (root) => check(graph(root), { explore: true }).findings.map(({ code }) => code);
const beside = (attack, root) => ({
  ...root,
  children: [{ id: "Attack", claim: "attack", ...attack }, { id: "Circle" }],
});
const endless = {
  id: "Turn",
  kind: "claim",
  claim: "attack",
  child: { id: "Hit", kind: "action", finishWhen: "false" },
};

test.each([
  ["a state that nothing ends", beside({})],
  ["a state whose only way out is never taken", beside({ transitions: [{ to: "Circle", when: "1 > 2" }] })],
  [
    "a state whose transitions all stay inside it",
    beside({ children: [{ id: "A", transitions: [{ event: "x", to: "B" }] }, { id: "B" }] }),
  ],
  ["a tree node whose child never ends", { tree: endless }],
])("%s keeps its claim", (_, root) => {
  expect(codes(root)).toContain("kept-claim");
});

test.each([
  ["a transition", beside({ transitions: [{ event: "x", to: "Circle" }] })],
  ["a transition from above", beside({}, { transitions: [{ event: "x", to: "Circle" }] })],
  ["finishing", beside({ finishWhen: "stateTime > 1" })],
  ["a child that finishes", beside({ children: [{ id: "Hit", finishWhen: "stateTime > 1" }] })],
  [
    "a timeout above it",
    { tree: { id: "Again", kind: "repeat", child: { id: "Limit", kind: "timeout", seconds: 1, child: endless } } },
  ],
])("a claim can be given back through %s", (_, root) => {
  expect(codes(root)).not.toContain("kept-claim");
});

test("the state after one with a claim is not called unreachable, nor a test of taken constant", () => {
  const root = beside({ transitions: [{ to: "Circle", when: "taken('attack')" }] });
  expect(codes(root).filter((code) => code !== "dead-end")).toEqual([]);
  expect(codes(beside({})).filter((code) => code !== "dead-end")).toEqual(["kept-claim"]);
});

test("the variable of as is taken to change", () => {
  const attack = {
    context: { spot: 0 },
    claim: { name: "attack", key: "3", as: "spot" },
    transitions: [{ to: "Circle", when: "spot > 2" }],
  };
  expect(codes(beside(attack)).filter((code) => code !== "dead-end")).toEqual([]);
});

test("exploring lets others hold a claim, and so sees all of a graph that has one", () => {
  const root = beside({ transitions: [{ event: "rest", to: "Circle" }] }, { reactive: true });
  root.children.push({ id: "Cheer" });
  root.children[1].canEnter = "not taken('attack')";
  const { findings, explorations } = check(graph(root), { explore: true });
  expect([findings.filter(({ code }) => code === "not-found"), explorations[0].doubts]).toEqual([[], []]);
});
