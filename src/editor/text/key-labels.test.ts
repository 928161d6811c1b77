import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { SCENE_SHAPE } from "../../arena/scene.ts";
import { MESSAGES } from "../../compiler/graph/messages.ts";
import { problem } from "../../compiler/graph/problem.ts";
import { ANY_TREE_SHAPE, GRAPH_SHAPE, STATE_SHAPE } from "../../compiler/graph/schema.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { quickFixes } from "../../edits/quick-fixes.ts";
import { english } from "./en/language.ts";
import { findKindsWith, fixText } from "./key-labels.ts";
import { problemCause, problemMessage, problemPlace } from "./problems.ts";
import { setLanguage } from "./text.ts";
import { chinese } from "./zh-CN/language.ts";

/** The path to every key that a shape allows. */
function pathsIn(shape, path = []) {
  if (shape.asList) return [shape.asList, shape.otherwise].flatMap((form) => pathsIn(form, path));
  if (shape.asObject) return pathsIn(shape.asObject, path);
  if (shape.list || shape.map) return pathsIn(shape.list ?? shape.map, [...path, shape.list ? 0 : "mine"]);
  return Object.entries(shape.keys ?? {}).flatMap(([key, inner]) => [
    [...path, key],
    ...pathsIn(inner, [...path, key]),
  ]);
}

const PLACES = [
  ...[STATE_SHAPE, ANY_TREE_SHAPE].flatMap((shape) => pathsIn(shape)).map((path) => ({ node: "N", path })),
  ...[...pathsIn(GRAPH_SHAPE), ...pathsIn(SCENE_SHAPE, ["scene"])].map((path) => ({ path })),
].filter(({ path }) => path[0] !== "$schema");
const KEYS = [...new Set(PLACES.map(({ path }) => path.at(-1)))];

/** In English many keys are also plain words, which count only where they are quoted or follow "in". */
function rawKeysIn(text, language) {
  const bare = text.replace(/\{\w+\}|\bdt\b|\.[xy]\b/g, "");
  const isRaw = (key) =>
    (language === chinese || /[A-Z]|^reenter$/.test(key)
      ? new RegExp(`\\b${key}\\b`)
      : new RegExp(`["“\`]${key}["”\`]|(in|with|state's) ${key}([.,]|$)`)
    ).test(bare);
  return KEYS.filter(isRaw);
}

/** These are about the text of the file or the game's own code, where the keys are what the reader has to type. */
const ABOUT_TEXT = "empty bad-json not-a-graph newer-version needs-version missing-link missing-shared".split(" ");

describe.each([
  ["English", english],
  ["Chinese", chinese],
])("in %s", (_, language) => {
  beforeEach(() => setLanguage(language));
  afterEach(() => setLanguage(english));

  test("every key of the format has a label in a problem's place", () => {
    expect(PLACES.length).toBeGreaterThan(150);
    expect(PLACES.filter((place) => problemPlace(place).split(" › ").at(-1) === place.path.at(-1))).toEqual([]);
  });

  test("a key that is named with one of its choices has the labels of both", () => {
    const root = { id: "Root", reactive: true, select: "random", children: [{ id: "A" }] };
    const [clash] = compile({ statewood: 1, root }).problems;
    expect(problemCause(clash)).toContain(
      `${language.catalogue["field.select"]}: ${language.catalogue["choice.select.random"]}`,
    );
  });

  test("a name of the user's that is also a key stays as it is", () => {
    expect(problemPlace({ node: "when", path: ["context", "enter"] })).toMatch(/^when › .* › enter$/);
    expect(problemPlace({ node: "N", path: ["transitions", 0, "cooldown"] })).toMatch(/ › cooldown$/);
  });

  test("no finding, fix or message of a graph's problem spells a key", () => {
    const codes = Object.keys(MESSAGES);
    const ofGraphs = codes.slice(0, codes.indexOf("missing-host")).filter((code) => !ABOUT_TEXT.includes(code));
    const texts = [
      ...Object.entries(language.catalogue).flatMap(([key, text]) => (/^(finding|fix)\./.test(key) ? text : [])),
      ...ofGraphs.map((code) => problemCause(problem(code, { path: [] }))),
    ];
    expect(texts.length).toBeGreaterThan(120);
    expect(texts.filter((text) => rawKeysIn(text, language).length > 0)).toEqual([]);
  });

  test("nor does a problem with the keys of a graph, or its fixes", () => {
    const graph = {
      statewood: 2,
      conditions: { c: { when: "true", params: [{ name: "p", type: "number" }], every: 1 } },
      root: {
        id: "A",
        args: { p: 1 },
        timers: [{ do: "" }],
        transitions: [{ when: "true" }, { to: "B", event: "e", for: 1, every: 1 }],
        children: [{ id: "B", parallel: true, reactive: true, initial: "C", children: [{ id: "C" }] }],
      },
    };
    const incomplete = { statewood: 2, root: { id: "A", listen: [{}], tree: { id: "T", kind: "wait" } } };
    const found = [graph, incomplete].flatMap((each) => compile(each).problems.map((problem) => [each, problem]));
    expect(new Set(found.map(([, { code }]) => code))).toEqual(
      new Set(["keys-conflict", "needs-key", "needs-either", "polled-only", "missing-key"]),
    );
    const texts = found.flatMap(([each, problem]) => [
      problemMessage(problem),
      ...quickFixes(each, each, problem).map(({ label }) => fixText(label)),
    ]);
    expect(texts.filter((text) => rawKeysIn(text, language).length > 0)).toEqual([]);
  });
});

test("a tree node's key is labelled by its kind", () => {
  findKindsWith(() => "guard");
  expect(problemPlace({ node: "G", path: ["when"] })).toBe("G › Runs while");
  findKindsWith(() => undefined);
});
