import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { edited, SENTRY } from "../../analysis/merge/testing/sentry.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { renameNode } from "../../runtime/graph/edit.ts";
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

test("a version that cannot be read is named, and ours is left alone", () => {
  sandbox.save({ base: SENTRY, ours: entering("hp++"), theirs: '{ "statewood": 1, "root": {' });
  const before = read("ours");
  expect(sandbox.run("merge base ours theirs")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/theirs.*Line 1.*cut off/),
  });
  expect(read("ours")).toBe(before);
  expect(sandbox.run("merge base ours").status).toBe(2);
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

test("git, set up as the manual says, merges, stops at a conflict and shows differences", () => {
  const manual = readFileSync(new URL("../../../docs/git.md", import.meta.url), "utf8");
  const block = (language) => manual.match(new RegExp(`\`\`\`${language}\n([^\`]*)`))[1];
  const name = "my ai/守卫.statewood.json";
  sandbox.save({
    ".gitattributes": block("gitattributes"),
    "bin/statewood": `#!/bin/sh\nexec "${process.execPath}" "${sandbox.command}" "$@"\n`,
  });
  chmodSync(join(sandbox.folder, "bin/statewood"), 0o755);
  const PATH = join(sandbox.folder, "bin") + delimiter + process.env.PATH;
  const env = { PATH, HOME: sandbox.folder, GIT_CONFIG_NOSYSTEM: "1" };
  const shell = (script) => spawnSync("sh", ["-ec", script], { cwd: sandbox.folder, env, encoding: "utf8" });
  const commit = (branch, version) => {
    shell(`git checkout -q -b ${branch} start`);
    sandbox.save({ [name]: writeGraph(version) });
    expect(shell("git commit -qam edit").status).toBe(0);
  };

  sandbox.save({ [name]: writeGraph(SENTRY) });
  const start = "git init -q; git config user.name test; git config user.email test@example.invalid";
  expect(shell(`${start}\n${block("sh")}\ngit add .; git commit -qm start; git tag start`).status).toBe(0);
  commit("renames", renameNode(SENTRY, "Patrol", "Walk"));
  commit("clashes", entering("hp = 2"));
  commit("edits", entering("hp = 1"));

  expect(shell("git merge --no-edit renames").status).toBe(0);
  expect(read(name)).toBe(writeGraph(renameNode(entering("hp = 1"), "Patrol", "Walk")));
  expect(shell("git diff start renames").stdout).toBe(`${name}\n~ Walk: renamed from Patrol\n`);

  const { status, stderr } = shell("git merge --no-edit clashes");
  expect(status).toBe(1);
  expect(stderr).toContain(`${name}: conflict: Walk › enter: ours has "hp = 1", theirs has "hp = 2"`);
  expect(shell("git status --short").stdout).toMatch(/^UU /);
  expect(shell("git diff --cached").status).toBe(0);
  expect(JSON.parse(read(name)).root.children[0].mergeConflicts).toMatchObject([{ ours: "hp = 1", theirs: "hp = 2" }]);
});
