import { expect, test } from "vitest";
import type { Graph } from "../../../compiler/graph/types.ts";
import { FolderChecks } from "./checks.ts";

const game = (name: string, more = {}) =>
  ({ statewood: 2, blackboard: { [name]: { type: "number" } }, ...more }) as Graph;
const user = (root = {}, more = {}): Graph => ({
  statewood: 2,
  uses: ["../game"],
  root: { id: "Root", ...root },
  ...more,
});

function checked() {
  const checks = new FolderChecks();
  const update = (changes: Record<string, Graph | undefined>) => checks.update(new Map(Object.entries(changes)));
  const codes = () =>
    Object.fromEntries(Array.from(checks.errors, ([path, all]) => [path, all.map(({ code }) => code)]));
  update({
    game: game("hp"),
    "ai/bat": user({ enter: "hp = 1" }),
    "ai/owl": user({}, { scenarios: [{ steps: [{ set: { hp: 1 } }] }] }),
    alone: { statewood: 2, root: { id: "Root" } },
  });
  return { update, codes };
}

test("a change is checked in the files that it reaches, scenarios included, and in no others", () => {
  const { update, codes } = checked();
  expect(codes()).toEqual({});
  expect(update({ game: game("life") })).toEqual(["game", "ai/bat", "ai/owl"]);
  expect(Object.keys(codes())).toEqual(["ai/bat", "ai/owl"]);
  expect(update({ "ai/bat": user(), "ai/owl": undefined })).toEqual(["ai/bat"]);
  expect(codes()).toEqual({});
});

test("a file that goes is missed until it comes back, and a slip in it marks no other", () => {
  const { update, codes } = checked();
  update({ game: undefined });
  expect(codes()).toEqual({ "ai/bat": ["missing-shared"], "ai/owl": ["missing-shared"] });
  update({ game: game("hp", { conditions: { hurt: "hp <" } }) });
  expect(Object.keys(codes())).toEqual(["game"]);
});

test("a shared variant that does not suit a graph marks it, once", () => {
  const { update, codes } = checked();
  const variants = { Hard: { context: { Root: { swings: "many" } } }, Harder: { extends: "Hard" } };
  update({ game: game("hp", { variants }), "ai/bat": user({ context: { swings: 1 } }) });
  expect(codes()).toEqual({ "ai/bat": ["wrong-type"] });
});
