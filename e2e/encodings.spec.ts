// Files that are not in UTF-8.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { serve } from "../src/cli/testing/serve.ts";
import { expect, test } from "./fixtures.ts";
import { drop, pick, titleOfGraph } from "./gestures/app.ts";
import { boxOf } from "./gestures/canvas.ts";
import { entryOf, nudge, saved, showFiles } from "./gestures/files.ts";

const OLD = "old.statewood.json";
const inGbk = (text: string): Buffer => Buffer.from(text.replaceAll("巡逻", "\xd1\xb2\xc2\xdf"), "latin1");
const GRAPH = inGbk('{ "statewood": 1, "root": { "id": "Root", "children": [{ "id": "巡逻" }, { "id": "Rest" }] } }');
const choiceOf = (page: Page, preview: string) => page.getByRole("dialog").getByRole("button", { name: preview });

test("a file of the folder opens with one click, and keeps its bytes until it is edited", async ({ page, folder }) => {
  const bytes = (): Buffer => readFileSync(join(folder.root, OLD));
  folder.write({ [OLD]: GRAPH });
  await page.goto(`/#file=${OLD}`);
  await expect(page.getByRole("dialog")).toContainText(`${OLD} is not in UTF-8`);
  await page.keyboard.press("Escape");
  await showFiles(page);
  await entryOf(page, "Cannot be read old").click();
  await choiceOf(page, "巡逻").click();
  await expect(boxOf(page, "巡逻")).toBeVisible();
  await saved(page);
  expect(bytes()).toEqual(GRAPH);
  await nudge(page, "Rest");
  await expect.poll(() => folder.read(OLD)).toContain('"id": "巡逻"');
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(bytes).toEqual(GRAPH);
});

test("opening a graph asks about a file that it links to", async ({ page, folder }) => {
  folder.write({ [OLD]: GRAPH, "main.statewood.json": { statewood: 1, root: { id: "Main", link: OLD } } });
  await page.goto("/#file=main.statewood.json");
  await choiceOf(page, "巡逻").click();
  await expect(page.getByRole("navigation", { name: "Active path" })).toContainText("巡逻");
});

test("with --encoding, nothing is asked", async ({ page, folder, command }) => {
  folder.write({ [OLD]: GRAPH });
  const server = await serve(command, [folder.root, "--port", "0", "--encoding", "gbk"]);
  try {
    await page.goto(server.url);
    await expect(boxOf(page, "巡逻")).toBeVisible();
    await page.close();
  } finally {
    await server.kill();
  }
});

test("picked, dropped and imported files come into the folder as UTF-8", async ({ page, folder }) => {
  await page.goto("/");
  await pick(page, { [OLD]: GRAPH });
  await choiceOf(page, "巡逻").click();
  await expect.poll(() => folder.read(OLD)).toContain("巡逻");
  await drop(page, { "plain.json": GRAPH });
  await choiceOf(page, "巡逻").click();
  await expect(titleOfGraph(page)).toHaveText("plain");
  await drop(page, { "table.txt": Buffer.from("[Idle]\nGo->Café", "latin1") });
  await choiceOf(page, "Western (Windows-1252) Café").click();
  await expect.poll(() => folder.read("table.statewood.json")).toContain('"Café"');
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("GB 18030 is the first choice, and Enter takes it", async ({ page, folder }) => {
    folder.write({ [OLD]: GRAPH });
    await page.goto(`/#file=${OLD}`);
    await expect(page.getByRole("dialog").getByRole("button").first()).toHaveText("简体中文（GB 18030）巡逻");
    await page.keyboard.press("Enter");
    await expect(boxOf(page, "巡逻")).toBeVisible();
  });
});
