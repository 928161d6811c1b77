import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { load } from "../runtime/load.ts";
import { createSandbox } from "./testing/sandbox.ts";

const sandbox = createSandbox();
const GAME = {
  statewood: 2,
  note: "secret",
  blackboard: { hp: { type: "number", default: 3, note: "secret" }, alert: { type: "boolean" } },
  host: { shout: { preview: "log('hey')" }, dance: {} },
};
const ORC = {
  statewood: 2,
  uses: ["../game.statewood.json"],
  root: {
    id: "Root",
    children: [
      { id: "Idle", update: "shout(); hp -= 1", transitions: [{ to: "Up", when: "alert" }] },
      { id: "Up", update: "alert = false", transitions: [{ to: "Idle", after: 1 }] },
    ],
  },
  scenarios: [{ steps: [{ ticks: 1, expect: { blackboard: { hp: 2 } } }] }],
};

beforeEach(() => sandbox.save({ "game.statewood.json": GAME, "ai/orc.statewood.json": ORC }));

test("check, test and run take a folder with a shared file", () => {
  expect(sandbox.run("check . --strict")).toMatchObject({
    status: 0,
    stdout: "2 files: 0 errors, 0 warnings, 0 info\n",
  });
  expect(sandbox.run("test .")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 scenario passed") });
  expect(sandbox.run("run ai/orc.statewood.json --ticks 1").stdout).toContain("hey");
});

test.each(["run game.statewood.json --ticks 1", "test game.statewood.json", "export game.statewood.json --to json"])(
  "%s says that a shared file is no graph",
  (line) => {
    expect(sandbox.run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining("only shared declarations") });
  },
);

test("an error in a shared file is told once, at its line, whether or not a graph uses the file", () => {
  const broken = { ...GAME, conditions: { low: "hq < 1" } };
  sandbox.save({ "game.statewood.json": broken, "spare.statewood.json": broken, "ai/bat.statewood.json": ORC });
  const { status, stderr } = sandbox.run("check .");
  expect([status, stderr.trim().split("\n").sort()]).toEqual([
    1,
    ["game", "spare"].map((name) =>
      expect.stringMatching(new RegExp(`^${name}.statewood.json:\\d+:\\d+: error: .*"hq"`)),
    ),
  ]);
});

test("the export for a game carries the shared file without its notes, and needs only what is called", () => {
  sandbox.run("export ai/orc.statewood.json --to json -o orc.json");
  const text = readFileSync(join(sandbox.folder, "orc.json"), "utf8");
  expect(text).not.toContain("secret");
  expect(JSON.parse(text).graphs["../game.statewood.json"]).not.toHaveProperty("root");
  expect(load(text, { host: { shout() {} } }).spawn().blackboard.hp).toBe(3);
  expect(sandbox.run("export orc.json --to json").stdout).toBe(text);
});

test("other formats see what is shared", () => {
  const exported = (format) => sandbox.run(`export ai/orc.statewood.json --to ${format}`).stdout;
  expect(exported("types")).toMatch(/hp: number;[\s\S]*shout: \(\) => void;\s*dance\?: \(\) => void;/);
  expect(exported("scxml")).toContain('<data id="hp"');
  expect(exported("table")).toMatch(/^alert\b/m);
});

test("check warns of a shared variant's node that no graph of the folder has", () => {
  const variants = { Hard: { disabled: ["Idel", "Fly"], context: { Nowhere: { n: 1 } } } };
  const bat = { statewood: 2, uses: ORC.uses, root: { id: "Root", children: [{ id: "Hang" }, { id: "Fly" }] } };
  sandbox.save({ "game.statewood.json": { ...GAME, variants }, "ai/bat.statewood.json": bat });
  const warnings = (line: string): string[] => sandbox.run(line).stdout.match(/.*unmatched-node.*/g) ?? [];
  expect(warnings("check .")).toEqual([
    expect.stringMatching(/^game.statewood.json:\d+:\d+: warning: .*"Idel".*Did you mean "Idle"/),
    expect.stringContaining('"Nowhere"'),
  ]);
  expect(warnings("check game.statewood.json ai/orc.statewood.json")).toEqual([]);
});

test("check finds shared files that disagree in a variant which the graph only inherits", () => {
  const hard = (hp: number): object => ({ ...GAME, variants: { Hard: { values: { hp } } } });
  const orc = { ...ORC, uses: [...ORC.uses, "../other.statewood.json"] };
  sandbox.save({ "game.statewood.json": hard(5), "other.statewood.json": hard(6), "ai/orc.statewood.json": orc });
  expect(sandbox.run("check ai")).toMatchObject({ status: 1, stderr: expect.stringContaining("[variants-disagree]") });
});

test("a shared file that disagrees with one that it uses is told of once", () => {
  const more = { statewood: 2, uses: ["game.statewood.json"], blackboard: { hp: { type: "number", default: 4 } } };
  sandbox.save({ "more.statewood.json": more, "ai/orc.statewood.json": { ...ORC, uses: ["../more.statewood.json"] } });
  expect(sandbox.run("check .").stderr.match(/uses-disagree/g)).toHaveLength(1);
});
