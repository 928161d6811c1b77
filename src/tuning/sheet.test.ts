import fc from "fast-check";
import { expect, test } from "vitest";
import { cases } from "../common/testing/soak.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { asGraph } from "../compiler/graph/uses.ts";
import { compile } from "../compiler/plan/compile.ts";
import { writeDelimited } from "../formats/spreadsheet/csv.ts";
import { readWorkbook, writeWorkbook } from "../formats/spreadsheet/xlsx.ts";
import { readText, textCell } from "./cells.ts";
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
  ["graph,variant,speed\nguard,,2,5", 'row 2, column "D": "5" is in a column that has no heading'],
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
  ["graph,variant,hp\ngame,,", 'row 2, column "hp": "game" declares "hp" itself'],
  ["graph,variant,post\nguard,,", "nothing to inherit"],
  ["", "no row has the headings"],
])("refuses %j", (text, message) => {
  expect(changesOf(text)).toEqual([expect.stringContaining(message)]);
});

const shared = (more: object): Graph => asGraph({ statewood: 2, ...more });
const user = (more: Partial<Graph> = {}): Graph => ({ statewood: 2, uses: ["game"], root: { id: "Root" }, ...more });
const LINKS = [
  { id: "M", link: "m" },
  { id: "N", link: "n" },
];
const PROJECT: Record<string, Graph> = {
  game: shared({
    blackboard: {
      hp: { type: "number", default: 10, min: 1, max: 99 },
      mood: { type: "string", default: "calm", options: ["calm"] },
    },
    variants: { Hard: { values: { hp: 20 } } },
  }),
  more: shared({ uses: ["game"] }),
  m: user(),
  n: user(),
  top: { statewood: 2, root: { id: "Top", children: LINKS } },
  lost: user({ uses: ["gone"] }),
  faulty: user({ root: { id: "Root", enter: "nothing = 1" } }),
};

test.each([
  ["faulty,,5\nm,Hard,3\nm,,4", /^row 4, column "hp": this would give "top" an error: .*linked graphs share "hp"/],
  ["m,Hard,4\nn,Hard,5", /^row 3, column "hp": this would give "top" an error: .*in the variant "Hard"/],
  ["more,,4", /^row 2, column "hp": "more" is a shared file/],
  ["lost,,4", /^row 2, column "hp": "lost" has an error to mend first: .*"gone" was not found/],
])("no file changes if a graph would not load: %j", (rows, message) => {
  const { graphs, problems } = importText(sheetOf(PROJECT), `graph,variant,hp\n${rows}`);
  expect([graphs.size, problems.map(describeSheetProblem)]).toEqual([0, [expect.stringMatching(message)]]);
});

test("cells are judged together, and an old error is not held against them", () => {
  const { graphs } = importText(sheetOf(PROJECT), "graph,variant,hp\nm,,4\nn,,4\nfaulty,,5");
  expect([...graphs.keys()]).toEqual(["m", "n", "faulty"]);
});

test("a likely slip is written, with a warning", () => {
  const text = "graph,variant,hp,mood\nm,Hrad,100,\nm,Hard,0,wild";
  const { graphs, warnings } = importText(sheetOf(PROJECT), text);
  expect(graphs.size).toBe(1);
  expect(warnings.map(({ code, row, nearest }) => [code, row, nearest])).toEqual([
    ["similar-variant", 2, "Hard"],
    ["above-max", 2, undefined],
    ["below-min", 3, undefined],
    ["not-an-option", 3, undefined],
  ]);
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

test("text that a spreadsheet would respell is quoted, and other text is not", () => {
  for (const text of ["2024-01-02", "1/2", "1-2", "50%", "1,5", "$5", "3:00 PM", "Mar-1", "1e3", "1月2日", "'=x"])
    expect(readText(textCell(text)) === text && textCell(text)).toBe(JSON.stringify(text));
  for (const text of ["5", "1.5", "level1-2", "2nd", "Marine2", "=1+1"]) expect(textCell(text)).toBe(text);
});

test("a CSV file that was saved as a workbook loses its guarding apostrophes", async () => {
  const workbook = await writeWorkbook([["'=Boss", "'tis"]], "Tuning", 0);
  expect((await readWorkbook(workbook)).get("Tuning")).toEqual([["=Boss", "'tis"]]);
});
