// How long the tuning sheet takes for a folder of graphs that share one file, and how that grows with the folder.
import type { Graph } from "../src/compiler/graph/types.ts";
import { asGraph } from "../src/compiler/graph/uses.ts";
import { writeDelimited } from "../src/formats/spreadsheet/csv.ts";
import { readWorkbook, writeWorkbook } from "../src/formats/spreadsheet/xlsx.ts";
import { importTable, importText } from "../src/tuning/import.ts";
import { Sheet } from "../src/tuning/sheet.ts";
import { printTable, type Row } from "./support/table.ts";

const SIZES = [50, 500];
const VARIABLES = 40;
const ROWS_IN_SIGHT = 30;
const ROUNDS = 5;

function folderOf(count: number): Map<string, Graph> {
  const variables = Array.from({ length: VARIABLES }, (_, n) => [`v${n}`, { type: "number", default: n, const: true }]);
  const game = asGraph({
    statewood: 2,
    blackboard: Object.fromEntries(variables),
    variants: { Hard: { values: { v0: 9 } } },
  });
  const enemy = (n: number): Graph => ({
    statewood: 2,
    uses: ["game.statewood.json"],
    root: { id: "Root", children: Array.from({ length: 20 }, (_, state) => ({ id: `S${state}` })) },
    variants: { Veteran: { values: { v1: n } }, Elite: { extends: "Veteran", values: { v2: n } } },
  });
  return new Map([
    ["game.statewood.json", game],
    ...Array.from({ length: count }, (_, n) => [`m${n}.statewood.json`, enemy(n)] as const),
  ]);
}

async function best(work: () => unknown): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    await work();
    least = Math.min(least, performance.now() - started);
  }
  return least;
}

export async function run(): Promise<void> {
  const rows: Row[] = [];
  for (const graphs of SIZES) {
    const files = folderOf(graphs);
    const open = (): Sheet => new Sheet(files.keys(), (path) => files.get(path));
    const table = open().toTable();
    const edited = table.map((cells, row) => (row === 0 ? cells : cells.with(-1, row + 0.5)));
    const [csv, workbook] = [writeDelimited(edited, ","), await writeWorkbook(edited, "Tuning", 2)];
    if (importText(open(), csv).changes.length !== table.length - 1) throw new Error("Not every row was imported.");
    const display = (sheet = open()): unknown =>
      sheet.rows.slice(0, ROWS_IN_SIGHT).map((row) => sheet.columns.map((name) => sheet.effectiveAt(row, name)));
    rows.push({
      graphs,
      rows: table.length - 1,
      "rows in sight, ms": await best(display),
      "to CSV, ms": await best(() => writeDelimited(open().toTable(), ",")),
      "from CSV, ms": await best(() => importText(open(), csv)),
      "to xlsx, ms": await best(() => writeWorkbook(open().toTable(), "Tuning", 2)),
      "from xlsx, ms": await best(async () =>
        importTable(open(), (await readWorkbook(workbook)).get("Tuning")!, false),
      ),
    });
  }
  console.log("Each import changes a cell in every row. Reading and writing the files is not counted.\n");
  printTable(rows);
}
