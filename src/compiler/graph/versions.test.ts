import { describe, expect, it } from "vitest";
import { compile } from "../plan/compile.ts";
import { type ObjectShape, text } from "./basic-shapes.ts";
import { listParameters } from "./parameters.ts";
import { Report } from "./report.ts";
import { GRAPH_SHAPE, shapeOfNode } from "./schema.ts";
import { ShapeChecker } from "./shape.ts";
import type { Graph } from "./types.ts";
import { withNeededVersion, withParameterLists } from "./versions.ts";

const root = { id: "Root" };
const MIN_MAX = [
  { name: "min", type: "number" as const },
  { name: "max", type: "number" as const, options: [1, 2] },
];
const OLD: Graph = {
  statewood: 1,
  events: { hit: { payload: { damage: "number", by: "ref" } } },
  host: { roll: { params: { min: "number", max: { type: "number", options: [1, 2] } } }, bark: {} },
  conditions: { near: { when: "range > 1", params: { range: "number" } }, always: "true" },
  root,
};
const messages = (graph: unknown) => compile(graph).problems.map((each) => each.message);

describe("the list form of parameters", () => {
  it("reads as the object form does", () => {
    expect(listParameters(OLD.host!.roll!.params)).toEqual(MIN_MAX);
    expect(listParameters(MIN_MAX)).toEqual(MIN_MAX);
    expect(listParameters(undefined)).toEqual([]);
  });

  it("replaces every object form, and raises the version", () => {
    const listed = withParameterLists(OLD);
    expect(listed).toEqual({
      statewood: 2,
      events: {
        hit: {
          payload: [
            { name: "damage", type: "number" },
            { name: "by", type: "ref" },
          ],
        },
      },
      host: { roll: { params: MIN_MAX }, bark: {} },
      conditions: { near: { when: "range > 1", params: [{ name: "range", type: "number" }] }, always: "true" },
      root,
    });
    expect(withParameterLists(listed)).toBe(listed);
    const [before, after] = [OLD, listed].map((graph) => compile(graph).plan!);
    expect([after!.hosts, after!.events]).toEqual([before!.hosts, before!.events]);
  });

  it("raises the carried graphs that changed, and the file with them", () => {
    const plain: Graph = { statewood: 1, root };
    const { statewood, graphs } = withParameterLists({ ...plain, graphs: { a: OLD, b: plain } });
    expect([statewood, graphs!.a!.statewood, graphs!.b]).toEqual([2, 2, plain]);
    expect(withParameterLists(plain)).toBe(plain);
  });

  it("is an error in version 1, which names the version", () => {
    expect(messages({ ...OLD, host: { roll: { params: MIN_MAX } } })).toEqual([
      'host › roll › params: this form needs version 2 of the file, which says 1. Write "statewood": 2 at its top.',
    ]);
    expect(messages({ ...OLD, statewood: 2 })).toEqual([]);
  });

  it("refuses a name that is repeated or missing", () => {
    const params = [MIN_MAX[0], { type: "number" }, MIN_MAX[0]];
    expect(messages({ statewood: 2, host: { roll: { params } }, root })).toEqual([
      'host › roll › params 2: "name" is missing. Add it.',
      'host › roll › params 3 › name: the name "min" is in this list twice. Rename one of them.',
    ]);
  });
});

describe("a key that version 2 added", () => {
  const shape: ObjectShape = { keys: { ...GRAPH_SHAPE.keys, motto: { ...text, since: 2 } } };
  const withMotto = { ...OLD, motto: "Onward" };

  it("is unknown in version 1, with a warning that names the version", () => {
    const check = (version: number) => {
      const report = new Report();
      const sound = new ShapeChecker(report, shapeOfNode, version).sound(withMotto, shape, { path: [] });
      return ["motto" in (sound as object), report.problems.map(({ code, message }) => [code, message])];
    };
    expect(check(1)).toEqual([false, [["unknown-key", expect.stringContaining("version 2")]]]);
    expect(check(2)).toEqual([true, []]);
  });

  it("raises the version when an edit adds it, and not when an edit leaves it alone", () => {
    expect(withNeededVersion(OLD, withMotto, shape)).toEqual({ ...withMotto, statewood: 2 });
    const renamed = { ...withMotto, name: "Guard" };
    expect(withNeededVersion(withMotto, renamed, shape)).toBe(renamed);
  });

  it("is kept but does not come to life when something else raises the version", () => {
    const host = { roll: { params: MIN_MAX } };
    expect(withNeededVersion(withMotto, { ...withMotto, host }, shape)).toEqual({
      ...OLD,
      statewood: 2,
      host,
      "motto (version 1)": "Onward",
    });
  });
});

describe("each key of version 2, in a file of version 1", () => {
  const action = { id: "Act", kind: "action", task: "go()" };
  const state = (keys: object) => ({ root: { id: "Root", cooldown: 1, ...keys } });
  const scenario = (keys: object, step = {}) => ({ scenarios: [{ ...keys, steps: [step] }] });
  const holders: [string[], (keys: object) => object][] = [
    [["types", "owner", "objects", "curves", "queries", "claims"], (keys) => keys],
    [["follow", "cooldownFrom", "claim", "tags"], state],
    [["delay"], (keys) => state({ transitions: [{ event: "e", ...keys }] })],
    [["follow"], (keys) => state({ tree: { ...action, ...keys } })],
    [["event"], (keys) => state({ tree: { id: "Wait", kind: "wait", seconds: 1, ...keys } })],
    [["objects", "others"], scenario],
    [["objects", "others"], (keys) => scenario({}, keys)],
  ];
  const compiled = (keys: object) => compile({ statewood: 1, host: { go: { returns: "task" } }, root, ...keys });

  it.each(holders.flatMap(([names, holder]) => names.map((name) => [name, holder] as const)))(
    "%s is warned of with its version, and leaves the plan as it was",
    (name, holder) => {
      const { plan, problems } = compiled(holder({ [name]: "anything" }));
      expect(problems).toMatchObject([{ severity: "warning", code: "unknown-key", values: { name, since: 2 } }]);
      expect(problems[0]!.message).toContain('"statewood": 2');
      expect(plan).toEqual(compiled(holder({})).plan);
    },
  );
});
