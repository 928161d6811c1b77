import { expect, test } from "./fixtures.ts";
import {
  button,
  controlsOf,
  crumbsOf,
  exported,
  rowsOf,
  setValue,
  startWith,
  step,
  testGraph,
  titleOfGraph,
} from "./gestures/app.ts";
import { boxOf, labelOf, settled, titleOf } from "./gestures/canvas.ts";

test("a graph runs by itself on its previews, and obeys every control", async ({ page, folder }) => {
  folder.write({ "watch.statewood.json": testGraph("night-watch") });
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Night watch");
  await expect(boxOf(page, "Combat")).toHaveAttribute("data-activity", "parent");
  await button(page, "Pause").click();
  await button(page, "Reset the run").click();
  await expect(page.getByRole("timer")).toHaveText("tick 0 · 0.00 s");

  await test.step("a running task is ended by hand", async () => {
    await step(page);
    await button(page, "Succeed walk").click();
    await step(page);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Patrol", "Look"]);
    await expect((await rowsOf(page, "Log")).last()).toContainText("Entered Look, since Walk had finished");
    await expect(button(page, "Succeed walk")).toBeDisabled();
  });

  await test.step("the game's answer is fixed", async () => {
    const sees = (await rowsOf(page, "Conditions"))
      .filter({ hasText: "Patrol → Combat" })
      .filter({ hasText: "canSee()" });
    await expect(sees.getByRole("img")).toHaveAttribute("data-result", "false");
    await controlsOf(page).getByRole("radio", { name: "Yes" }).click();
    await step(page);
    await expect(sees.getByRole("img")).toHaveAttribute("data-result", "true");
    await expect(crumbsOf(page)).toHaveText(["Guard", "Combat", "Chase"]);
  });

  await test.step("tuning changes the run at once, and the file", async () => {
    await setValue(page, "dist", 5);
    await controlsOf(page).getByRole("slider", { name: "reach" }).press("End");
    const taken = labelOf(page, "Patrol").locator('[data-result="true"]');
    await expect(taken, "results stay in sight until the next tick").toHaveAttribute("data-fresh", "true");
    await step(page);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Combat", "Strike"]);
    await expect(page.getByRole("timer")).toContainText("tick 4");
    const { blackboard } = JSON.parse(await exported(page, "Save to a file"));
    expect([blackboard.reach.default, blackboard.dist.default]).toEqual([6, 14]);
  });

  await test.step("an event carries its payload", async () => {
    await setValue(page, "hit damage", 10);
    await button(page, "Send hit").click();
    await expect(controlsOf(page)).toContainText("waits for a tick");
    await step(page);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Down"]);
    await expect(await rowsOf(page, "Log")).toContainText(["Halt!", "Event hit", "Guard → Down", "Man down"]);
  });
});

test("the run takes an edit, and the last good graph runs on while there is an error", async ({ page }) => {
  await startWith(page, {
    blackboard: { hp: { type: "number", default: 5 } },
    root: { id: "Root", children: [{ id: "Fight", transitions: [{ to: "Flee", when: "hp < 1" }] }, { id: "Flee" }] },
  });
  await step(page);
  await (await rowsOf(page, "Conditions")).click();
  const field = page.locator("[data-split-id=right]").getByRole("textbox").filter({ hasText: "hp" });
  await field.click();
  await page.keyboard.press("End");
  await page.keyboard.type(" +");
  await page.keyboard.press("Enter");
  await expect(button(page, "Running the last version without errors")).toBeVisible();
  await step(page);
  await expect(page.getByRole("timer")).toContainText("tick 2");
  await expect(crumbsOf(page)).toHaveText(["Root", "Fight"]);

  await field.click();
  await page.keyboard.press("End");
  await page.keyboard.type(" 9");
  await page.keyboard.press("Enter");
  await expect(labelOf(page, "Fight").locator("[data-result]")).toHaveAttribute("data-result", "unchecked");
  await step(page);
  await expect(page.getByRole("timer")).toContainText("tick 3");
  await expect(crumbsOf(page)).toHaveText(["Root", "Flee"]);
});

test("an endless immediate loop pauses the run and names its states", async ({ page }) => {
  const bounce = (id: string, to: string) => ({ id, transitions: [{ to, on: "immediate", when: "tick > 5" }] });
  await startWith(page, { root: { id: "Root", children: [bounce("Ping", "Pong"), bounce("Pong", "Ping")] } });
  await button(page, "Play").click();
  await expect(page.locator(".run-failure")).toContainText(/limit of 1,?000 steps.*(Ping.*Pong|Pong.*Ping)/);
  await expect(page.getByRole("timer")).toContainText("tick 6");
  await expect(button(page, "Play")).toBeVisible();
});

test("a variant is picked, and tuning changes that variant alone", async ({ page, folder }) => {
  folder.write({ "villager.statewood.json": testGraph("villager") });
  await page.goto("/");
  await controlsOf(page).getByRole("switch", { name: "wolf" }).click();
  await expect(crumbsOf(page)).toHaveText(["Villager", "Hide"]);

  await page.getByRole("tab", { name: "Variants" }).click();
  await expect(page.getByRole("row", { name: "diligence" }).getByRole("cell")).toHaveText(["6", "2", "9"]);
  await button(page, "Pause").click();
  await button(page, "Variant").click();
  await page.getByRole("menuitemradio", { name: "Hero" }).click();
  await controlsOf(page).getByRole("switch", { name: "wolf" }).click();
  await step(page);
  await expect(crumbsOf(page)).toHaveText(["Villager", "Errands", "Work", "Job", "Gather", "Find a tree"]);
  await setValue(page, "diligence", 8);
  const { blackboard, variants } = JSON.parse(await exported(page, "Save to a file"));
  expect([blackboard.diligence.default, variants.Hero.values.diligence]).toEqual([6, 8]);
});

/** Runs in the page. Notes the box of each component that React draws again, through the hook that its own tools use. */
function watchRedraws(): void {
  const PERFORMED_WORK = 1;
  const redrawn = new Set<string>();
  const visit = (fiber): void => {
    if (fiber.flags & PERFORMED_WORK || !fiber.alternate) {
      let host = fiber;
      while (host && !(host.stateNode instanceof Element)) host = host.child;
      const box =
        host?.stateNode.closest("[data-box]") ?? host?.stateNode.closest("[data-id]")?.querySelector("[data-box]");
      if (box) redrawn.add(box.dataset.box);
    }
    if (fiber.child === fiber.alternate?.child) return;
    for (let child = fiber.child; child; child = child.sibling) visit(child);
  };
  const hook = { supportsFiber: true, inject: () => 1, onCommitFiberRoot: (_: number, root) => visit(root.current) };
  Object.assign(window, { __REACT_DEVTOOLS_GLOBAL_HOOK__: hook, redrawn });
}

test("a tick redraws only the nodes that changed", async ({ page }) => {
  await page.addInitScript(watchRedraws);
  const children = Array.from({ length: 12 }, (_, index) => ({
    id: `S${index}`,
    transitions: [{ to: `S${(index + 1) % 12}`, when: "tick == 2" }],
  }));
  await startWith(page, { root: { id: "Root", children } });
  await settled(page);
  await expect(titleOf(page, "S11")).toBeVisible();
  const redrawnBy = async (tick: number): Promise<string[]> => {
    await page.evaluate("redrawn.clear()");
    await step(page);
    await expect(page.getByRole("timer")).toContainText(`tick ${tick}`);
    return page.evaluate("[...redrawn].sort()");
  };
  expect(await redrawnBy(1)).toEqual([]);
  expect(await redrawnBy(2)).toEqual(["S0", "S1"]);
  expect(await redrawnBy(3)).toEqual([]);
});
