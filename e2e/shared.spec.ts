// Shared declarations in the editor.

import { expect, test } from "./fixtures.ts";
import { button, rowsOf, titleOfGraph, variableOf } from "./gestures/app.ts";
import { filesOf, saved, showFiles, typeFileName } from "./gestures/files.ts";
import { addNamed, inspectorOf, pickName } from "./gestures/inspector.ts";

const enemy = (hp: number, enter: string) => ({
  statewood: 2,
  blackboard: { hp: { type: "number", default: hp } },
  root: { id: "Root", children: [{ id: "Idle", enter }] },
  layout: { Idle: { x: 0, y: 0 } },
});

test("a shared file is made, used, and filled by a quick fix and by a move", async ({ page, folder }) => {
  folder.write({ "bat.statewood.json": enemy(5, "speed = 2"), "wolf.statewood.json": enemy(30, "hp = 1") });
  const stored = (name: string) => JSON.parse(folder.read(`${name}.statewood.json`));
  await page.goto("/#file=bat.statewood.json");
  await showFiles(page);
  await button(page, "New shared file").click();
  await typeFileName(page, "game");
  await expect(page.getByRole("main").getByRole("heading", { name: "Shared file", exact: true })).toBeVisible();
  await expect(button(page, "Step one tick")).toHaveCount(0);
  await addNamed(page, "Add a variable", "alarm");
  await saved(page);
  expect(stored("game")).toEqual({ statewood: 2, blackboard: { alarm: { type: "number" } } });

  await button(page, "bat").click();
  await pickName(page, "Use a shared file", "game");
  await rowsOf(page, "Problems");
  await button(page, "Add variable speed (number)").click();
  await button(page, "In game").click();
  await expect(page.locator(".variable", { hasText: "speed" })).toContainText("from game");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("Move a repeated");
  await page.getByRole("option", { name: "Move a repeated" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "bat, wolf" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await saved(page);
  expect(Object.keys(stored("game").blackboard)).toEqual(["alarm", "speed", "hp"]);
  expect(stored("bat").blackboard).toBeUndefined();
  expect(stored("wolf")).toMatchObject({ uses: ["game.statewood.json"], blackboard: { hp: { default: 30 } } });
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => stored("wolf").uses).toBeUndefined();
  await expect.poll(() => stored("game").blackboard.hp).toBeUndefined();

  await variableOf(page, "speed").click();
  await expect(inspectorOf(page).locator("input:focus")).toHaveValue("speed");
  await expect(page.getByRole("complementary", { name: "Used by" }).getByRole("button")).toHaveText(["bat"]);
  await expect(button(page, "0 problems")).toBeVisible();
});

test("an edit to a shared file marks the graphs that it breaks, and its problems lead to them", async ({
  page,
  folder,
}) => {
  const game = (name: string) => ({ statewood: 2, blackboard: { [name]: { type: "number" } } });
  const user = (enter: string) => ({ ...enemy(0, enter), blackboard: undefined, uses: ["game.statewood.json"] });
  folder.write({
    "game.statewood.json": game("hp"),
    "bat.statewood.json": user("hp = 1"),
    "owl.statewood.json": user("log('hoot')"),
  });
  await page.goto("/#file=game.statewood.json");
  const rows = await rowsOf(page, "Problems");
  await expect(page.getByText("no errors in the graphs that use it")).toBeVisible();
  folder.write({ "game.statewood.json": game("life") });
  await expect(rows).toHaveText([/bat.*hp/]);
  await expect(page.getByRole("complementary", { name: "Used by" }).getByRole("button")).toHaveText(["bat1", "owl"]);
  await expect(button(page, "1 problem")).toBeVisible();
  await rows.getByRole("button").first().click();
  await expect(titleOfGraph(page)).toHaveText("bat");
  await showFiles(page);
  await expect(filesOf(page).getByRole("img", { name: "1 error" })).toHaveCount(1);
});
