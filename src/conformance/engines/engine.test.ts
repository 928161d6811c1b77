import { dirname } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { playOn } from "../../cli/commands/test-on.ts";
import { isInput, scriptOf } from "../case.ts";
import { firstDifference } from "../compare.ts";
import { scenarioCase } from "../scenario.ts";
import { findProgram, packScripts, readRows } from "./engine.ts";

afterEach(() => vi.unstubAllEnvs());

const caseOf = (update: string) =>
  scenarioCase(
    {
      statewood: 2,
      host: { go: { params: { to: "vector" } } },
      root: { id: "Root", update },
      scenarios: [{ dt: 0.1, steps: [{ ticks: 2 }, { ticks: 2 }] }],
    },
    0,
  );
const CASE = caseOf("log(time); go(vec(0.1, 0))");
const changed = ({ rows }, from: string, to: string) => JSON.parse(JSON.stringify(rows).replace(from, to));

test("a runner's lines give the rows, whatever else the engine prints, and one that stops short does not pass", () => {
  const lines = [...CASE.rows.map((row) => (isInput(row) ? ["next"] : row)), ["done"]].map((row) =>
    JSON.stringify(row),
  );
  const scripts = [scriptOf(CASE), scriptOf(CASE)];
  const [whole, cut] = readRows(["Godot Engine v4", "[info]", ...lines, ...lines.slice(0, -1)].join("\r\n"), scripts);
  expect(firstDifference(CASE, whole)).toBeUndefined();
  expect(firstDifference(CASE, cut).lines.at(-1)).toBe('got       ["unfinished"]');
  expect(packScripts(scripts).graphs).toHaveLength(1);
});

test("only a vector that game code is given, and a graph with a sine, may be inexact", () => {
  expect(firstDifference(CASE, changed(CASE, "[0.1,0,0]", `[${Math.fround(0.1)},0,0]`))).toBeUndefined();
  expect(firstDifference(CASE, changed(CASE, "[0.1,0,0]", "[0.1000001,0,0]"))).toBeDefined();
  expect(firstDifference(CASE, changed(CASE, '"0.2"', '"0.20000000000000004"'))).toBeDefined();
  const wavy = caseOf("log(time, sin(0))");
  expect(firstDifference(wavy, changed(wavy, '"0.2 0"', '"0.20000000000000004 0"'))).toBeUndefined();
  expect(firstDifference(wavy, changed(wavy, '"0.2 0"', '"0.2000001 0"'))).toBeDefined();
});

test("a scenario that runs differently in an engine is told by its step and tick", async () => {
  const engine = { name: "broken", find: () => "", play: async () => [changed(CASE, '"0.4"', '"0.5"')] };
  const [{ step, lines }] = await playOn(engine, [CASE]);
  expect([step, lines[0], lines.slice(-2)]).toEqual([
    1,
    "failed on broken at step 2, tick 4, where it runs differently from the editor",
    ['  expected  ["log","agent","0.4"]', '  got       ["log","agent","0.5"]'],
  ]);
});

test("an engine is found by its variable, or else on PATH, or the error says how to get it", () => {
  const find = (name: string) => () => findProgram("STATEWOOD_TEST_ENGINE", [name], "Install it.");
  vi.stubEnv("PATH", dirname(process.execPath));
  expect(find("node")()).toBe(process.execPath);
  expect(find("absent")).toThrow('there is no "absent" on PATH, and STATEWOOD_TEST_ENGINE is not set. Install it.');
  vi.stubEnv("STATEWOOD_TEST_ENGINE", process.execPath);
  expect(find("absent")()).toBe(process.execPath);
  vi.stubEnv("STATEWOOD_TEST_ENGINE", dirname(process.execPath));
  expect(find("node")).toThrow("which is not a program. Install it.");
});
