import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { readScene } from "../../src/arena/scene.ts";
import { openGraph, soundGraph } from "../../src/compiler/graph/file.ts";
import { GraphError } from "../../src/compiler/graph/problem.ts";
import { Report } from "../../src/compiler/graph/report.ts";
import { isRecord } from "../../src/compiler/graph/values.ts";
import { compile } from "../../src/compiler/plan/compile.ts";
import { readGraph } from "../../src/formats/statewood/read.ts";
import { writeGraph } from "../../src/formats/statewood/write.ts";
import { Dice } from "../../src/runtime/testing/dice.ts";
import { randomGraph } from "../../src/runtime/testing/random-graph.ts";
import { graphSchema } from "./json-schema.ts";

const schema = JSON.parse(JSON.stringify(graphSchema()));
const keywords = ["enumDescriptions", "allowComments", "allowTrailingCommas"];
const accepts = new Ajv({ keywords, allowUnionTypes: true, strictTypes: true }).compile(schema);

const FILES = ["conformance/cases", "public/examples", "e2e/graphs"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".statewood.json"))
    .map((name) => join(folder, name)),
);
const TEXTS = [
  ...FILES.map((path) => readFileSync(path, "utf8")),
  ...Array.from({ length: 20 }, (_, seed) => JSON.stringify(randomGraph(seed))),
];

/** No schema can tell that two ids are the same. */
const BEYOND_SCHEMAS = ["duplicate-id", "scene-same-name"];

/** What the validator says of a file's shape, before it looks at names and expressions. */
function shapeProblems(source): string[] {
  const report = new Report();
  try {
    const graph = openGraph(source, { path: [] }, report);
    soundGraph(graph, { path: [] }, report);
    const carried = isRecord(graph.graphs) ? Object.values(graph.graphs).flatMap(shapeProblems) : [];
    const codes = [...report.problems, ...readScene(graph.scene).problems].map(({ code }) => code);
    return [...codes, ...carried].filter((code) => !BEYOND_SCHEMAS.includes(code));
  } catch (error) {
    if (error instanceof GraphError) return error.problems.map(({ code }) => code);
    throw error;
  }
}

function* objectsIn(value, path = "") {
  if (typeof value !== "object" || value === null) return;
  yield [value, path];
  for (const [key, item] of Object.entries(value)) yield* objectsIn(item, `${path}/${key}`);
}

const PROPERTIES = [...objectsIn(schema)].filter(([, path]) => path.endsWith("/properties"));
const KEYS = [...new Set(PROPERTIES.flatMap(([keys]) => Object.keys(keys))), "mergeConflicts", "wen"];
const CHOICES = [...new Set([...objectsIn(schema)].flatMap(([each]) => each.enum ?? []))];
const LISTS = [
  [],
  [""],
  ["a"],
  [null, "a"],
  [1, 2],
  [1, "a"],
  [true],
  [[1]],
  [[1, 2]],
  [[1, 2, 3, 4]],
  [{ x: 1, y: 2 }],
];
const OBJECTS = [{}, { a: 1 }, { a: true }, { a: "number" }, { a: {} }, { id: "New" }, { id: "New", kind: "action" }];
const TYPES = ["角色", "Actor[]", "Actor[][]", "flag[]", "task", "map<Actor, number>", "map<number, number>"];
const VALUES = [undefined, null, true, -1, 0, 0.5, 1, 2, 5, 2e6, "", "a", "a/b", ...TYPES, ...LISTS, ...OBJECTS];

test('schema.json is what the validator\'s tables give; "npm run schema" writes it again', async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../schema.json");
});

test("every case, example and random graph fits", () => {
  expect(FILES).toContain(join("public/examples", "boss.statewood.json"));
  for (const [index, text] of TEXTS.entries())
    expect(accepts(JSON.parse(text)) || accepts.errors, FILES[index]).toBe(true);
  for (let seed = 0; seed < 20; seed++) expect(accepts(randomGraph(seed, 2)) || accepts.errors).toBe(true);
});

/** The validator's verdict on the graph with one key changed, which has to be the schema's too. */
function agreedVerdict(graph, [holder, path], key, value): string {
  const before = holder[key];
  holder[key] = value;
  const damaged = JSON.parse(JSON.stringify(graph));
  holder[key] = before;
  const [verdict = "sound"] = shapeProblems(damaged);
  expect(accepts(damaged), `${path}/${key} = ${JSON.stringify(value)}: ${verdict}`).toBe(verdict === "sound");
  return verdict;
}

test("the schema and the validator agree on every sort of value in every sort of place", () => {
  const seen = new Set<string>();
  const verdicts = new Set<string>();
  for (const graph of TEXTS.toSorted((a, b) => a.length - b.length).map((text) => JSON.parse(text))) {
    for (const place of [...objectsIn(graph)]) {
      for (const key of Object.keys(place[0])) {
        const parts = `${place[1]}/${key}`.split("/").map((part) => (KEYS.includes(part) ? part : "*"));
        const sort = parts.slice(-3).join("/");
        if (!seen.has(sort)) for (const value of VALUES) verdicts.add(agreedVerdict(graph, place, key, value));
        seen.add(sort);
      }
    }
  }
  expect([...verdicts]).toEqual(
    expect.arrayContaining(["sound", "wrong-type", "bad-choice", "missing-key", "unknown-key", "too-small", "bad-id"]),
  );
});

test("they agree on seeded damage, with keys and choices where they do not belong", () => {
  const dice = new Dice(1);
  const graphs = TEXTS.map((text) => JSON.parse(text));
  const places = graphs.map((graph) => [...objectsIn(graph)].filter(([holder]) => isRecord(holder)));
  const verdicts = Array.from({ length: 4000 }, () => {
    const index = dice.between(0, graphs.length - 1);
    const place = dice.pick(places[index]);
    const key = dice.pick(dice.chance(0.5) ? KEYS : ["note", ...Object.keys(place[0])]);
    return agreedVerdict(graphs[index], place, key, dice.pick(dice.chance(0.3) ? CHOICES : VALUES));
  });
  const sound = verdicts.filter((verdict) => verdict === "sound").length;
  expect(Math.min(sound, verdicts.length - sound)).toBeGreaterThan(verdicts.length / 10);
});

test("every key has a description", () => {
  // What an earlier version rules out is described where it is allowed.
  const bare = PROPERTIES.filter(([, path]) => !/\/if\/|\/literal\/|^\/allOf\/|-\d+\//.test(path)).flatMap(
    ([keys, path]) =>
      Object.entries(keys).flatMap(([key, each]) => (each === true || each.description ? [] : `${path}/${key}`)),
  );
  expect(bare).toEqual([]);
  expect(schema.definitions.tree.properties.kind.enumDescriptions).not.toContain(null);
});

test("a file may name the schema: it loads without a warning, and is written back with it", () => {
  const graph = { $schema: "./node_modules/statewood/schema.json", statewood: 1, root: { id: "Root" } };
  expect([accepts(graph), compile(graph).problems]).toEqual([true, []]);
  expect(JSON.parse(writeGraph(readGraph(JSON.stringify(graph)).graph))).toEqual(graph);
});
