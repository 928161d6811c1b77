import { expect, test } from "vitest";
import { buildGraph, buildLibrary, nameGraphs } from "./build.ts";
import { hasNotice } from "./notice.ts";

const listing = {
  version: 7,
  naming: { casing: "PascalCase", reserved: ["Node"] },
  print: ({ path, notice, variants }) =>
    new Map([
      [`${path}.txt`, [notice, ...variants().map(({ name, plan }) => `${name} ${plan.states.length}`)].join("\n")],
    ]),
  companions: (path, isFolder) => new Map([[`${path}.meta`, isFolder ? "folder" : "file"]]),
};
const guard = (keys = {}) => ({
  statewood: 2,
  variants: { Calm: { disabled: ["Fight"] } },
  root: { id: "Root", children: [{ id: "Idle" }, { id: "Fight" }] },
  ...keys,
});
const build = (graph, target = listing, path = "a/guard.statewood.json") =>
  buildGraph({ path, graph, links: {} }, "Guard", target, {});

test("a target gets every variant, and its files get their companions", () => {
  const { files } = build(guard());
  expect([...files.keys()]).toEqual(["a.meta", "a/guard.txt.meta", "a/guard.txt"]);
  expect(files.get("a.meta")).toBe("folder");
  expect(files.get("a/guard.txt").split("\n").slice(1)).toEqual(["undefined 3", "Calm 2"]);
  expect([...buildLibrary(new Map([["lib.cs", ""]]), listing, {}).keys()]).toEqual(["lib.cs.meta", "lib.cs"]);
});

test("an error in one variant fails the graph, and so does a target that throws", () => {
  const { files, problems } = build(guard({ variants: { Calm: { disabled: ["Fihgt"] } } }));
  expect([files, problems[0].code]).toEqual([undefined, "unknown-node"]);
  const print = () => {
    throw new Error("too large");
  };
  expect(build(guard(), { version: 1, print })).toEqual({ problems: [], failure: "too large" });
});

test("graphs get names of their own, with the folder only where it is needed", () => {
  const paths = ["a/guard", "b/guard", "a/cave troll", "node"].map((path) => `${path}.statewood.json`);
  expect([...nameGraphs(paths, listing).values()]).toEqual(["AGuard", "BGuard", "CaveTroll", "Node_"]);
});

test("a file's name cannot end the comment that it is in", () => {
  const [notice, next] = [...build(guard(), listing, "x*/\n\u2028y.statewood.json").files.values()].at(-1).split("\n");
  expect([hasNotice(notice, "x*/\n\u2028y.statewood.json"), next]).toEqual([true, "undefined 3"]);
  expect(notice).toContain("from x_/__y.statewood.json (output version 7)");
});

test("a faulty invariant does not stop a build, since games ignore invariants", () => {
  const { files, problems } = build(guard({ invariants: { sane: { always: "hpp > 0" } } }));
  expect([files.has("a/guard.txt"), problems]).toEqual([true, []]);
});
