import fc from "fast-check";
import { expect, test } from "vitest";
import { cases } from "../common/testing/soak.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { asGraph } from "../compiler/graph/uses.ts";
import { compile } from "../compiler/plan/compile.ts";
import { writeDelimited } from "../formats/spreadsheet/csv.ts";
import { importText } from "./import.ts";
import { describeSheetProblem } from "./problems.ts";
import { Sheet } from "./sheet.ts";

const FILES: Record<string, Graph> = {
  "game.statewood.json": asGraph({
    statewood: 2,
    blackboard: { speed: { type: "number", default: 2, const: true }, hp: { type: "number", default: 10 } },
    variants: { Hard: { values: { hp: 50 } } },
  }),
  "guard.statewood.json": {
    statewood: 2,
    uses: ["game.statewood.json"],
    blackboard: { brave: { type: "boolean", const: true }, post: { type: "vector", const: true, default: [1, 2] } },
    root: { id: "Root", link: "melee.statewood.json" },
    variants: { Elite: { extends: "Hard", values: { speed: 1.125 } } },
  },
  "melee.statewood.json": {
    statewood: 1,
    blackboard: { reach: { type: "number", default: 1, const: true } },
    root: { id: "Melee" },
  },
};

const sheetOf = (files: Record<string, Graph>): Sheet => new Sheet(Object.keys(files), (path) => files[path]);
const changesOf = (text: string): unknown[] => {
  const { changes, problems } = importText(sheetOf(FILES), text);
  return [...problems.map(describeSheetProblem), ...changes.map(({ cell }) => cell?.after)];
};

test("has a row for each file and variant, and a column for what is const or set", () => {
  const sheet = sheetOf(FILES);
  expect(sheet.toTable().map((row) => row.join("|"))).toEqual([
    "graph|variant|extends|speed|hp|brave|post|reach",
    "game|||2|10|||",
    "game|Hard|||50|||",
    "guard||||||[1,2]|",
    "guard|Elite|Hard|1.125||||",
    "melee|||||||1",
  ]);
  expect(sheet.columns.map((name) => sheet.effectiveAt(sheet.rows[3]!, name))).toEqual([1.125, 50, false, [1, 2], 1]);
  expect(sheet.effectiveAt(sheet.rows[4]!, "speed")).toBeUndefined();
});

test("a value goes to the row's own graph, and emptying the cell inherits again", () => {
  const { graphs } = importText(sheetOf(FILES), "graph,variant,speed,reach\nguard,,3,4");
  expect([...graphs.keys()]).toEqual(["guard.statewood.json"]);
  const files = { ...FILES, ...Object.fromEntries(graphs) };
  const { plan, problems } = compile(files["guard.statewood.json"], { links: files });
  expect(problems).toEqual([]);
  expect(["speed", "reach"].map((name) => plan!.blackboard.get(name))).toMatchObject([
    { initial: 3, isConst: true },
    { initial: 4, isConst: true },
  ]);
  const back = importText(sheetOf(files), "graph,variant,speed,reach\nguard,,,").graphs;
  expect(back.get("guard.statewood.json")).toEqual(FILES["guard.statewood.json"]);
});

test.each<[string, unknown[]]>([
  ["sep=;\r\nTuning;;\r\n;;\r\n GRAPH ;Variant;Speed;brave\r\n\r\nGuard ; ; 2,5 ;TRUE\r\n", [2.5, true]],
  ["graph\tvariant\tspeed\n.\\guard.statewood.json\telite\t1 234,5", [1234.5]],
  ["graph;variant;speed;hp\nguard;;1,250;0,5", [1.25, 0.5]],
  ["graph;variant;speed;hp\nguard;;1.250;0,5", [1250, 0.5]],
  ["graph,variant,speed\nguard,,1.250", [1.25]],
  ["graph;variant;speed\nguard;Elite;1,125", []],
  ["graph,variant,speed\nguard,,−１２", [-12]],
  ['graph,variant,extends\nguard,Boss,"late, elite"\nguard,Late,', [undefined, undefined, "Late, Elite"]],
])("reads %j", (text, expected) => {
  expect(changesOf(text)).toEqual(expected);
});

test.each([
  ["graph;variant;speed\nguard;;1.250", 'row 2, column "speed": "1.250" could be 1250 or 1.25'],
  ['graph,variant,speed\nguard,,"1,250"', 'row 2, column "speed": "1,250" could be 1250 or 1.25'],
  ["graph,variant,speed\nguard,,2,5", 'row 2, column "4": "5" is in a column that has no heading'],
  ["graph,variant,speed\nguard,,50%", "is not a number"],
  ["graph,variant,speed\nguard,,#DIV/0!", "formula gives the error"],
  ["graph,variant,sped\nguard,,1", 'Did you mean "speed"?'],
  ["graph,variant,speed,Speed\nguard,,1,1", "two columns"],
  ["graph,variant,speed\ngaurd,,1", 'row 2, column "graph": the folder has no graph "gaurd"'],
  ["graph,variant,speed\nguard,,1\nGUARD,,2", "row 2 is for the same"],
  ["graph,variant,speed\nmelee,,1", '"melee" has no variable "speed"'],
  ["graph,variant,speed\nguard,Elite", "the row ends before"],
  ["graph,variant,post\nguard,,[1]", "not a value of the type vector"],
  ["graph,variant,brave\nguard,,maybe", "neither true nor false"],
  ["graph,variant,extends\nguard,,Elite", "only a variant can extend"],
  ["graph,variant,extends\nguard,Elite,Harder", 'no variant "Harder"'],
  ["graph,variant,extends\nguard,Hard,Elite", "cycle: Hard → Elite → Hard"],
  ['graph,variant,speed\nguard,,"1\nmelee,,', "row 2: a quote is not closed"],
  ["", "no row has the headings"],
])("refuses %j", (text, message) => {
  expect(changesOf(text)).toEqual([expect.stringContaining(message)]);
});

test("any names and values survive a trip through CSV, onto a graph that lacks them", () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."=+-@'\" ,;\n\t[01.é中") }),
    fc.constantFrom("null", "TRUE", "#N/A", "__proto__"),
  );
  const values = fc.record(
    {
      graph: text,
      n: fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0),
      list: fc.array(text),
      who: fc.option(text),
    },
    { noNullPrototype: true },
  );
  const blackboard: Graph["blackboard"] = {
    graph: { type: "string" },
    n: { type: "number" },
    list: { type: "string[]" },
    who: { type: "ref" },
  };
  const bare: Graph = { statewood: 2, blackboard, root: { id: "Root" } };
  const property = fc.property(text, values, (name, given) => {
    const graph = { ...bare, variants: { [name]: { values: given }, Other: { extends: name } } };
    const full = sheetOf({ "a.statewood.json": graph });
    const csv = writeDelimited(full.toTable(), ",");
    expect(importText(full, csv)).toMatchObject({ changes: [], problems: [] });
    expect(importText(sheetOf({ "a.statewood.json": bare }), csv).graphs.get("a.statewood.json")).toEqual(graph);
  });
  fc.assert(property, { seed: 1, numRuns: cases(200) });
});
