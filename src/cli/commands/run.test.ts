import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createSandbox, graph } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const { run, save } = sandbox;

const FUSE = graph(
  {
    children: [
      {
        id: "Burn",
        enter: "log('lit')",
        update: "left -= rate() * dt",
        transitions: [{ to: "Bang", when: "left <= 0" }],
      },
      { id: "Bang", final: "success" },
    ],
  },
  {
    blackboard: { left: { type: "number", default: 2 }, at: { type: "vector" } },
    host: { rate: { returns: "number", preview: "2" } },
    variants: { Short: { values: { left: 0 } } },
  },
);

const jsonLines = ({ stdout }) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("prints the states, what changed and the log, until the agent ends", () => {
  save({ "a.json": FUSE });
  expect(run("run a.json --ticks 9 --dt 1/2").stdout.split("\n")).toEqual([
    "spawn  Burn  left=2  at=[0, 0, 0]",
    "       | lit",
    "    1  Burn  left=1",
    "    2  Bang  left=0",
    "    3  (ended with success)",
    "",
  ]);
});

test("--json gives exactly a line a tick, the first with the spawn's log", () => {
  save({ "a.json": FUSE });
  const blackboard = { left: -1, at: [0, 0, 0] };
  expect(jsonLines(run("run a.json --ticks 3 --dt 0.5 --variant Short --json"))).toEqual([
    { tick: 1, leaves: ["Bang"], blackboard, log: ["lit"] },
    { tick: 2, leaves: [], blackboard, log: [] },
    { tick: 3, leaves: [], blackboard, log: [] },
  ]);
  expect(run("run a.json --ticks 1 --variant Shrt")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"Short"'),
  });
});

test("has a scenario's dt and seed unless given others, and names numbers that JSON lacks", () => {
  save({ "a.json": graph({ update: "log(dt, random()); n = 1 / 0" }, { blackboard: { n: { type: "number" } } }) });
  const [usual] = jsonLines(run("run a.json --ticks 1 --json"));
  expect(usual).toMatchObject({ log: [`${1 / 60} 0.6270739405881613`], blackboard: { n: "Infinity" } });
  expect(jsonLines(run("run a.json --ticks 1 --json --seed 2"))[0].log).not.toEqual(usual.log);
});

test("control characters in a file do not reach the terminal", () => {
  save({ "a.json": graph({ id: "a\u001b[2J\nb\u009b" }) });
  expect(run("run a.json --ticks 0").stdout).toBe("spawn  a\\u001b[2J\\u000ab\\u009b\n");
  expect(jsonLines(run("run a.json --ticks 1 --json"))[0].leaves).toEqual(["a\u001b[2J\nb\u009b"]);
});

test("an endless loop ends the run, after what came before it", () => {
  save({
    "a.json": graph({ children: [{ id: "Spin", transitions: [{ on: "immediate", to: "Spin", when: "tick == 2" }] }] }),
  });
  const result = run("run a.json --ticks 9 --json");
  expect([result.status, jsonLines(result).length]).toEqual([1, 2]);
  expect(result.stderr).toMatch(/^a\.json.*error: .*1,?000 steps, looping through .*Spin.*\n$/);
});

test("stops quietly when its reader goes away", async () => {
  save({ "a.json": graph() });
  const args = [sandbox.command, "run", "a.json", "--ticks", "1000000000000"];
  const child = spawn(process.execPath, args, { cwd: sandbox.folder, timeout: 30_000 });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([once(child, "exit"), text(child.stderr)])).toEqual([[0, null], ""]);
});
