// The same build as a static site, under a base path.
import { expect } from "./fixtures.ts";
import { button, fromMenu, titleOfGraph } from "./gestures/app.ts";
import { addState, boxOf, settled, spot } from "./gestures/canvas.ts";
import { bannerOf, entryOf, fileAction, filesOf, saved, showFiles, typeFileName } from "./gestures/files.ts";
import { test } from "./static-site.ts";

test("many graphs live in the browser, and two tabs never overwrite each other", async ({ page, context, baseURL }) => {
  const requested: string[] = [];
  context.on("request", (request) => requested.push(request.url()));
  await page.goto("./");
  await expect(titleOfGraph(page)).toHaveText("Dungeon guard");
  const [manual] = await Promise.all([context.waitForEvent("page"), page.keyboard.press("F1")]);
  await manual.getByRole("navigation").getByRole("link", { name: "Tutorial" }).click();
  await expect(manual.getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  await manual.close();
  await showFiles(page);
  for (const name of ["wolf", "pack/alpha"]) {
    await entryOf(page, "New graph").click();
    await typeFileName(page, name);
    await expect(titleOfGraph(page)).toHaveText(name.split("/").at(-1)!);
  }
  await addState(page, "Howl", await spot(page, 0.4, 0.4));
  await page.reload();
  await expect(boxOf(page, "Howl")).toBeVisible();
  await expect(entryOf(page, "wolf")).toBeVisible();
  await saved(page);

  const other = await context.newPage();
  await other.goto("./");
  await settled(other);
  await addState(other, "Hunt", await spot(other, 0.15, 0.85));
  await expect(boxOf(page, "Hunt")).toBeVisible();

  // This tab misses the news of the other's next edit, as it would if both came in the same moment.
  await other.evaluate(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await addState(other, "Sleep", await spot(other, 0.8, 0.85));
  await saved(other);
  await addState(page, "Eat", await spot(page, 0.8, 0.15));
  await button(page, "Keep both").click();
  await expect(boxOf(page, "Sleep")).toBeVisible();
  await entryOf(other, "alpha-mine").click();
  await expect(boxOf(other, "Eat")).toBeVisible();
  expect(requested.filter((url) => !url.startsWith(baseURL!) || url.includes("/api/"))).toEqual([]);
});

test("a folder that the browser offers is edited in place", async ({ page }) => {
  // The picker is the system's own window, so the browser's private disk stands in for the folder that is picked.
  await page.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
  });
  const onDisk = (name: string, text?: string) =>
    page.evaluate(
      async ([name, text]) => {
        const file = await (await window.showDirectoryPicker()).getFileHandle(`${name}.statewood.json`, {
          create: !!text,
        });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      },
      [name, text],
    );
  await page.goto("./");
  await onDisk("guard", JSON.stringify({ statewood: 1, root: { id: "Root" } }));
  await fromMenu(page, "Open a folder…");
  await expect(titleOfGraph(page)).toHaveText("guard");
  await addState(page, "Watch", await spot(page, 0.4, 0.4));
  await showFiles(page);
  await fileAction(page, "guard", "Rename or move");
  await typeFileName(page, "sentry");
  await expect(titleOfGraph(page)).toHaveText("sentry");
  await saved(page);
  await expect.poll(() => onDisk("sentry")).toContain("Watch");
  await onDisk("sentry", (await onDisk("sentry")).replaceAll("Watch", "Doze"));
  await expect(boxOf(page, "Doze")).toBeVisible();
  await expect(entryOf(page, "guard")).toBeHidden();
  await expect(bannerOf(page)).toBeHidden();
  await fromMenu(page, "Use this browser's graphs");
  await expect(titleOfGraph(page)).toHaveText("Dungeon guard");
});

for (const isGranted of [true, false]) {
  test(`the first stored graph asks for persistent storage, which is ${isGranted ? "granted" : "refused"}`, async ({
    page,
  }) => {
    let asked = 0;
    await page.exposeFunction("answerPersist", () => {
      asked++;
      return isGranted;
    });
    await page.addInitScript("navigator.storage.persist = () => answerPersist()");
    await page.goto("./");
    await showFiles(page);
    expect(asked).toBe(0);
    await entryOf(page, "New graph").click();
    await typeFileName(page, "wolf");
    await saved(page);
    await expect.poll(() => asked).toBe(1);
    await expect(filesOf(page).getByText("This browser may erase these graphs")).toHaveCount(isGranted ? 0 : 1);
  });
}
