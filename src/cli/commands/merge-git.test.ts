import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { both, rename, set } from "../../analysis/merge/testing/edits.ts";
import { SENTRY } from "../../analysis/merge/testing/sentry.ts";
import { writeGraph } from "../../formats/statewood/write.ts";
import { createSandbox } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const NAME = "my ai/守卫's.statewood.json";
const manual = readFileSync(new URL("../../../docs/git.md", import.meta.url), "utf8");
const block = (language) => manual.match(new RegExp(`\`\`\`${language}\n([^\`]*)`))[1];
const SETUP_OF_1_0 = `git config merge.statewood.driver 'statewood merge %O %A %B --path %P'
git config diff.statewood.command 'run() { [ $# -lt 7 ] || statewood diff "$2" "$5" --path "$1"; }; run'`;
const WORKS = `exec "${process.execPath}" "${sandbox.command}" "$@"`;

const read = () => readFileSync(join(sandbox.folder, NAME), "utf8");
const text = (change) => writeGraph(change(SENTRY));
const entering = (code) => set("Patrol", { enter: code });

function shell(script) {
  const PATH = join(sandbox.folder, "bin") + delimiter + process.env.PATH;
  const env = { PATH, HOME: sandbox.folder, GIT_CONFIG_NOSYSTEM: "1" };
  return spawnSync("sh", ["-ec", script], { cwd: sandbox.folder, env, encoding: "utf8" });
}

/** A repository with a branch for each version, of which the last is checked out. `program` stands in for the command. */
function repository(branches, { setup = block("sh"), program = WORKS } = {}) {
  sandbox.save({
    ".gitattributes": block("gitattributes"),
    "bin/statewood": `#!/bin/sh\n${program}\n`,
    [NAME]: writeGraph(SENTRY),
    "z.txt": "start\n",
  });
  chmodSync(join(sandbox.folder, "bin/statewood"), 0o755);
  const start = "git init -q; git config user.name test; git config user.email test@example.invalid";
  expect(shell(`${start}\n${setup}\ngit add .; git commit -qm start; git tag start`).status).toBe(0);
  for (const [branch, content] of Object.entries(branches)) {
    shell(`git checkout -q -b ${branch} start`);
    sandbox.save({ [NAME]: content });
    expect(shell("git commit -qam edit").status).toBe(0);
  }
}

describe.each([
  ["as the manual says", block("sh")],
  ["as release 1.0 said", SETUP_OF_1_0],
])("git, set up %s,", (_, setup) => {
  test("merges, stops at a conflict and shows differences", () => {
    const walk = rename("Patrol", "Walk");
    repository({ renames: text(walk), clashes: text(entering("hp = 2")), edits: text(entering("hp = 1")) }, { setup });
    expect(shell("git merge --no-edit renames").status).toBe(0);
    expect(read()).toBe(text(both(entering("hp = 1"), walk)));
    expect(shell("git diff start renames").stdout).toBe(`${NAME}\n~ Walk: renamed from Patrol\n`);

    const { status, stderr } = shell("git merge --no-edit clashes");
    expect(status).toBe(1);
    expect(stderr).toContain(`${NAME}: conflict: Walk › enter: ours has "hp = 1", theirs has "hp = 2"`);
    expect(shell("git status --short").stdout).toMatch(/^UU /);
    expect(shell("git diff --cached").status).toBe(0);
    expect(JSON.parse(read()).root.children[0].mergeConflicts).toMatchObject([{ ours: "hp = 1", theirs: "hp = 2" }]);
  });

  test("merges and compares an unreadable version by lines", () => {
    repository({ broken: text(entering("hp = 2")).slice(0, -3), edits: text(entering("hp = 1")) }, { setup });
    sandbox.save({ "z.txt": "later\n" });
    expect(shell("git diff broken")).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\n! .*cut off.*\n@@[\s\S]*\n-.*hp = 2[\s\S]*\n\+later/),
    });
    expect(shell("git merge --no-edit broken").status).toBe(1);
    expect(read().match(/<{7}|hp = [12]|>{7}/g)).toEqual(["<<<<<<<", "hp = 1", "hp = 2", ">>>>>>>"]);
  });

  test("shows a file that was only renamed", () => {
    repository({}, { setup });
    const { stdout } = shell(`git mv "${NAME}" new.statewood.json; git -c core.quotePath=false diff --cached`);
    expect(stdout).toContain(NAME);
    if (setup !== SETUP_OF_1_0) expect(stdout).toContain(`rename from ${NAME}\nrename to new.statewood.json\n`);
  });
});

test.each([
  ["is not found", "exec no-such-node"],
  ["fails as it starts", "exit 1"],
  ["is killed", "kill -9 $$"],
])("git goes by lines if the command %s", (_, program) => {
  const resting = set("Rest", { update: "hp += 2" });
  const versions = { apart: text(resting), clashes: text(entering("hp = 2")), binary: "their\0work" };
  repository({ ...versions, edits: text(entering("hp = 1")) }, { program });
  expect(shell("git diff start")).toMatchObject({ status: 0, stdout: expect.stringMatching(/\n\+.*hp = 1/) });
  expect(shell("git merge --no-edit apart").status).toBe(0);
  expect(read()).toBe(text(both(entering("hp = 1"), resting)));
  expect(shell("git merge --no-edit clashes").status).toBe(1);
  expect(read()).toMatch(/<<<<<<< ours\n.*hp = 1.*\n=======\n.*hp = 2.*\n>>>>>>> theirs/);
  expect(shell("git merge --abort; git merge --no-edit binary").status).toBe(1);
  expect(read()).toMatch(/hp = 1[\s\S]*=======\ntheir.work/);
});

test("the manual's patch applies", () => {
  repository({});
  sandbox.save({ [NAME]: text(entering("hp = 1")) });
  const command = manual.match(/`(git diff [^`]*change\.patch)`/)[1];
  expect(shell(`${command}; git checkout -q .; git apply change.patch`).status).toBe(0);
  expect(read()).toBe(text(entering("hp = 1")));
});

test.each(["merge renamed", "rebase renamed"])("git %s makes a new use follow a rename in a shared file", (command) => {
  const project = (name, more = {}) => ({
    "game.statewood.json": { statewood: 2, host: { [name]: {} } },
    [NAME]: { statewood: 2, uses: ["../game.statewood.json"], root: { id: "Root", enter: `${name}()`, ...more } },
  });
  repository({});
  const commit = (files, then) => {
    sandbox.save(files);
    expect(shell(`git add .; git commit -qm edit; ${then}`).status).toBe(0);
  };
  commit(project("shout"), "git branch added; git checkout -q -b renamed");
  commit(project("roar"), "git checkout -q added");
  commit(project("shout", { exit: "shout()" }), `git ${command}`);
  expect(JSON.parse(read()).root).toEqual({ id: "Root", enter: "roar()", exit: "roar()" });
});
