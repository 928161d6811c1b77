// Makes the gallery's pictures from the built editor: each example in both themes, stepped to a telling moment.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { GALLERY, type GalleryEntry, PROJECT, picturePath } from "../src/editor/project/examples.ts";
import { examples } from "../src/editor/text/en/examples.ts";
import { pauseAt, withEditor } from "./drive-editor.ts";

const TICKS: Record<GalleryEntry["name"], number> = {
  "dungeon-guard": 616,
  "melee-fighter": 372,
  boss: 985,
  "ground-and-air": 150,
  "town-npc": 420,
  tactician: 200,
  ambush: 400,
  "soldier-machine": 8,
  "soldier-tree": 8,
  "five-enemies": 260,
};
const WIDTH = 480;
/** The examples that the command names. Without any, all are made. */
const wanted = process.argv.slice(2);

async function show(page: Page, { name }: GalleryEntry): Promise<void> {
  const title = examples[`example.${name}`];
  await page.getByRole("button", { name: "Menu", exact: true }).click();
  await page.getByRole("menuitem", { name: "New from an example" }).click();
  await page.getByRole("dialog").getByText(title, { exact: true }).click();
  await page.getByRole("heading", { level: 1, name: name === PROJECT.name ? "Grunt" : title }).waitFor();
  await pauseAt(page, TICKS[name]);
}

/** The arena or, without one, the graph above its toolbar. */
async function capture(page: Page): Promise<Buffer> {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const arena = page.locator(".arena-canvas");
  const hasArena = (await arena.count()) > 0;
  const box = (await (hasArena ? arena : page.locator("main")).boundingBox())!;
  // The floor is in the middle of its panel, and every example's is about 4 by 3.
  const height = Math.min(box.height - (hasArena ? 0 : 46), box.width * 0.75);
  const width = hasArena ? height / 0.75 : box.width;
  const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - (hasArena ? 0 : 46) - height) / 2];
  const clip = { x, y, width, height, scale: WIDTH / width };
  const session = await page.context().newCDPSession(page);
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 88, clip });
  return Buffer.from(data, "base64");
}

await withEditor({ viewport: { width: 1280, height: 820 }, deviceScaleFactor: 2 }, async (page) => {
  await page.getByRole("button", { name: "Debug", exact: true }).click();
  for (const example of GALLERY.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
    await show(page, example);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme="${colorScheme}"]`).waitFor();
      const path = join("public", picturePath(example, colorScheme));
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, await capture(page));
    }
  }
});
