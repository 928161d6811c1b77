// What a designer does round the canvas: files, the run and the panels.
import { readFileSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "../fixtures.ts";

export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const titleOfGraph = (page: Page): Locator => page.getByRole("heading", { level: 1 });
export const noticeOf = (page: Page): Locator => page.locator(".notice");
export const controlsOf = (page: Page): Locator => page.getByRole("complementary", { name: "Controls of the run" });

/** A variable's name in the blackboard's list, which opens its declaration in the inspector. */
export const variableOf = (page: Page, name: string): Locator =>
  page.locator(".variable").getByRole("button", { name, exact: true });

export const showPanel = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();

export const isFirefox = (page: Page): boolean => page.context().browser()?.browserType().name() === "firefox";

/** In Firefox, Playwright inserts text by setting the value from a script, which React does not take for typing. */
export const enterText = (page: Page, text: string): Promise<void> =>
  isFirefox(page) ? page.keyboard.type(text) : page.keyboard.insertText(text);

export async function fromMenu(page: Page, ...items: string[]): Promise<void> {
  await button(page, "Menu").click();
  for (const name of items) await page.getByRole("menuitem", { name }).click();
}

export async function openExample(page: Page, title: string): Promise<void> {
  await fromMenu(page, "New from an example");
  await page.getByRole("dialog").getByText(title, { exact: true }).click();
  await expect(titleOfGraph(page)).toHaveText(title);
}

/** A graph of e2e/graphs. They have no scene, so they run on their previews. */
export const testGraph = (name: string): Buffer => readFileSync(`e2e/graphs/${name}.statewood.json`);

export type Files = Record<string, Buffer | string | object>;

function bytesOf(content: Files[string]): Buffer {
  return Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
}

/** Answers the file picker that `open` brings up. */
export async function pick(page: Page, files: Files, open = () => fromMenu(page, "Open…")): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: "application/json", buffer: bytesOf(content) })),
  );
}

export async function drop(page: Page, files: Files): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (named) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of named) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => ({ name, bytes: [...bytesOf(content)] })),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

/** Starts the editor and opens a graph, paused at its spawn. */
export async function startWith(page: Page, graph: object): Promise<void> {
  await page.goto("/");
  await pick(page, { "opened.statewood.json": { statewood: 1, ...graph } });
  await expect(titleOfGraph(page)).toHaveText(/^opened(-\d+)?$/);
}

/** Firefox saves a download without telling Playwright, so it is read from where it lands. */
async function savedByFirefox(start: () => Promise<void>): Promise<string> {
  const folder = test.info().project.use.launchOptions!.downloadsPath!;
  await mkdir(folder, { recursive: true });
  const earlier = await readdir(folder);
  await start();
  let text = "";
  await expect(async () => {
    const [name] = (await readdir(folder)).filter((each) => each.endsWith(".json") && !earlier.includes(each));
    text = await readFile(join(folder, name!), "utf8");
    JSON.parse(text);
  }).toPass({ timeout: 15_000 });
  return text;
}

/** The file that `start` makes the browser download. */
export async function downloadOf(page: Page, start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The text of the file that an item of the Export menu gives. */
export async function exported(page: Page, item: "Export for the game" | "Save to a file"): Promise<string> {
  await button(page, "Export").click();
  const choose = () => page.getByRole("menuitem", { name: item }).click();
  if (isFirefox(page)) return savedByFirefox(choose);
  return (await downloadOf(page, choose)).bytes.toString();
}

export const step = (page: Page): Promise<void> => button(page, "Step one tick").click();

export const tickOf = async (page: Page): Promise<number> =>
  Number(/\d+/.exec(await page.getByRole("timer").innerText()));

export const crumbsOf = (page: Page): Locator =>
  page.getByRole("navigation", { name: "Active path" }).getByRole("button");

export async function setValue(page: Page, name: string, value: number | string): Promise<void> {
  const field = controlsOf(page).getByRole("textbox", { name, exact: true });
  await field.selectText();
  await enterText(page, `${value}`);
  await field.press("Enter");
}

/** Shows a tab of the bottom panel, and gives its rows. */
export async function rowsOf(page: Page, tab: "Conditions" | "Log" | "Problems"): Promise<Locator> {
  await page.getByRole("tab", { name: tab }).click();
  return page.getByRole("tabpanel", { name: tab }).getByRole("listitem");
}
