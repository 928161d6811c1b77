// What a designer does in the inspector.
import type { Locator, Page } from "@playwright/test";
import { expect } from "../fixtures.ts";
import { enterText } from "./app.ts";

export const inspectorOf = (page: Page): Locator => page.getByRole("complementary", { name: "Inspector" });

export const fieldOf = (page: Page, name: string): Locator =>
  inspectorOf(page).getByRole("textbox", { name, exact: true });

export const sectionOf = (page: Page, name: string): Locator =>
  inspectorOf(page).getByRole("region", { name, exact: true });

export const press = (page: Page, name: string): Promise<void> =>
  inspectorOf(page).getByRole("button", { name, exact: true }).click();

export async function unfold(page: Page, section: string): Promise<void> {
  const head = sectionOf(page, section).getByRole("button").first();
  if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
}

export async function showGraphSettings(page: Page): Promise<void> {
  if (await inspectorOf(page).getByRole("button", { name: "Show the graph's settings" }).isVisible()) {
    await press(page, "Show the graph's settings");
  }
}

/** Replaces what a field holds, code or not, and presses Enter. */
export async function fillCode(page: Page, name: string, code: string): Promise<void> {
  await fieldOf(page, name).click();
  await page.keyboard.press("ControlOrMeta+A");
  await enterText(page, code);
  await page.keyboard.press("Enter");
}

export async function chooseOption(page: Page, name: string, label: string): Promise<void> {
  await page.getByRole("combobox", { name, exact: true }).selectOption({ label });
}

/** Picks from the list that a button opens. */
export async function pickName(page: Page, button: string, name: string): Promise<void> {
  await page.getByRole("button", { name: button, exact: true }).click();
  await page.keyboard.type(name);
  await expect(page.getByRole("option", { selected: true }).filter({ hasText: name, visible: true })).toBeVisible();
  await page.keyboard.press("Enter");
}

/** Presses an add button, and types the name that it asks for. */
export async function addNamed(page: Page, button: string, name: string): Promise<void> {
  if (await inspectorOf(page).locator(".variable-form").isVisible()) await showGraphSettings(page);
  await (button === "Add a variable" ? page.getByRole("button", { name: button }).click() : press(page, button));
  await expect(inspectorOf(page).locator("input:focus")).toBeVisible();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

interface Variable {
  /** As the menu words it, such as "yes or no". */
  type?: string;
  value?: number | string;
  min?: number;
  max?: number;
}

export async function declareVariable(
  page: Page,
  name: string,
  { type, value, min, max }: Variable = {},
): Promise<void> {
  await addNamed(page, "Add a variable", name);
  if (type) await chooseOption(page, "Type", type);
  for (const [field, text] of Object.entries({ "Starts as": value, Lowest: min, Highest: max })) {
    if (text !== undefined) await fillCode(page, field, String(text));
  }
}

/** Drags a point of the displayed curve, counted from 1, to fractions of its range. `during` runs before the drop. */
export async function dragCurvePoint(
  page: Page,
  point: number,
  [across, up]: [number, number],
  during?: () => Promise<void>,
): Promise<void> {
  const plot = inspectorOf(page).locator(".curve-plot");
  await plot.scrollIntoViewIfNeeded();
  await plot
    .getByRole("button")
    .nth(point - 1)
    .hover();
  const { x, y, width, height } = (await plot.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(x + width * across, y + height * (1 - up), { steps: 5 });
  await during?.();
  await page.mouse.up();
}
