// No export drops a key in silence. The keys come from the schema, so a new one is tested as soon as it is there.
import { describe, expect, test } from "vitest";
import { setIn } from "../../analysis/editing/address.ts";
import { formOf, type ObjectShape, type Shape, shapeInside } from "../../compiler/graph/basic-shapes.ts";
import type { Path } from "../../compiler/graph/problem.ts";
import { GRAPH_SHAPE, STATE_SHAPE } from "../../compiler/graph/schema.ts";
import { EXPORT_FORMATS, exportGraph } from "../registry.ts";

const BASE = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number" } } },
  claims: { attack: { limit: 1 } },
  blackboard: { seen: { type: "boolean" } },
  events: { hit: {} },
  host: { walk: { returns: "task" } },
  conditions: { isSeen: { when: "seen" } },
  root: {
    id: "Root",
    children: [
      {
        id: "Idle",
        task: "walk()",
        cooldown: 1,
        timers: [{ after: 1, do: "log(1)" }],
        transitions: [{ to: "Flee", event: "hit" }],
      },
      { id: "Flee" },
    ],
  },
};
const LINKS = { "x.statewood.json": { statewood: 2, blackboard: { far: { type: "number" } } } };
const IDLE = ["root", "children", 0];
const HOLDERS: Path[] = [
  [],
  IDLE,
  [...IDLE, "transitions", 0],
  [...IDLE, "timers", 0],
  ["blackboard", "seen"],
  ["events", "hit"],
  ["host", "walk"],
  ["conditions", "isSeen"],
];

/** For the keys whose values name something else, or whose shapes do not say enough. */
const SAMPLES: Record<string, unknown> = {
  uses: Object.keys(LINKS),
  types: BASE.types,
  claims: BASE.claims,
  owner: "Actor",
  objects: { wolf: { hp: 1 } },
  curves: { falloff: [[0, 1]] },
  queries: { pick: { each: "e", in: "[1]" } },
  claim: "attack",
};

/** They test the graph or word it in the editor, and are no part of how it runs. */
const INERT = ["invariants", "says", "category"];

/** What SCXML writes into the code that uses it. */
const WRITTEN_OUT = ["uses", "curves"];

/** These go with a link, which the compiler resolves before anything is written. */
const LINK_KEYS = ["outputs", "links"];

function sampleOf(shape: Shape): unknown {
  if ("choices" in shape) return shape.choices.at(-1);
  if ("list" in shape) return [sampleOf(shape.list)];
  if ("map" in shape) return { sample: sampleOf(shape.map) };
  if ("asList" in shape) return sampleOf(shape.otherwise);
  if ("keys" in shape) return Object.fromEntries(shape.required?.map((key) => [key, sampleOf(shape.keys[key])]) ?? []);
  return shape.code === "condition" ? "seen" : [1, true, "sample"].find((each) => "fits" in shape && shape.fits(each));
}

function shapeAt(path: Path): ObjectShape {
  return path.reduce<Shape>((outer, key) => {
    const inner = formOf(shapeInside(outer, String(key)), {});
    return "node" in inner ? STATE_SHAPE : inner;
  }, GRAPH_SHAPE) as ObjectShape;
}

const LATER_KEYS = HOLDERS.flatMap((path) =>
  Object.entries(shapeAt(path).keys)
    .filter(([key, shape]) => shape.since && !LINK_KEYS.includes(key) && !INERT.includes(key))
    .map(([key, shape]) => ({ path, key, value: SAMPLES[key] ?? sampleOf(shape) })),
);

test("the schema gives keys of graphs, states and transitions", () => {
  expect(LATER_KEYS.map(({ key }) => key)).toEqual(expect.arrayContaining(["queries", "follow", "delay"]));
});

// TypeScript declarations describe a graph, and do not stand in for it.
describe.each(EXPORT_FORMATS.map(({ name }) => name).filter((name) => name !== "types"))("%s", (format) => {
  const keys = LATER_KEYS.filter(({ key }) => format !== "scxml" || !WRITTEN_OUT.includes(key));
  test.each(keys)("reports $key at $path, or a key around it", async ({ path, key, value }) => {
    const { text, problems } = await exportGraph(setIn(BASE, [...path, key], value), format, { links: LINKS });
    const named = problems.flatMap(({ values }) => `${values.keys ?? values.name}`.replaceAll('"', "").split(", "));
    expect(text, problems[0]?.message).toBeDefined();
    expect(named.filter((name) => [...path, key].includes(name))).not.toEqual([]);
  });
});
