import { caseGraph } from "../src/editor/authoring/canvas/testing/graphs.ts";
import { expect, test } from "./fixtures.ts";
import { button, crumbsOf, fromMenu, setValue, step } from "./gestures/app.ts";
import { answer, boxOf, canvasOf, openGraph, titleOf } from "./gestures/canvas.ts";

test.use({ panels: { open: ["timeline"] }, viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });

test("the path bar follows a tree, live and in the past, and a tree that grows stays in sight", async ({ page }) => {
  await openGraph(page, caseGraph("tree-soldier.statewood.json"));
  await expect(page.getByRole("tabpanel", { name: "Timeline" }).getByText("Action", { exact: true })).toBeVisible();
  const patrolling = ["Root", "Forever", "Choose", "Patrol"];
  await step(page);
  await expect(crumbsOf(page)).toHaveText(patrolling);
  await setValue(page, "hp", 1);
  await expect(crumbsOf(page)).toHaveText(patrolling);
  await step(page);
  await expect(crumbsOf(page)).toHaveText(["Root", "Forever", "Choose", "Flee", "Run"]);
  await page.keyboard.press(",");
  await expect(crumbsOf(page)).toHaveText(patrolling);

  await test.step("running on to the next change lights up that tick's branch alone", async () => {
    await page.keyboard.press("Shift+R");
    await step(page);
    await page.keyboard.press("l");
    await expect(crumbsOf(page).last()).toHaveText("Strike");
    await expect(boxOf(page, "Strike")).toHaveAttribute("data-fresh", "true");
    await expect(boxOf(page, "Patrol")).toHaveAttribute("data-fresh", "false");
  });

  await fromMenu(page, "New behaviour tree");
  await titleOf(page, "Selector").click();
  for (const name of ["One", "Two", "Three"]) {
    await page.keyboard.press("w");
    await page.getByRole("option", { name: /^Cooldown After/ }).click();
    await answer(page, "Name", name);
  }
  await expect(boxOf(page, "Root")).toBeInViewport({ ratio: 0.99 });
});

test("a link is drawn as its variant and its arguments have it, and marked for the errors behind it", async ({
  page,
}) => {
  const weapon = (enter: string) => ({
    statewood: 1 as const,
    root: { id: "Use", context: { power: 1, reach: 2 }, enter },
  });
  await openGraph(page, {
    statewood: 1,
    name: "Fighter",
    root: { id: "Root", children: [{ id: "Attack", link: "sword", args: { power: "3 * 4" } }, { id: "Rest" }] },
    variants: { Archer: { links: { Attack: "bow" } } },
    graphs: { sword: weapon("log(power)"), bow: weapon("log(reach)") },
  });
  await expect(boxOf(page, "Attack")).toContainText("sword");
  await page.getByRole("banner").getByText("As drawn").click();
  await page.getByRole("menu").getByText("Archer").click();
  await expect(boxOf(page, "Attack")).toContainText("bow");

  await titleOf(page, "Attack").click();
  await expect(page.getByRole("textbox", { name: "power" })).toBeInViewport();
  await button(page, "Open the linked graph").click();
  await expect(boxOf(page, "Use").locator(".card-line")).toHaveText([/reach = 2$/, /log\(reach\)/, /power = 3 \* 4/]);

  await titleOf(page, "Use").click();
  await page.getByRole("textbox", { name: "On exit" }).fill("nonsense");
  await canvasOf(page).getByRole("navigation").getByRole("button", { name: "Fighter" }).click();
  await expect(boxOf(page, "Attack").locator('[data-severity="error"]')).toBeVisible();
  await expect(boxOf(page, "Rest").locator('[data-severity="error"]')).toHaveCount(0);
});
