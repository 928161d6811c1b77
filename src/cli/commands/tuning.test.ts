import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readWorkbook, writeWorkbook } from "../../formats/spreadsheet/xlsx.ts";
import { createSandbox } from "../testing/sandbox.ts";

const sandbox = createSandbox();
const { run, save } = sandbox;
const pathOf = (name: string): string => join(sandbox.folder, name);
const contentOf = (name: string): string => readFileSync(pathOf(name), "utf8");

const GUARD = `{
    // Written by hand.
    "statewood": 1,
    "blackboard": { "hp": { "type": "number", "default": 10, "const": true } },
    "root": { "id": "Root" },
    "variants": { "=精英": { "values": { "hp": 20 } } }
}
`;
const WOLF = GUARD.replace("=精英", "Alpha");

function saveFolder(): void {
  save({ "ai/guard.statewood.json": GUARD, "ai/wild/wolf.statewood.json": WOLF });
}

test.each(["csv", "xlsx"])("export then import changes nothing, as %s", (kind) => {
  saveFolder();
  expect(run(`tuning export ai -o t.${kind}`)).toMatchObject({ status: 0, stderr: "" });
  expect(run(`tuning import t.${kind} ai`)).toMatchObject({ status: 0, stdout: "No changes.\n" });
  expect(contentOf("ai/guard.statewood.json")).toBe(GUARD);
});

test("a name that begins with = stays text", async () => {
  saveFolder();
  run("tuning export ai -o t.csv");
  expect(contentOf("t.csv")).toBe(
    "\uFEFFgraph,variant,extends,hp\r\nguard,,,10\r\nguard,'=精英,,20\r\nwild/wolf,,,10\r\nwild/wolf,Alpha,,20\r\n",
  );
  run("tuning export ai -o t.xlsx");
  expect((await readWorkbook(readFileSync(pathOf("t.xlsx")))).get("Tuning")![2]).toEqual(["guard", "=精英", "", 20]);
});

test("an import lists its changes and touches nothing else in a file, and a dry run writes nothing", async () => {
  saveFolder();
  writeFileSync(
    pathOf("t.xlsx"),
    await writeWorkbook(
      [
        ["graph", "variant", "hp"],
        ["guard", "", 1.125],
      ],
      "Mine",
      0,
    ),
  );
  expect(run("tuning import t.xlsx ai --dry-run").stdout).toBe(
    "guard: hp: 10 → 1.125\n1 change in 1 file. Nothing was written.\n",
  );
  expect(contentOf("ai/guard.statewood.json")).toBe(GUARD);
  expect(run("tuning import t.xlsx ai").stdout).toBe("guard: hp: 10 → 1.125\n1 change in 1 file.\n");
  expect(contentOf("ai/guard.statewood.json")).toBe(GUARD.replace("10", "1.125"));
});

test("a new row makes a variant, in a file that then loads", () => {
  saveFolder();
  save({ "t.csv": "graph,variant,extends,hp\nwild/wolf,Boss,Alpha,\n" });
  expect(run("tuning import t.csv ai").status).toBe(0);
  const { stdout, stderr } = run("run ai/wild/wolf.statewood.json --variant Boss --variant Boss --ticks 1 --json");
  expect([stderr, stdout]).toEqual(["", expect.stringContaining('"hp":20')]);
  expect(contentOf("ai/wild/wolf.statewood.json")).toContain("// Written by hand.");
});

test("one bad cell changes no file, and is named by row and column", () => {
  saveFolder();
  save({ "t.csv": "Title\n\ngraph,variant,extends,hp\nguard,,,11\nwild/wolf,,,many\n" });
  expect(run("tuning import t.csv ai")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('t.csv: error: row 5, column "hp": "many" is not a number.'),
  });
  expect(contentOf("ai/guard.statewood.json")).toBe(GUARD);
});

test("another encoding has to be named, and a damaged workbook is refused", () => {
  saveFolder();
  const elite = Buffer.from([0xbe, 0xab, 0xd3, 0xa2]);
  writeFileSync(
    pathOf("t.csv"),
    Buffer.concat([Buffer.from("graph,variant,hp\nguard,="), elite, Buffer.from(",21\n")]),
  );
  expect(run("tuning import t.csv ai")).toMatchObject({ status: 1, stderr: expect.stringContaining("--encoding") });
  expect(run("tuning import t.csv ai --encoding gb18030").stdout).toContain("guard (=精英): hp: 20 → 21");
  writeFileSync(pathOf("t.xlsx"), "PK\x03\x04 cut off");
  expect(run("tuning import t.xlsx ai")).toMatchObject({ status: 1, stderr: expect.stringContaining("is damaged") });
});

test.each([
  [' t="e"><f>1/0</f><v>#DIV/0!</v>', 1, "gives the error #DIV/0!"],
  ["><f>1+2</f><v/>", 1, "saved without its value"],
  ["><f>1+2</f><v>3</v>", 0, "hp: 10 → 3"],
])("a formula is never taken for an empty cell: %s", async (cell, status, message) => {
  saveFolder();
  const parts = unzipSync(
    await writeWorkbook(
      [
        ["graph", "variant", "hp"],
        ["guard", "", 1],
      ],
      "Mine",
      0,
    ),
  );
  const name = "xl/worksheets/sheet1.xml";
  parts[name] = strToU8(strFromU8(parts[name]!).replace(/<c r="C2".*?<\/c>/, `<c r="C2"${cell}</c>`));
  writeFileSync(pathOf("t.xlsx"), zipSync(parts));
  const result = run("tuning import t.xlsx ai");
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(message)]);
});

test("an export replaces only a tuning sheet, unless it is forced", async () => {
  saveFolder();
  save({ "mine.csv": "name,price\n" });
  writeFileSync(pathOf("mine.xlsx"), await writeWorkbook([["name", "price"]], "Mine", 0));
  for (const name of ["mine.csv", "mine.xlsx"]) {
    const before = contentOf(name);
    expect(run(`tuning export ai -o ${name}`)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
    expect(contentOf(name)).toBe(before);
    expect([" --force", ""].map((flag) => run(`tuning export ai -o ${name}${flag}`).status)).toEqual([0, 0]);
  }
});

test("a missing file, a cycle and a disagreement are each placed, and nothing is written", () => {
  const file = (uses: string[], more = {}): object => ({
    statewood: 2,
    uses: uses.map((name) => `${name}.statewood.json`),
    ...more,
  });
  const hp = (value: number): object => ({ blackboard: { hp: { type: "number", default: value, const: true } } });
  save({
    "bad/guard.statewood.json": GUARD,
    "bad/lost.statewood.json": file(["gone"], { root: { id: "Root" } }),
    "bad/loop.statewood.json": file(["loop"]),
    "bad/a.statewood.json": file([], hp(1)),
    "bad/b.statewood.json": file([], hp(2)),
    "bad/both.statewood.json": file(["a", "b"], { root: { id: "Root" } }),
    "bad.csv": "graph,variant,hp\nguard,,11\n",
  });
  for (const line of ["tuning export bad -o bad.csv", "tuning import bad.csv bad"]) {
    const { status, stderr } = run(line);
    expect(status).toBe(1);
    expect(stderr).toMatch(/b\.statewood.json:\d+:\d+: error: .*both declare "hp"/);
    expect(stderr).toMatch(/loop\.statewood.json:\d+:\d+: error: .*cycle/);
    expect(stderr).toMatch(/lost\.statewood.json:\d+:\d+: error: .*was not found/);
  }
  expect([contentOf("bad.csv"), contentOf("bad/guard.statewood.json")]).toEqual([
    "graph,variant,hp\nguard,,11\n",
    GUARD,
  ]);
});

test.each(["csv", "xlsx"])(
  "an export replaces an old sheet, but not edits that were never imported, as %s",
  async (kind) => {
    saveFolder();
    const [name, table] = [
      `t.${kind}`,
      [
        ["graph", "variant", "hp"],
        ["guard", "", 11],
      ],
    ];
    run(`tuning export ai -o ${name}`);
    save({ "ai/guard.statewood.json": GUARD.replace("10", "12") });
    expect(run(`tuning export ai -o ${name}`).status).toBe(0);
    save({ [name]: kind === "csv" ? table.join("\n") : await writeWorkbook(table, "Tuning", 0) });
    const edited = contentOf(name);
    run(`tuning import ${name} ai --dry-run`);
    expect(run(`tuning export ai -o ${name}`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/guard: hp: 12 → 11\n.*1 difference .* Import it first/),
    });
    expect(contentOf(name)).toBe(edited);
    run(`tuning import ${name} ai`);
    saveFolder();
    expect(run(`tuning export ai -o ${name}`).status).toBe(0);
  },
);
