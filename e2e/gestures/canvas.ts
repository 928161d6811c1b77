// What a designer does on the canvas, by real mouse and keys. States and tree nodes are named by their ids.
import type { Locator, Page } from "@playwright/test";
import type { Graph } from "../../src/compiler/graph/types.ts";
import { expect } from "../fixtures.ts";
import { enterText, isFirefox } from "./app.ts";

export interface Point {
  x: number;
  y: number;
}

let graphsOpened = 0;

export const canvasOf = (page: Page): Locator => page.getByRole("application", { name: /^(Canvas|画布)$/ });

/** A state or a tree node. It has `data-activity` (`leaf`, `parent` or `inactive`) and `data-parent`. */
export const boxOf = (page: Page, id: string): Locator => canvasOf(page).locator(`[data-box="${id}"]`);

/** The Any pill of a parent. */
export const anyOf = (page: Page, parent: string): Locator => boxOf(page, `${parent}/any`);

/** The label of a transition, by its state and its index in the file. Its icon has `data-result`. */
export const labelOf = (page: Page, state: string, index = 0): Locator =>
  canvasOf(page).locator(`.label[data-state="${state}"][data-index="${index}"]`);

/** A point of an element, as fractions of its width and height. */
export async function pointOf(element: Locator, across = 0.5, down = 0.5): Promise<Point> {
  await expect(element).toBeVisible();
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width * across, y: y + height * down };
}

/** A point of the canvas, as fractions of its width and height. */
export const spot = (page: Page, across: number, down: number): Promise<Point> => pointOf(canvasOf(page), across, down);

export const titleOf = (page: Page, id: string): Locator => boxOf(page, id).locator(".card-name");

export async function drag(page: Page, from: Point, to: Point, { drop = true } = {}): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  if (drop) await page.mouse.up();
}

/** Types into the field that the canvas has just opened, and presses Enter. */
export async function answer(page: Page, field: "Name" | "Condition", text: string): Promise<void> {
  const input = canvasOf(page).getByRole("textbox", { name: field });
  await expect(input).toBeFocused();
  await enterText(page, text);
  await page.keyboard.press("Enter");
  await expect(input).toBeHidden();
}

/** Double-clicks at a point of the page (see `spot`), types the name and presses Enter. */
export async function addState(page: Page, name: string, at: Point): Promise<void> {
  // Driven by Playwright, Firefox takes a double click for two single ones, even on a blank page.
  if (isFirefox(page)) {
    await page.mouse.click(at.x, at.y, { button: "right" });
    await page.getByRole("menuitem", { name: "Add a state" }).click();
  } else await page.mouse.dblclick(at.x, at.y);
  await answer(page, "Name", name);
  await expect(boxOf(page, name)).toBeVisible();
}

/** Drags a state into another: onto its card or, once it has children, into its lower right corner. */
export async function nestState(page: Page, child: string, parent: string): Promise<void> {
  const open = (await boxOf(page, parent).getAttribute("data-open")) === "true";
  const target = await pointOf(boxOf(page, parent), open ? 0.93 : 0.5, open ? 0.9 : 0.5);
  await drag(page, await pointOf(titleOf(page, child)), target);
  await expect(boxOf(page, child)).toHaveAttribute("data-parent", parent);
}

/** The place on a box's border from which to drag a transition. */
export const borderOf = (box: Locator): Promise<Point> => pointOf(box, 0.3, 1);

/** Drags from the border of a state (or of `anyOf`) to another state, types the condition and presses Enter. */
export async function drawTransition(page: Page, from: string | Locator, to: string, condition = ""): Promise<void> {
  await drag(
    page,
    await borderOf(typeof from === "string" ? boxOf(page, from) : from),
    await pointOf(titleOf(page, to)),
  );
  await answer(page, "Condition", condition);
}

/** Picks an item from the menu of an element. */
export async function choose(page: Page, element: Locator, item: string): Promise<void> {
  await element.click({ button: "right" });
  await page.getByRole("menuitem", { name: item }).click();
}

/** Waits until a graph that was just opened has been laid out and all its arrows routed. */
export async function settled(page: Page): Promise<void> {
  await expect(canvasOf(page)).toHaveAttribute("aria-busy", "false");
}

/** Opens a graph through the file picker, starting the editor first if need be. */
export async function openGraph(page: Page, graph: Graph): Promise<void> {
  if (page.url() === "about:blank") await page.goto("/");
  const name = graph.name ?? `Graph ${++graphsOpened}`;
  const picker = page.waitForEvent("filechooser");
  await settled(page);
  await page.keyboard.press("ControlOrMeta+o");
  const buffer = Buffer.from(JSON.stringify({ ...graph, name }));
  await (await picker).setFiles({ name: "graph.statewood.json", mimeType: "application/json", buffer });
  await expect(page).toHaveTitle(new RegExp(name));
  await settled(page);
}
