// What a designer does in the arena.
import type { Locator, Page } from "@playwright/test";

export const floorOf = (page: Page): Locator => page.getByLabel("The arena’s floor");

/** Where on the page a point of a scene of that size is. */
export async function pointOf(page: Page, [width, height]: number[], x: number, y: number): Promise<[number, number]> {
  const box = (await floorOf(page).boundingBox())!;
  const scale = Math.min(box.width / width, box.height / height);
  return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + box.height / 2 + (y - height / 2) * scale];
}

/** The test moves the clock, so that each character is where it is expected however slow the machine. */
export async function stepTicks(page: Page, ticks: number): Promise<void> {
  await page.evaluate((count) => {
    for (let tick = 0; tick < count; tick++) window.dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
  }, ticks);
}
