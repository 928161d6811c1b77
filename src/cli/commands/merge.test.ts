import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mapVersions } from "../../analysis/merge/conflict.ts";
import { edited, SENTRY } from "../../analysis/merge/testing/sentry.ts";
import { renameNode } from "../../compiler/editing/edit.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const read = (name) => readFileSync(join(sandbox.folder, name), "utf8");
const entering = (code, from = SENTRY) => edited((_, node) => (node("Patrol").enter = code), from);

test("diff prints a line for each difference, and fails only when asked to", () => {
  sandbox.save({
    a: SENTRY,
    b: edited((graph) => (graph.layout.Gone.x = 1), renameNode(entering("hp++"), "Dead", "Gone")),
  });
  expect(sandbox.run("diff a b")).toEqual({
    status: 0,
    stdout: `~ Gone: renamed from Dead\n~ Patrol › enter: "play('walk', 1)" → "hp++"\n~ layout: Gone\n`,
    stderr: "",
  });
  const { status, stdout } = sandbox.run("diff a b --json --no-layout --exit-code");
  expect([status, JSON.parse(stdout).map(({ kind }) => kind)]).toEqual([1, ["renamed", "changed"]]);
  expect(sandbox.run("diff a a --exit-code")).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a scenario that is added or removed is named, without its steps", () => {
  const plain = { ...SENTRY, scenarios: [{ name: "rests", steps: [] }] };
  sandbox.save({
    a: plain,
    b: { ...plain, scenarios: [...plain.scenarios, { name: "flees", steps: [{ ticks: 9 }] }] },
  });
  expect(sandbox.run("diff a b").stdout).toBe('+ scenario 2: "flees"\n');
  expect(sandbox.run("diff b a").stdout).toBe('- scenario 2: "flees"\n');
});

test.each(["base", "ours", "theirs"])("if %s cannot be read, it is named, and the lines are merged", (version) => {
  const texts = mapVersions({ base: SENTRY, ours: entering("hp++"), theirs: entering("hp--") }, writeGraph);
  sandbox.save({ ...texts, [version]: texts[version].slice(0, -3) });
  expect(sandbox.run("merge base ours theirs")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`\\(${version}\\).*cut off.*\n.*line by line`)),
  });
  expect(read("ours")).toMatch(/<<<<<<< ours\n.*hp\+\+.*\n=======\n.*hp--.*\n>>>>>>> theirs/);
});

test("a key that one side has twice is left for a person to mend, and not guessed at", () => {
  const theirs = writeGraph(entering("hp--")).replace('"enter": "hp--"', '"enter": "hp++", "enter": "hp--"');
  sandbox.save({ base: writeGraph(SENTRY), ours: writeGraph(SENTRY), theirs });
  expect(sandbox.run("merge base ours theirs").stderr).toContain("line by line");
  expect(read("ours")).toBe(theirs);
});

test("what git cannot merge by lines either is kept whole, and a missing file changes nothing", () => {
  sandbox.save({ base: SENTRY, ours: entering("hp++"), theirs: "their\0work" });
  const before = read("ours");
  expect(sandbox.run("merge base ours nowhere").status).toBe(1);
  expect(sandbox.run("merge base ours").status).toBe(2);
  expect(sandbox.run("merge base ours theirs").status).toBe(1);
  expect(read("ours")).toBe(`<<<<<<< ours\n${before}\n=======\ntheir\0work\n>>>>>>> theirs\n`);
});

const lf = (text) => Buffer.from(text);
const crlf = (text) => Buffer.from(text.replaceAll("\n", "\r\n"));
const marked = (text) => crlf(`\uFEFF${text}`);
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each([
  ["CRLF", crlf, crlf, crlf, crlf],
  ["a byte-order mark", marked, marked, marked, marked],
  ["UTF-16", utf16, utf16, utf16, utf16],
  ["our change of style", lf, marked, lf, marked],
  ["their change of style", marked, marked, lf, lf],
])("a merge keeps %s", (_, base, ours, theirs, result) => {
  const renamed = (from) => writeGraph(renameNode(from, "Patrol", "巡逻"));
  sandbox.save({
    base: base(writeGraph(SENTRY)),
    ours: ours(writeGraph(entering("hp++"))),
    theirs: theirs(renamed(SENTRY)),
  });
  expect(sandbox.run("merge base ours theirs").status).toBe(0);
  expect(readFileSync(join(sandbox.folder, "ours"))).toEqual(result(renamed(entering("hp++"))));
});

test("both commands take --encoding", () => {
  const inGbk = (from) => Buffer.from(writeGraph({ ...from, name: "\xd1\xb2\xc2\xdf" }), "latin1");
  sandbox.save({ base: inGbk(SENTRY), ours: inGbk(SENTRY), theirs: inGbk(entering("hp++")) });
  expect(sandbox.run("diff base theirs").status).toBe(1);
  expect(sandbox.run("diff base theirs --encoding gb18030").stdout).toMatch(/^~ Patrol › enter/);
  expect(sandbox.run("merge base ours theirs --encoding gb18030")).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse(read("ours"))).toEqual({ ...entering("hp++"), name: "巡逻" });
});

test("a file that both sides added merges with an empty base", () => {
  sandbox.save({ base: "", ours: graph({ children: [{ id: "A" }] }), theirs: graph({ children: [{ id: "B" }] }) });
  expect(sandbox.run("merge base ours theirs").status).toBe(0);
  expect(JSON.parse(read("ours")).root.children).toEqual([{ id: "A" }, { id: "B" }]);
});

test("the result is checked with the graphs that it links to", () => {
  const base = graph({ children: [{ id: "Fight", link: "inner.json" }] });
  sandbox.save({
    "ai/inner.json": graph({}, { blackboard: { hp: { type: "number" } } }),
    "ai/other.json": graph(),
    base,
    ours: edited((_, node) => (node("Fight").link = "other.json"), base),
    theirs: edited((_, node) => (node("Root").enter = "hp++"), base),
  });
  const { status, stderr } = sandbox.run("merge base ours theirs --path ai/guard.json");
  expect(status).toBe(1);
  expect(stderr).toContain('Root › enter: each side loads, but not both together: unknown name "hp"');
});
