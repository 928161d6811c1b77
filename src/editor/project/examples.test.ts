import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { check } from "../../analysis/checker/check.ts";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { castScene } from "../../arena/cast.ts";
import { checkPlaces } from "../../arena/check.ts";
import { readScene } from "../../arena/scene.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { forGame } from "../../formats/statewood/game.ts";
import { load } from "../../runtime/index.ts";
import { programOf } from "../../runtime/inspect.ts";
import { english } from "../text/en/language.ts";
import { setLanguage } from "../text/text.ts";
import { chinese } from "../text/zh-CN/language.ts";
import { EXAMPLES, PROJECT, picturePath, translateExample } from "./examples.ts";

function expectTranslated(graph): void {
  setLanguage(chinese);
  const translated = translateExample(JSON.stringify(graph));
  setLanguage(english);
  const prose: string[] = [];
  const bare = (text: string) => {
    const read = JSON.parse(text, (key, value) => (/^(note|text|label)$/.test(key) ? void prose.push(value) : value));
    for (const named of [read, ...(read.scenarios ?? []), ...Object.values(read.graphs ?? {})]) {
      prose.push(named.name);
      named.name = "";
    }
    return read;
  };
  const rest = bare(translated);
  const { root, graphs = {} } = JSON.parse(translated);
  for (const top of [root, ...Object.values(graphs).map((each) => each.root)].filter(Boolean))
    for (const { node } of walkNodes(top)) prose.push(node.label ?? node.id);
  expect(prose.filter((text) => !/\p{Script=Han}/u.test(text))).toEqual([]);
  expect(rest).toEqual(bare(JSON.stringify(graph)));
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

  test("opens with its notes and names in Chinese, and nothing else changed", () => {
    expectTranslated(graph);
  });

  if (example.name.startsWith("soldier")) return;

  test("has a sound scene, which a game is not given", () => {
    const { scene, problems } = readScene(graph.scene);
    expect([...problems, ...castScene(scene!, graph).problems, ...checkPlaces(scene!)]).toEqual([]);
    expect(forGame(graph)).not.toHaveProperty("scene");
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

  test.each(PROJECT.files)("opens %s in Chinese, and nothing else changed", (file) => {
    expectTranslated(JSON.parse(readFileSync(`${folder}/${file}`, "utf8")));
  });
});
