// The example that is a folder of files.
import { expect, test } from "./fixtures.ts";
import { fromMenu, titleOfGraph } from "./gestures/app.ts";
import { entryOf, saved } from "./gestures/files.ts";

test("the gallery adds the five enemies as a folder, and never over an earlier copy", async ({ page, folder }) => {
  const open = async () => {
    await fromMenu(page, "New from an example");
    await page.getByRole("dialog").getByText("Five enemies", { exact: true }).click();
  };
  const MINE = { statewood: 2, name: "Mine", root: { id: "Root" } };
  folder.write({ "five-enemies/grunt.statewood.json": MINE });
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Mine");
  await open();
  await expect(titleOfGraph(page)).toHaveText("Grunt");
  await expect(entryOf(page, "shell")).toBeVisible();
  await saved(page);
  await expect.poll(() => folder.list().filter((path) => path.startsWith("five-enemies-2/"))).toHaveLength(12);

  await page.reload();
  await expect(titleOfGraph(page)).toHaveText("Grunt");
  await page.getByLabel("The character being debugged").selectOption("Wolf");
  await expect(titleOfGraph(page)).toHaveText("Wolf");
  await page.getByRole("tab", { name: "Sheet" }).click();
  const sheet = page.getByRole("grid", { name: "The tuning of every graph" });
  await expect(sheet.getByRole("row").filter({ hasText: "five-enemies-2/brute" }).first()).toContainText("18");
  expect(JSON.parse(folder.read("five-enemies/grunt.statewood.json")).name).toBe("Mine");
});
