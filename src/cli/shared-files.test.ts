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

test.each(["check .", "tuning export . -o t.csv"])("%s names one graph in which two shared files disagree", (line) => {
  const orc = { ...ORC, uses: [...ORC.uses, "../other.statewood.json"] };
  const other = { statewood: 2, blackboard: { hp: { type: "number", default: 4 } } };
  sandbox.save({ "other.statewood.json": other, "ai/orc.statewood.json": orc, "ai/orc2.statewood.json": orc });
  expect(sandbox.run(line).stderr.match(/.*both declare.*/g)).toEqual([
    expect.stringMatching(/meet in ai.orc2?\.statewood/),
  ]);
});

test.each(["check .", "export ai/orc.statewood.json --to json", "build . --for js -o out"])(
  "%s fails if a shared variant does not suit a graph",
  (line) => {
    sandbox.save({
      "game.statewood.json": { ...GAME, variants: { Hard: { context: { Root: { swings: "many" } } } } },
      "ai/orc.statewood.json": { ...ORC, root: { ...ORC.root, context: { swings: 1 } } },
    });
    expect(sandbox.run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining('found "many"') });
  },
);

test.each([
  ["shared", {}, { uses: ["rules.statewood.json"] }, {}],
  ["linked", { root: { id: "Shell" } }, {}, { link: "rules.statewood.json" }],
])("check --explore tries a variant that only a %s file has", (_, inRules, inGraph, inCalm) => {
  const blackboard = { rage: { type: "number", default: 1, const: true } };
  const children = [{ id: "Calm", ...inCalm, transitions: [{ to: "Wild", when: "rage > 3" }] }, { id: "Wild" }];
  const invariants = { tame: { always: "not active('Wild')" } };
  sandbox.save({
    "rules.statewood.json": { statewood: 2, blackboard, variants: { Hard: { values: { rage: 5 } } }, ...inRules },
    "elf.statewood.json": { statewood: 2, blackboard, invariants, ...inGraph, root: { id: "Elf", children } },
  });
  expect(sandbox.run("check elf.statewood.json --explore").stdout.match(/.*warning:.*/g)).toEqual([
    expect.stringMatching(/In the variant "Hard".*broken-invariant/),
  ]);
});

test("a shared variant passes over a node that only has the id, and check finds what no graph has", () => {
  const hard = (name: string, id: string) => ({
    ...GAME,
    variants: { Hard: { context: { Root: { [name]: 3 } }, links: { [id]: "dive.statewood.json" } } },
  });
  const root = { id: "Root", context: { swings: 1 }, children: [{ id: "Idle", link: "../dive.statewood.json" }] };
  sandbox.save({
    "game.statewood.json": hard("swings", "Idle"),
    "dive.statewood.json": { statewood: 2, root: { id: "Dive" } },
    "ai/bat.statewood.json": { statewood: 2, uses: ORC.uses, root },
  });
  expect(sandbox.run("run ai/orc.statewood.json --ticks 1 --variant Hard").stdout).toMatch(/^spawn +Idle /);
  expect(sandbox.run("check .").status).toBe(0);
  sandbox.save({ "game.statewood.json": hard("swigns", "Up") });
  expect(sandbox.run("check .").stderr.match(/\[[a-z-]+\]/g)).toEqual(["[not-a-link]", "[unknown-context]"]);
});
