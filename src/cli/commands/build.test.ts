import { spawn } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const { save, run } = sandbox;
const at = (path) => join(sandbox.folder, path);
const read = (path) => readFileSync(at(path), "utf8");
const filesIn = (folder) =>
  readdirSync(at(folder), { recursive: true })
    .filter((path) => statSync(at(`${folder}/${path}`)).isFile())
    .sort();
const stamps = (folder) => filesIn(folder).map((path) => statSync(at(`${folder}/${path}`), { bigint: true }).ctimeNs);

const states = (...ids) => ({ children: ids.map((id) => ({ id })) });
const guard = graph(
  { children: [{ id: "Idle" }, { id: "Fight", link: "../parts/melee.statewood.json" }] },
  { statewood: 2, uses: ["../game.statewood.json"], variants: { 老兵: { values: { hp: 9 } } } },
);
const GAME = {
  "ai/game.statewood.json": { statewood: 2, blackboard: { hp: { type: "number", default: 3 } } },
  "ai/enemies/guard.statewood.json": guard,
  "ai/parts/melee.statewood.json": graph(states("Swing")),
  "ai/rat.statewood.json": graph(states("Gnaw")),
};
const BROKEN = graph({ enter: "hpp = 1" });
const JSON_BUILD = "build ai --for json -o out";

test("builds each graph but no shared file, the same every time, and rewrites only what changed", () => {
  save(GAME);
  expect(run(JSON_BUILD)).toEqual({ status: 0, stdout: "3 graphs for json in out: 3 files written.\n", stderr: "" });
  expect(filesIn("out")).toEqual([".statewood-build-json", "enemies/guard.json", "parts/melee.json", "rat.json"]);
  expect(read("out/enemies/guard.json")).toBe(run("export ai/enemies/guard.statewood.json --to json").stdout);
  const before = stamps("out");
  expect(run(JSON_BUILD).stdout).toContain("no changes");
  expect(stamps("out")).toEqual(before);
  save({ "ai/parts/melee.statewood.json": graph(states("Stab")) });
  expect(run(JSON_BUILD).stdout).toContain("2 files written");
  expect(stamps("out").at(-1)).toBe(before.at(-1));
});

test("refuses the output folder of another folder of graphs, until those have moved", () => {
  save({ ...GAME, "bosses/rat.statewood.json": graph(states("Rule")) });
  run(JSON_BUILD);
  const before = stamps("out");
  const { status, stderr } = run("build bosses --for json -o out");
  expect([status, stamps("out")]).toEqual([1, before]);
  expect(stderr).toMatch(/holds the build of .*ai, which this one would remove/);
  renameSync(at("ai"), at("minds"));
  expect(run("build minds --for json -o out").stdout).toContain("no changes");
  expect(run("build bosses --for json -o out").status).toBe(1);
});

test("--check writes nothing, names what is stale, and accepts git's line endings", () => {
  save(GAME);
  expect(run(`${JSON_BUILD} --check`).status).toBe(1);
  expect(existsSync(at("out"))).toBe(false);
  run(JSON_BUILD);
  save(Object.fromEntries(filesIn("out").map((path) => [`out/${path}`, read(`out/${path}`).replaceAll("\n", "\r\n")])));
  expect(run(`${JSON_BUILD} --check`).status).toBe(0);
  rmSync(at("ai/rat.statewood.json"));
  expect(run(`${JSON_BUILD} --check`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("rat.json is no longer built"),
  });
  expect(existsSync(at("out/rat.json"))).toBe(true);
});

test("a graph with errors keeps its last output, also when others build, and loses it only with its file", () => {
  save(GAME);
  run(JSON_BUILD);
  const good = read("out/rat.json");
  save({
    "ai/rat.statewood.json": BROKEN,
    "ai/cut.statewood.json": '{"statewood"',
    "ai/zombie.statewood.json": graph(),
  });
  const { status, stdout, stderr } = run(JSON_BUILD);
  expect([status, read("out/rat.json"), existsSync(at("out/zombie.json"))]).toEqual([1, good, true]);
  expect(stderr).toMatch(/rat.statewood.json:\d+:\d+: error: .*"hpp"/);
  expect(stdout).toContain("2 graphs failed");
  for (const name of ["rat", "cut"]) rmSync(at(`ai/${name}.statewood.json`));
  expect(run(JSON_BUILD).stdout).toContain("1 removed");
  expect(existsSync(at("out/rat.json"))).toBe(false);
});

test("replaces and removes only what it wrote", () => {
  save({ ...GAME, "out/rat.js": "mine", "out/enemies/guard.js.uid": "uid://1" });
  const build = () => run("build ai --for js -o out");
  expect(build()).toMatchObject({ status: 1, stderr: expect.stringMatching(/rat\.js was not written by a build/) });
  expect([read("out/rat.js"), existsSync(at("out/rat.d.ts"))]).toEqual(["mine", false]);

  save({ "out/enemies/guard.d.ts": `${read("out/enemies/guard.d.ts")}// mine` });
  for (const name of ["rat", "enemies/guard"]) rmSync(at(`ai/${name}.statewood.json`));
  expect(build()).toMatchObject({ status: 0, stderr: expect.stringMatching(/guard\.d\.ts: warning: .* it stays/) });
  expect(filesIn("out").filter((path) => !path.startsWith("parts"))).toEqual([
    ".statewood-build-js",
    "enemies/guard.d.ts",
    "enemies/guard.js.uid",
    "rat.js",
  ]);
  expect(existsSync(at("out/enemies/guard.code"))).toBe(false);
});

test("mends the conflicts that a merge leaves in generated code and in its list", () => {
  save(GAME);
  run("build ai --for js -o out");
  const paths = ["out/rat.js", "out/.statewood-build-js"];
  const good = paths.map(read);
  for (const path of paths) save({ [path]: `<<<<<<< ours\n${read(path)}=======\n["cut\n>>>>>>> theirs\n` });
  expect(run("build ai --for js -o out").status).toBe(0);
  expect(paths.map(read)).toEqual(good);
});

test("neither its list nor a symbolic link leads it out of the folder, and a locked file stays", () => {
  save(GAME);
  run(JSON_BUILD);
  const line = read("out/.statewood-build-json").match(/\["rat.*/)[0];
  save({
    "theirs.json": read("out/rat.json"),
    "out/.statewood-build-json": `${read("out/.statewood-build-json")}${line.replace("rat.json", "../theirs.json")}\n`,
    "ai/rat.statewood.json": graph(),
  });
  chmodSync(at("out/rat.json"), 0o444);
  rmSync(at("out/parts"), { recursive: true });
  mkdirSync(at("elsewhere"));
  symlinkSync(at("elsewhere"), at("out/parts"));
  expect(run(JSON_BUILD).stderr).toMatch(/melee.json is reached through a symbolic link.*\n.*rat.json is read-only/);
  expect([filesIn("elsewhere"), read("theirs.json")]).toEqual([[], read("out/rat.json")]);
});

test("with no flags it builds what the configuration lists, within the repository", () => {
  const config = {
    build: [
      { for: "json", out: "..\\game/ai" },
      { for: "js", out: "../game/ai", release: true },
    ],
  };
  save({ ...GAME, "ai/statewood.config.json": `\ufeff// for the game\r\n${JSON.stringify(config)}` });
  expect(run("build ai")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/json:2:31: "out" has to be inside/),
  });
  expect(existsSync(at("game"))).toBe(false);
  mkdirSync(at(".git"));
  expect(run("build ai").status).toBe(0);
  expect([existsSync(at("game/ai/rat.json")), read("game/ai/rat.js").includes("Gnaw")]).toEqual([true, false]);
  expect(run("build ai --for js --check").stdout).toMatch(/^3 graphs for js in game.ai: no changes.\n$/);
});

test.each([
  ["", "1:1: this is not JSON"],
  ['{"build": [{"for": "js" "out": "a"}]}', "1:25: this is not JSON (comma expected)"],
  ['{"biuld": []}', 'unknown key "biuld". Did you mean "build"?'],
  ['{"build": {"for": "js"}}', '"build" has to be a list'],
  ['{"build": [{"for": "jsno", "out": "a"}]}', 'Did you mean "json"?'],
  ['{"build": [{"for": "js"}]}', '1:12: "out" has to be the folder'],
  ['{"build": [{"for": "js", "out": ".git/hooks"}]}', '"out" has to be inside'],
  ['{"build": [{"for": "js", "out": "a"}, {"for": "js", "out": "a/"}]}', 'has the same "out"'],
])("refuses the configuration %s", (text, message) => {
  save({ ...GAME, "ai/statewood.config.json": text });
  expect(run("build ai")).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test("says what is wrong with the command", () => {
  save({ ...GAME, "empty/notes.txt": "" });
  expect(run("build ai").stderr).toContain("nothing says what to build");
  expect(run("build ai -o out").status).toBe(2);
  expect(run(`${JSON_BUILD} --watch --check`).status).toBe(2);
  expect(run("build empty --for js -o out").stderr).toContain("there are no *.statewood.json files");
  expect(run("build nowhere --for js -o out").stderr).toContain("no such folder");
  expect(run("build ai --for js -o empty/notes.txt").stderr).toContain("it is not a folder");
});

test("--watch follows a linked file outside the folder as it appears, breaks and is mended", async () => {
  save({ "ai/guard.statewood.json": graph({ children: [{ id: "Fight", link: "../melee.statewood.json" }] }) });
  const child = spawn(process.execPath, [sandbox.command, ...JSON_BUILD.split(" "), "--watch"], {
    cwd: sandbox.folder,
  });
  onTestFinished(() => child.kill());
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const until = (check) => vi.waitFor(check, { timeout: 15_000 });
  await until(() => expect(said).toContain("not built"));
  save({ "melee.statewood.json": graph(states("Swing")) });
  await until(() => expect(read("out/guard.json")).toContain("Swing"));
  save({ "melee.statewood.json": BROKEN });
  await until(() => expect(said).toContain('"hpp"'));
  expect(read("out/guard.json")).toContain("Swing");
  save({ "melee.statewood.json": graph(states("Swipe")) });
  await until(() => expect(read("out/guard.json")).toContain("Swipe"));
}, 60_000);
