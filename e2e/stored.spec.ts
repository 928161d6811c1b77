// What 1.0 kept in the browser still opens. If this fails, mend the editor: the frozen records do not change.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect } from "./fixtures.ts";
import { button, controlsOf, titleOfGraph } from "./gestures/app.ts";
import { boxOf, settled, spot } from "./gestures/canvas.ts";
import { entryOf, saved } from "./gestures/files.ts";
import { test } from "./static-site.ts";

const FROZEN = JSON.parse(readFileSync("compat/1.0/browser.json", "utf8"));

test.use({ locale: "zh-CN", colorScheme: "light", permissions: ["clipboard-read", "clipboard-write"] });

/** JSON cannot hold bytes or a folder's handle, so the frozen records have text, and a folder of the browser's own disk. */
async function store(page: Page, records: object[]): Promise<void> {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto("blank");
  await page.evaluate(
    async ([items, records]) => {
      for (const [key, value] of Object.entries(items)) localStorage.setItem(key, JSON.stringify(value));
      const disk = await navigator.storage.getDirectory();
      const handle = await disk.getDirectoryHandle("game", { create: true });
      const file = await handle.getFileHandle("owl.statewood.json", { create: true });
      await new Blob(['{"statewood":1,"root":{"id":"Root"}}']).stream().pipeTo(await file.createWritable());
      const revive = (key: string, value: string): unknown =>
        key === "bytes" ? new TextEncoder().encode(value) : key === "handle" ? handle : value;
      for (const { database, store, key, value } of records) {
        const opening = indexedDB.open(database);
        opening.onupgradeneeded = () => opening.result.createObjectStore(store);
        await new Promise((resolve) => opening.addEventListener("success", resolve));
        const writing = opening.result.transaction(store, "readwrite");
        writing.objectStore(store).put(JSON.parse(JSON.stringify(value), revive), key);
        await new Promise((resolve) => writing.addEventListener("complete", resolve));
        opening.result.close();
      }
    },
    [FROZEN.localStorage, records],
  );
  await page.goto("./");
}

test("graphs, unsaved edits, deleted files, breakpoints, preferences and copied states from 1.0 open", async ({
  page,
}) => {
  await store(page, FROZEN.indexedDB);
  await expect(titleOfGraph(page)).toHaveText("Wolf");
  await expect(boxOf(page, "Hunt").getByRole("img", { name: "Has a breakpoint" })).toBeVisible();
  await saved(page);
  await expect(page.locator(".breakpoint-row")).toHaveText(["Hunt is entered", "Howl is left"]);

  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(button(page, "Play")).toBeVisible();
  await expect(page.getByText("2×", { exact: true })).toBeVisible();
  const heightOf = async (id: string): Promise<number> =>
    (await page.locator(`[data-tabset-id=${id}]`).boundingBox())!.height;
  expect((await heightOf("lists")) / (await heightOf("run"))).toBeCloseTo(70 / 30, 1);

  await settled(page);
  await page.evaluate((graph) => navigator.clipboard.writeText(JSON.stringify(graph)), FROZEN.clipboard);
  const { x, y } = await spot(page, 0.5, 0.85);
  await page.mouse.click(x, y);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(boxOf(page, "Hide")).toBeAttached();
  await expect(page.locator(".react-flow").getByText("hp < 3")).toBeAttached();
  await expect(controlsOf(page).getByRole("button", { name: "Blackboard", exact: true })).toHaveAttribute(
    "aria-expanded",
    "false",
  );

  await entryOf(page, "bat").click();
  await expect(boxOf(page, "Hang")).toBeVisible();
  await entryOf(page, "Restore rat").click();
  await entryOf(page, "rat").click();
  await expect(boxOf(page, "Gnaw")).toBeVisible();
  await saved(page);

  const kept = await page.evaluate(() => Object.entries(localStorage));
  expect(kept.filter(([key, text]) => !key.startsWith("statewood.") || !(JSON.parse(text).version >= 1))).toEqual([]);
});

test("the folder that was picked in 1.0 opens", async ({ page }) => {
  await store(page, [FROZEN.pickedFolders]);
  await expect(titleOfGraph(page)).toHaveText("owl");
});
