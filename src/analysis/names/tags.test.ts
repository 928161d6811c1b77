import { expect, test } from "vitest";
import type { Graph } from "../../compiler/graph/types.ts";
import { findUses } from "./mentions.ts";
import { rename, renameRefusal } from "./rename.ts";

const graphWith = (tag: string): Graph => ({
  statewood: 2,
  blackboard: { stunned: { type: "boolean" } },
  conditions: { isOut: `tagged("${tag}")` },
  root: {
    id: "Root",
    update: `stunned = tagged('${tag}'); log('stunned')`,
    children: [{ id: "Hurt", link: "hurt.statewood.json" }],
  },
  graphs: { "hurt.statewood.json": { statewood: 2, root: { id: "Reel", tags: ["busy", tag] } } },
});
const STUNNED = { kind: "tag", name: "stunned" } as const;

test("a tag is found and renamed on states and in code, across links, apart from its namesakes", () => {
  const graph = graphWith("stunned");
  expect(findUses(graph, STUNNED).map(({ path }) => path.join("."))).toEqual(["update", "conditions.isOut", "tags.1"]);
  expect(rename(graph, STUNNED, "眩晕 2")).toEqual(graphWith("眩晕 2"));
});

test("a tag may have any text but another tag's", () => {
  const refusals = ["out cold", "if", "busy", " "].map((to) => renameRefusal(graphWith("stunned"), STUNNED, to));
  expect(refusals).toEqual([undefined, undefined, "taken", "empty"]);
});
