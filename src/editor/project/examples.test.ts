import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../analysis/checker/check.ts";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { Arena } from "../../arena/arena.ts";
import { castScene } from "../../arena/cast.ts";
import { checkPlaces } from "../../arena/check.ts";
import { readScene } from "../../arena/scene.ts";
import { castFor } from "../../arena/testing/play.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { forGame } from "../../formats/statewood/game.ts";
import { load } from "../../runtime/index.ts";
import { programOf } from "../../runtime/inspect.ts";
import { english } from "../text/en/language.ts";
import { setLanguage } from "../text/text.ts";
import { chinese } from "../text/zh-CN/language.ts";
import { EXAMPLES, PROJECT, picturePath, translateExample } from "./examples.ts";

function inChinese(path: string) {
  setLanguage(chinese);
  const translated = translateExample(readFileSync(`public/examples/${path}`, "utf8"), path);
  setLanguage(english);
  return JSON.parse(translated);
}

/** The prose and the names in a file that are not Chinese. */
function englishIn(file): string[] {
  const texts: string[] = [];
  JSON.stringify(file, (key, value) => (/^(note|text|label)$/.test(key) ? void texts.push(value) : value));
  for (const graph of [file, ...Object.values(file.graphs ?? {})]) {
    const nodes = graph.root ? Array.from(walkNodes(graph.root), ({ node }) => node) : [];
    const tables = [
      graph.blackboard,
      graph.events,
      graph.claims,
      graph.variants,
      ...nodes.map(({ context }) => context),
    ];
    texts.push(
      ...[graph, ...(graph.scenarios ?? [])].map(({ name }) => name),
      ...nodes.map(({ label, id }) => label ?? id),
      ...(graph.scene?.characters ?? []).map(({ id }) => id),
      ...tables.flatMap((table) => Object.keys(table ?? {})),
    );
  }
  return texts.filter((text) => !/\p{Script=Han}/u.test(text));
}

/** Where everyone is, and how healthy, after some seconds in the arena. */
function outcomeOf(graph) {
  const arena = new Arena(castFor(graph));
  for (let tick = 0; tick < 720; tick++) arena.tick();
  return arena.world.state.bodies.map(({ x, y, hp }) => [x, y, hp]);
}

describe.each(EXAMPLES)("$name", (example) => {
  const graph = JSON.parse(readFileSync(`public/examples/${example.fileName}`, "utf8"));

  test("draws no warning, and has its pictures", () => {
    const { problems, findings } = check(graph);
    expect([...problems, ...findings.filter(({ severity }) => severity === "warning")]).toEqual([]);
    for (const theme of ["light", "dark"] as const)
      expect(existsSync(`public/${picturePath(example, theme)}`)).toBe(true);
  });

  test("passes its scenarios, which enter every state", () => {
    const { byId } = programOf(load(graph, { previews: true })).plan;
    const unvisited = new Set([...byId.values()].filter(({ kind }) => kind === "state").map(({ id }) => id));
    const trace = (entry) => entry.type === "enter" && unvisited.delete(entry.node);
    for (const index of graph.scenarios.keys()) expect(playScenario(graph, index, { trace })).toEqual({ passed: true });
    expect([...unvisited]).toEqual([]);
  });

  test("opens with its notes and names in Chinese, and still passes its scenarios", () => {
    const translated = inChinese(example.fileName);
    expect(englishIn(translated)).toEqual([]);
    expect(compile(translated).problems).toEqual([]);
    for (const index of graph.scenarios.keys()) expect(playScenario(translated, index)).toEqual({ passed: true });
  });

  if (example.name.startsWith("soldier")) return;

  test("has a sound scene, which a game is not given", () => {
    const { scene, problems } = readScene(graph.scene);
    expect([...problems, ...castScene(scene!, graph).problems, ...checkPlaces(scene!)]).toEqual([]);
    expect(forGame(graph)).not.toHaveProperty("scene");
  });

  test("plays the same in the arena in Chinese", () => {
    expect(outcomeOf(inChinese(example.fileName))).toEqual(outcomeOf(graph));
  });
});

describe("the project", () => {
  const folder = `public/examples/${PROJECT.name}`;

  test("lists every file of its folder, and has its pictures", () => {
    const found = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".json"));
    expect(PROJECT.files.toSorted()).toEqual(found.map((path) => path.replaceAll("\\", "/")).sort());
    for (const theme of ["light", "dark"] as const)
      expect(existsSync(`public/${picturePath(PROJECT, theme)}`)).toBe(true);
  });

  test("opens in Chinese, but for the names that the arena knows, and still passes its scenarios", () => {
    const files = Object.fromEntries(PROJECT.files.map((file) => [file, inChinese(`${PROJECT.name}/${file}`)]));
    expect(new Set(Object.values(files).flatMap(englishIn))).toEqual(new Set(["hp", "hit"]));
    for (const name of PROJECT.files.slice(0, 5)) {
      const { [name]: graph, ...graphs } = files;
      const whole = { ...graph, graphs };
      expect(compile(whole).problems).toEqual([]);
      for (const index of graph.scenarios.keys()) expect(playScenario(whole, index)).toEqual({ passed: true });
    }
  });
});
