import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, crumbsOf, noticeOf, rowsOf, setValue, startWith, step } from "./gestures/app.ts";
import { fillCode } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const state = (id: string, ...arrows: [to: string, when: string][]) => ({
  id,
  transitions: arrows.map(([to, when]) => ({ to, when })),
});
const graphOf = (...children: object[]) => ({
  blackboard: { dist: { type: "number", default: 9 } },
  root: { id: "Root", children },
});

const tabOf = (page: Page, name: string | RegExp): Locator => page.getByRole("tab", { name });
const outlineRow = (page: Page, row: string): Locator => page.locator(`[data-row="${row}"]`);
const hitRow = (page: Page): Locator => page.locator('.breakpoint-row[data-hit="true"]');
const expectTick = (page: Page, tick: number) => expect(page.getByRole("timer")).toContainText(`tick ${tick} `);

test.describe("a fix is offered only if it works", () => {
  test("a flicker gets a gap, and no wait that only slows it", async ({ page }) => {
    await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 3"]), state("Chase", ["Patrol", "dist > 2"])));
    const rows = await rowsOf(page, "Problems");
    await expect(button(page, "Leave a gap: dist > 4")).toBeVisible();
    await expect(rows.getByRole("button", { name: /Require it to hold/ })).toHaveCount(0);
    await button(page, "Leave a gap: dist > 4").click();
    await expect(rows).toHaveCount(0);
  });

  test("a flicker with no range to widen is ended by staying", async ({ page }) => {
    await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 3"]), state("Chase", ["Patrol", "true"])));
    const rows = await rowsOf(page, "Problems");
    await button(page, "Stay while dist < 3").click();
    await expect(rows).toHaveCount(0);
  });

  test("a priority that would shadow the other arrow gives way to removing this one", async ({ page }) => {
    await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 3"], ["Chase", "3 > dist"]), state("Chase")));
    const shadowed = (await rowsOf(page, "Problems")).filter({ hasText: "can never win" });
    await expect(button(page, "Remove this transition")).toBeVisible();
    await expect(button(page, "Give it priority")).toHaveCount(0);
    await button(page, "Remove this transition").click();
    await expect(shadowed).toHaveCount(0);
  });
});

test("Show me stops on the tick in which a shadowed arrow loses, and selects it", async ({ page }) => {
  await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 8"], ["Chase", "dist < 3"]), state("Chase")));
  await rowsOf(page, "Problems");
  await button(page, "Show me").click();
  await expect(crumbsOf(page).last()).toHaveText("Chase");
  await expectTick(page, 1);
  await expect(outlineRow(page, "Patrol/1")).toHaveAttribute("aria-selected", "true");
});

test("Show me keeps the designer's own run, however often it is pressed", async ({ page }) => {
  await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 8"], ["Chase", "dist < 3"]), state("Chase")));
  await button(page, "Reset the run").click();
  for (let tick = 0; tick < 4; tick++) await step(page);
  for (let times = 0; times < 2; times++) {
    await rowsOf(page, "Problems");
    await button(page, "Show me").click();
    await expectTick(page, 1);
  }
  await button(page, "Back to my run").click();
  await expectTick(page, 4);
  await expect(crumbsOf(page).last()).toHaveText("Patrol");
  await expect(button(page, "Back to my run")).toHaveCount(0);
  await step(page);
  await expectTick(page, 5);
});

test("an unreachable state is shown, and is given a way in or removed", async ({ page }) => {
  await startWith(page, graphOf(state("Patrol"), state("Secret")));
  const unreachable = (await rowsOf(page, "Problems")).filter({ hasText: "Nothing can enter" });
  await button(page, "Show me").click();
  await expect(outlineRow(page, "Secret")).toHaveAttribute("aria-selected", "true");
  await button(page, 'Add a transition from "Patrol", on the event toSecret').click();
  await expect(outlineRow(page, "Patrol/0")).toHaveAttribute("aria-selected", "true");
  await expect(unreachable).toHaveCount(0);
  await button(page, "Undo").click();
  await button(page, 'Remove "Secret"').click();
  await expect(outlineRow(page, "Secret")).toHaveCount(0);
});

test("a run kept from before the difference that a mend makes fails without the mend", async ({ page }) => {
  await startWith(page, graphOf(state("Patrol", ["Chase", "dist < 3"]), state("Chase")));
  for (let ticks = 0; ticks < 3; ticks++) await step(page);
  await setValue(page, "dist", 3);
  for (let ticks = 0; ticks < 2; ticks++) await step(page);
  await outlineRow(page, "Patrol/0").click();
  for (let ticks = 0; ticks < 4; ticks++) await page.keyboard.press(",");
  await expectTick(page, 1);
  await fillCode(page, "When", "dist <= 3");
  await expect(page.getByRole("tabpanel", { name: "Timeline" })).toContainText("First difference at tick 4");

  await tabOf(page, "Scenarios").click();
  await button(page, "Keep this run as a scenario").first().click();
  await expect(page.locator(".scenario-row")).toHaveAttribute("data-verdict", "passed");
  await fillCode(page, "When", "dist < 3");
  await expect(page.locator(".scenario-row")).toHaveAttribute("data-verdict", "failed");
  await expect(noticeOf(page)).toContainText("Kept up to tick 4");
});

test("a breakpoint catches the first state of a run, and again after a reset", async ({ page }) => {
  await startWith(page, graphOf(state("Wake", ["Work", "tick >= 5"]), state("Work")));
  await outlineRow(page, "Wake").click();
  await page.keyboard.press("b");
  await button(page, "Play").click();
  await expect(hitRow(page)).toHaveText("Wake is entered");
  await expectTick(page, 0);
  await button(page, "Play").click();
  await expect(crumbsOf(page).last()).toHaveText("Work");
  await page.getByRole("button", { name: /^Reset/ }).click();
  await expect(hitRow(page)).toHaveText("Wake is entered");
  await expectTick(page, 0);
  await expect(button(page, "Play")).toBeVisible();
});

test("a breakpoint for every character picks the one that hits it, even as it is summoned", async ({ page }) => {
  await startWith(page, {
    blackboard: { role: { type: "string", default: "chief" } },
    host: { summon: { params: { name: "string" } } },
    root: {
      id: "Root",
      children: [
        { id: "Hatch", canEnter: "role == 'imp'", transitions: [{ to: "Idle", on: "immediate" }] },
        state("Idle", ["Bark", "role == 'dog' && tick == 10"], ["Call", "role == 'chief' && tick == 20"]),
        state("Bark"),
        { id: "Call", enter: "summon('Imp')" },
      ],
    },
    scene: {
      ...{ version: 1, width: 12, height: 8, cell: 1 },
      characters: [
        { id: "Chief", x: 3, y: 3 },
        { id: "Dog", x: 8, y: 3, values: { role: "dog" } },
        { id: "Imp", x: 8, y: 6, values: { role: "imp" }, reserve: true },
      ],
    },
  });
  await tabOf(page, "Breakpoints").click();
  for (const row of ["Bark", "Hatch"]) {
    await outlineRow(page, row).click();
    await page.keyboard.press("b");
    await button(page, "For every character of this graph").last().click();
  }
  const subject = page.getByRole("combobox", { name: "The character being debugged" }).locator("option:checked");
  const playTo = async (hit: string, who: string, tick: number): Promise<void> => {
    await button(page, "Play").click();
    await expect(subject).toHaveText(who);
    await expect(hitRow(page)).toHaveText(hit);
    await expectTick(page, tick);
    await expect(button(page, "Play")).toBeVisible();
  };
  await playTo("Bark is entered", "Dog", 10);
  await playTo("Hatch is entered", "Imp 1", 0);

  await test.step("and in what is replayed", async () => {
    await page.getByRole("combobox", { name: "The character being debugged" }).selectOption({ label: "Chief" });
    await expectTick(page, 20);
    await outlineRow(page, "Idle").click();
    for (let ticks = 0; ticks < 15; ticks++) await page.keyboard.press(",");
    await playTo("Bark is entered", "Dog", 10);
  });
});

for (const { locale, problems, place, conflict } of [
  { locale: "en-US", problems: /^Problems/, place: "Patrol › transition 1 › When", conflict: '"Check every" works' },
  { locale: "zh-CN", problems: /^问题/, place: "Patrol › 转换 1 › 条件", conflict: "“检查间隔”只适用" },
]) {
  test.describe(`at 1280 × 720 in ${locale}`, () => {
    test.use({ locale });
    const long = "a_name_that_goes_on_".repeat(5);
    const transitions = [
      { to: "Patrol", when: `${long} < 3` },
      { to: "Patrol", event: "hit", every: 1 },
    ];
    test.beforeEach(async ({ page, folder }) => {
      const graph = { ...graphOf({ id: "Patrol", transitions }), variants: { Brute: { values: { dist: 1 } } } };
      // A conflict brings the Changes tab, and a scene takes width for the arena.
      const mergeConflicts = [{ kind: "value", path: ["note"], base: "a", ours: "b", theirs: "c" }];
      const scene = { version: 1, width: 12, height: 8, cell: 1, characters: [{ id: "Guard", x: 3, y: 3 }] };
      folder.write({ "guard.statewood.json": { statewood: 1, ...graph, scene, mergeConflicts } });
      await page.goto("/");
      await expect(outlineRow(page, "Patrol")).toBeVisible();
    });

    test("problems name keys as the inspector does", async ({ page }) => {
      await tabOf(page, problems).click();
      await expect(page.getByRole("tabpanel", { name: problems })).toContainText(place);
      await expect(page.getByRole("tabpanel", { name: problems })).toContainText(conflict);
    });

    test("the help icon stays at the right of a long problem", async ({ page }) => {
      await tabOf(page, problems).click();
      const row = page.locator(".problem").filter({ hasText: long });
      const [whole, icon] = [(await row.boundingBox())!, (await row.locator(".help-link").boundingBox())!];
      expect(whole.x + whole.width - icon.x).toBeLessThan(40);
      expect(icon.y - whole.y).toBeLessThan(10);
    });

    test("no tab is cut off, whichever tools are beside them", async ({ page }) => {
      const list = page.locator("[data-tabset-id=bottom]").getByRole("tablist");
      await expect(list.getByRole("tab")).toHaveCount(10);
      for (const tab of await list.getByRole("tab").all()) {
        await tab.click();
        for (const each of await list.getByRole("tab").all()) await expect(each).toBeInViewport({ ratio: 0.99 });
      }
    });
  });
}
