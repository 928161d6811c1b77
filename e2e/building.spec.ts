// Building from the editor: on each save, and as a zip.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "./fixtures.ts";
import { button, downloadOf, titleOfGraph } from "./gestures/app.ts";
import { addState, settled, spot } from "./gestures/canvas.ts";

const graph = (keys = {}, state = {}) => ({
  statewood: 2,
  ...keys,
  root: { id: "Root", children: [{ id: "Idle", ...state }] },
});
const GAME = {
  "game.statewood.json": { statewood: 2, blackboard: { hp: { type: "number", default: 3 } } },
  "guard.statewood.json": graph({ uses: ["game.statewood.json"], variants: { 老兵: { values: { hp: 9 } } } }),
  "敌人/rat.statewood.json": graph({}, { link: "../guard.statewood.json" }),
};
const CONFIG = { "statewood.config.json": '{ "build": [{ "for": "js", "out": "built" }] }' };

test("each save is built, and the editor says which graph keeps its last good output", async ({ page, folder }) => {
  folder.write(GAME);
  await page.goto("/#file=guard.statewood.json");
  await settled(page);
  folder.write(CONFIG);
  await expect(button(page, "Built")).toBeVisible();
  await addState(page, "Flee", await spot(page, 0.8, 0.8));
  await expect.poll(() => folder.read("built/敌人/rat.d.ts")).toContain('"Idle/Flee"');

  const good = folder.read("built/敌人/rat.js");
  folder.write({ "敌人/rat.statewood.json": graph({}, { enter: "hpp = 1" }) });
  await button(page, "Not built").click();
  await expect(page.getByRole("region", { name: "On each save" })).toContainText("last good output");
  await button(page, "敌人/rat.statewood.json").click();
  await expect(titleOfGraph(page)).toHaveText("rat");
  expect(folder.read("built/敌人/rat.js")).toBe(good);

  folder.write({ ...GAME, "statewood.config.json": '{ "build": [{ "for": "js", "out": "../elsewhere" }] }' });
  await button(page, "Not built").click();
  await expect(page.getByRole("dialog")).toContainText('"out" has to be inside');
});

test("the zip holds what the command writes, and a graph with errors is named", async ({ page, folder }) => {
  folder.write({ ...GAME, "bad.statewood.json": graph({}, { enter: "hpp = 1" }), ...CONFIG });
  await page.goto("/#file=guard.statewood.json");
  await expect(button(page, "Not built")).toBeVisible();
  await button(page, "Export").click();
  await page.getByRole("menuitem", { name: "Build for a game engine" }).click();
  await page.getByRole("radio", { name: "JavaScript" }).check();
  const { bytes } = await downloadOf(page, () => button(page, "Download a zip").click());
  await expect(page.getByRole("region", { name: "Once" })).toContainText(/has 2 graphs.*bad.statewood.json/);

  const out = join(folder.root, "built");
  const paths = readdirSync(out, { recursive: true }).filter((path) => statSync(join(out, path)).isFile());
  const zipped = Object.entries(unzipSync(bytes)).map(([path, content]) => [path, strFromU8(content)]);
  // A zip cannot know where it will be unpacked.
  const onDisk = paths.map((path) => [path, folder.read(`built/${path}`).replace("Built from ..\n\n", "")]);
  expect(Object.fromEntries(zipped)).toEqual(Object.fromEntries(onDisk));
});
