// The tuning sheet, and variants that extend and combine.
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, downloadOf, noticeOf, pick } from "./gestures/app.ts";
import { saved } from "./gestures/files.ts";
import { inspectorOf, pickName } from "./gestures/inspector.ts";

const GAME = {
  statewood: 2,
  blackboard: { hp: { type: "number", default: 10, const: true }, speed: { type: "number", default: 2, const: true } },
  variants: { Hard: { values: { hp: 50 } } },
};
const enemy = (more = {}) => ({
  statewood: 2,
  uses: ["game.statewood.json"],
  root: { id: "Root", children: [{ id: "Idle" }] },
  layout: { Idle: { x: 0, y: 0 } },
  ...more,
});
const FILES = {
  "game.statewood.json": GAME,
  "guard.statewood.json": enemy({
    blackboard: { brave: { type: "boolean", const: true } },
    variants: { Elite: { values: { speed: 3 } } },
  }),
  "wolf.statewood.json": enemy(),
};

const gridOf = (page: Page): Locator => page.getByRole("grid", { name: "The tuning of every graph" });
/** Counting from 0, below the headings. */
const cellAt = (page: Page, row: number, column: number): Locator =>
  gridOf(page)
    .locator(`[aria-rowindex="${row + 2}"]`)
    .getByRole("gridcell")
    .nth(column);

async function openSheet(page: Page, file: string): Promise<void> {
  await page.goto(`/#file=${file}`);
  await page.getByRole("tab", { name: "Sheet" }).click();
}

async function paste(page: Page, text: string): Promise<void> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("a typed value goes to the row's own graph, a bad one nowhere, and an empty cell inherits", async ({
  page,
  folder,
}) => {
  folder.write(FILES);
  const [game, wolf] = [folder.read("game.statewood.json"), folder.read("wolf.statewood.json")];
  await openSheet(page, "guard.statewood.json");
  await expect(cellAt(page, 4, 3)).toHaveText("10");
  await expect(cellAt(page, 4, 3)).toHaveCSS("font-style", "italic");
  await cellAt(page, 4, 3).click();
  await page.keyboard.type("lots\n");
  await expect(noticeOf(page)).toContainText("“lots” is not a number");
  await page.keyboard.press("Escape");
  await page.keyboard.type("15");
  await page.keyboard.press("Tab");
  await expect(cellAt(page, 4, 3)).toHaveCSS("font-style", "normal");
  await saved(page);
  expect(JSON.parse(folder.read("wolf.statewood.json")).blackboard).toEqual({ hp: { type: "number", default: 15 } });
  expect(folder.read("game.statewood.json")).toBe(game);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Delete");
  await expect.poll(() => folder.read("wolf.statewood.json")).toBe(wolf);

  await cellAt(page, 4, 1).click();
  await page.keyboard.type("Alpha\n");
  await page.keyboard.type("hard\n");
  await expect(cellAt(page, 5, 3)).toHaveText("50");
});

test("a paste across files is one step to undo", async ({ page, folder }) => {
  folder.write(FILES);
  const contents = (): string[] => Object.keys(FILES).map((path) => folder.read(path));
  const before = contents();
  await openSheet(page, "guard.statewood.json");
  await cellAt(page, 3, 3).click();
  await paste(page, "30\t3,5\r\n12\tfast\r\n");
  await expect(noticeOf(page)).toContainText("Row 2 › speed");
  await paste(page, "30\t3,5\r\n12\t\r\n");
  await expect(noticeOf(page)).toContainText("Made 3 changes");
  await saved(page);
  expect(JSON.parse(folder.read("guard.statewood.json")).variants.Elite.values).toEqual({ hp: 30, speed: 3.5 });
  await page.keyboard.press("Shift+ArrowDown");
  await page.keyboard.press("ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^30\r?\n12$/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(contents).toEqual(before);
});

test("the sheet goes to a workbook, and a file comes back whole or not at all", async ({ page, folder }) => {
  folder.write(FILES);
  const bring = (name: string, content: string | Buffer) =>
    pick(page, { [name]: content }, () => button(page, "Import .xlsx or .csv…").click());
  await openSheet(page, "guard.statewood.json");
  const { name, bytes } = await downloadOf(page, () => button(page, "Download as .xlsx").click());
  await bring(name, bytes);
  await expect(noticeOf(page)).toContainText("says the same");
  await bring("t.csv", "graph;variant;hp\ngame;Hard;7,5\nwolf;;lots");
  await expect(noticeOf(page)).toContainText("Row 3 › hp");
  await expect(cellAt(page, 1, 3)).toHaveText("50");
  await bring("t.csv", "graph;variant;hp\ngame;Hard;7,5\nwolf;;12");
  await expect(noticeOf(page)).toContainText("game › Hard › hp: 50 → 7.5");
  await expect.poll(() => JSON.parse(folder.read("wolf.statewood.json")).blackboard?.hp.default).toBe(12);
  await bring(name, bytes);
  await expect(cellAt(page, 1, 3)).toHaveText("50");
  await bring(name, bytes.subarray(0, 500));
  await expect(noticeOf(page)).toContainText("damaged");
});

test("the run can combine a graph's variant with a shared one", async ({ page, folder }) => {
  folder.write(FILES);
  await page.goto("/#file=guard.statewood.json");
  await button(page, "Variant").click();
  await page.getByRole("menuitemradio", { name: "Elite" }).click();
  await button(page, "Variant").click();
  await page.getByRole("menuitem", { name: "Combine with" }).click();
  await page.getByRole("menuitem", { name: "Hard" }).click();
  await expect(button(page, "Variant")).toHaveText("Elite + Hard");
  await expect(page.getByLabel("hp", { exact: true }).last()).toHaveValue("50");
  await expect(page.getByLabel("speed", { exact: true }).last()).toHaveValue("3");
});

test("of 500 graphs only the rows in sight are drawn", async ({ page, folder }) => {
  const names = Array.from({ length: 500 }, (_, index) => `m${100 + index}.statewood.json`);
  folder.write({ "game.statewood.json": GAME, ...Object.fromEntries(names.map((name) => [name, enemy()])) });
  await openSheet(page, names[0]!);
  await expect(gridOf(page)).toHaveAttribute("aria-rowcount", "503");
  await cellAt(page, 0, 3).hover();
  await page.mouse.wheel(0, 20_000);
  await expect(cellAt(page, 501, 0)).toHaveText("m599");
  expect(await gridOf(page).getByRole("row").count()).toBeLessThan(40);
});

test("the inspector gives a variant its bases and a context variable's first value", async ({ page, folder }) => {
  const root = { id: "Root", children: [{ id: "Idle", context: { swings: 1 } }] };
  folder.write({ ...FILES, "guard.statewood.json": enemy({ root, variants: { Elite: {} } }) });
  await page.goto("/#file=guard.statewood.json");
  await inspectorOf(page)
    .getByRole("button", { name: /^Elite/ })
    .first()
    .click();
  await pickName(page, "Extends", "Hard");
  await pickName(page, "Change a context variable", "Idle › swings");
  await expect
    .poll(() => JSON.parse(folder.read("guard.statewood.json")).variants)
    .toEqual({ Elite: { extends: "Hard", context: { Idle: { swings: 1 } } } });
});
