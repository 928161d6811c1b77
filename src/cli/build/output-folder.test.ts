import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { saveText } from "../disk.ts";
import { readLibrary } from "./library.ts";
import { OutputFolder } from "./output-folder.ts";

let root = "";
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "statewood-"));
});
afterEach(() => rmSync(root, { recursive: true }));

const target = { version: 1, keeps: (path) => path.endsWith(".meta") };
const read = (path) => readFileSync(join(root, path), "utf8");
function update(sources, isTrial = false) {
  const built = Object.entries(sources).map(([source, files]) => [source, new Map(Object.entries(files))]);
  return new OutputFolder(root, root, "engine", target).update(new Map(built), isTrial);
}

test("a file that the engine rewrites is written once, and one that two graphs need goes with the last", () => {
  const both = { a: { "a.cs": "a", "a.cs.meta": "1", "all.meta": "2" }, b: { "b.cs": "b", "all.meta": "2" } };
  update(both);
  saveText(join(root, "a.cs.meta"), "the engine's");
  expect([update(both, true).written, update(both).blocked.size, read("a.cs.meta")]).toEqual([[], 0, "the engine's"]);
  expect(update({ b: both.b })).toMatchObject({ removed: ["a.cs"], left: [] });
  expect(update({}).removed).toEqual(["all.meta", "b.cs"]);
});

test("of two graphs that want one file, the second gets none of its files", () => {
  const { blocked } = update({ a: { "x.gd": "a" }, b: { "b.gd": "b", "x.gd": "b" } });
  expect([...blocked]).toEqual([["b", expect.stringContaining("x.gd belongs to another graph")]]);
  expect(readdirSync(root).sort()).toEqual([".statewood-build-engine", "x.gd"]);
});

test("a new library replaces the old one, unless that was edited", () => {
  update({ "": { "addons/old.gd": "1", "addons/agent.gd": "1" } });
  expect(update({ "": { "addons/agent.gd": "2" } })).toMatchObject({
    removed: ["addons/old.gd"],
    written: ["addons/agent.gd"],
  });
  saveText(join(root, "addons/agent.gd"), "mine");
  expect(update({ "": { "addons/agent.gd": "3" } }).blocked.get("")).toContain("has been edited");
  expect(read("addons/agent.gd")).toBe("mine");
});

test("a library is read the same from any checkout", () => {
  for (const path of ["b/Agent.cs", "A.cs", "obj/x.json", ".vs/y"]) saveText(join(root, "lib", path), "a\r\n");
  expect([...readLibrary({ library: "lib" }, root)]).toEqual([
    ["A.cs", "a\n"],
    ["b/Agent.cs", "a\n"],
  ]);
});
