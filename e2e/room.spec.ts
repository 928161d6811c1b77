// Room to read: the arrangements of the panels, what falls away as the canvas zooms out, and the list of variables.
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { GALLERY } from "../src/editor/project/examples.ts";
import { en } from "../src/editor/text/en/index.ts";
import { zhCN } from "../src/editor/text/zh-CN/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, fromMenu, openExample, showPanel, startWith, variableOf } from "./gestures/app.ts";
import { floorOf } from "./gestures/arena.ts";
import { boxOf, canvasOf, drag, labelOf, pointOf, settled, titleOf } from "./gestures/canvas.ts";
import { fieldOf, inspectorOf } from "./gestures/inspector.ts";

test.use({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce", wording: "sentences" });

const tabOf = (page: Page, name: string): Locator => page.getByRole("tab", { name, exact: true });
const panelOf = (page: Page, name: string): Locator => page.getByRole("tabpanel", { name, exact: true });
const rectOf = async (element: Locator) => (await element.boundingBox())!;

async function shareOfCanvas(page: Page): Promise<number> {
  const [{ width, height }, window] = [await rectOf(canvasOf(page)), page.viewportSize()!];
  return (width * height) / (window.width * window.height);
}

/** The names that are under 11 px on the screen, or cut short. */
const unreadableNames = (page: Page): Promise<string[]> =>
  page.locator(".box:not([data-kind=any]) .card-name").evaluateAll((names) => {
    const zoom = new DOMMatrix(getComputedStyle(document.querySelector(".react-flow__viewport")!).transform).a;
    return names
      .filter(
        (name) => Number.parseFloat(getComputedStyle(name).fontSize) * zoom < 11 || name.scrollWidth > name.clientWidth,
      )
      .map((name) => name.textContent);
  });

test("Draw gives the canvas most of the window, and Debug is one key away", async ({ page }) => {
  await page.goto("/");
  await titleOf(page, "Chase").click();
  expect(await shareOfCanvas(page)).toBeGreaterThanOrEqual(0.55);
  const small = await rectOf(floorOf(page));

  await page.keyboard.press("v");
  await expect(button(page, "Debug")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("region", { name: "Why" })).toContainText("Chase");
  await expect(page.locator(".timeline canvas")).toBeVisible();
  await expect(variableOf(page, "hp")).toBeInViewport();
  expect((await rectOf(floorOf(page))).width).toBeGreaterThan(1.5 * small.width);
  for (const id of ["Patrol", "Attack", "Down"]) await expect(boxOf(page, id)).toBeInViewport({ ratio: 0.99 });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(".top-bar, .tab-bar").analyze();
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  }

  await page.keyboard.press("v");
  await page.setViewportSize({ width: 1280, height: 720 });
  await expect.poll(() => shareOfCanvas(page)).toBeGreaterThanOrEqual(0.55);
});

test("panels are moved, tabbed and maximised, which is remembered until it is reset", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  const usual = await rectOf(canvasOf(page));
  const isLeftOfCanvas = async (element: Locator) => (await rectOf(element)).x < (await rectOf(canvasOf(page))).x;

  await drag(page, await pointOf(tabOf(page, "Arena")), await pointOf(panelOf(page, "Outline")));
  await expect.poll(() => isLeftOfCanvas(floorOf(page))).toBe(true);
  await expect(panelOf(page, "Outline")).toBeHidden();
  await drag(page, await pointOf(tabOf(page, "Log")), await pointOf(canvasOf(page), 0.9, 0.5));
  await expect(panelOf(page, "Log")).toBeVisible();
  expect((await rectOf(canvasOf(page))).width).toBeLessThan(0.7 * usual.width);

  await test.step("the arena keeps its place while a graph without a scene is open", async () => {
    await openExample(page, "Soldier, as a machine");
    await expect(tabOf(page, "Arena")).toHaveCount(0);
    await showPanel(page, "Problems");
    await page.reload();
    await openExample(page, "Boss");
    await expect.poll(() => isLeftOfCanvas(floorOf(page))).toBe(true);
    await expect(panelOf(page, "Log")).toBeVisible();
  });

  await floorOf(page).focus();
  await page.keyboard.press("Shift+V");
  await expect.poll(async () => (await rectOf(floorOf(page))).width).toBeGreaterThan(1400);
  await button(page, "Restore the panels").click();
  await expect(boxOf(page, "Intro")).toBeInViewport();

  await fromMenu(page, "Panels", "Reset this arrangement");
  await expect.poll(() => rectOf(canvasOf(page))).toEqual(usual);
  expect(await isLeftOfCanvas(floorOf(page))).toBe(false);
});

test("a panel that is collapsed and opened again has the size that it had", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  const heights = async () =>
    Promise.all([canvasOf(page), floorOf(page)].map(async (each) => (await rectOf(each)).height));
  await page.keyboard.press("\\");
  await expect(panelOf(page, "Timeline")).toBeVisible();
  const usual = await heights();
  for (const name of ["Files", "Outline"]) {
    await button(page, "Collapse Timeline").click();
    await showPanel(page, name);
    await page.keyboard.press("\\");
    await expect.poll(heights).toEqual(usual.map((height) => expect.closeTo(height, -0.5)));
  }
});

test("the keyboard hides a side, goes from panel to panel and moves one", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  const inspector = await rectOf(inspectorOf(page));
  await page.keyboard.press("[");
  await expect(controlsOf(page)).toHaveCount(0);
  expect((await rectOf(inspectorOf(page))).width).toBeCloseTo(inspector.width, -1);
  await page.keyboard.press("o");
  await expect(page.getByRole("tree")).toBeFocused();
  await expect(controlsOf(page)).toBeVisible();

  for (const next of [tabOf(page, "Controls"), canvasOf(page), tabOf(page, "Timeline")]) {
    await page.keyboard.press("F6");
    await expect(next).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(panelOf(page, "Timeline")).toBeVisible();
  const before = await rectOf(tabOf(page, "Timeline"));
  for (const key of ["Control+M", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => rectOf(tabOf(page, "Timeline"))).not.toEqual(before);
  await expect(page.getByText(/^Timeline has moved/)).toBeAttached();
});

for (const [locale, text] of [["en-US", en] as const, ["zh-CN", zhCN] as const]) {
  test.describe(locale, () => {
    test.use({ locale });

    test("every example opens with its sentences, and every name at 11 px or more", async ({ page }) => {
      test.slow();
      await page.goto("/");
      for (const { name } of GALLERY) {
        await button(page, `${text["menu.main"]}`).click();
        await page.getByRole("menuitem", { name: `${text["menu.examples"]}` }).click();
        const before = await page.title();
        await page
          .getByRole("dialog")
          .getByText(`${text[`example.${name}`]}`, { exact: true })
          .click();
        if (name !== GALLERY[0]!.name) await expect(page).not.toHaveTitle(before);
        await settled(page);
        await expect.poll(() => unreadableNames(page), name).toEqual([]);
        await expect(page.locator(".react-flow"), name).toHaveAttribute("data-detail", "full");
      }
    });
  });
}

test("zooming out drops what states do, then the words of labels, and keeps the names", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  const line = boxOf(page, "Chase").locator(".card-line").first();
  const label = labelOf(page, "Patrol");
  const zoomOut = async (to: string): Promise<void> => {
    await page.keyboard.press("-");
    await expect(page.locator("[data-zoom]")).toHaveText(to);
    await expect.poll(() => unreadableNames(page)).toEqual([]);
  };
  await page.keyboard.press("0");
  await expect(page.locator("[data-zoom]")).toHaveText("100%");
  await zoomOut("80%");
  await expect(line).toBeVisible();
  await zoomOut("64%");
  await expect(line).toBeHidden();
  await expect(label.locator(".label-text")).toBeVisible();
  await zoomOut("51%");
  await expect(label.locator(".label-text")).toBeHidden();
  await expect(label.locator("[data-result]")).toBeVisible();
  await label.click();
  await expect(inspectorOf(page).getByRole("heading", { name: "Transition", exact: true })).toBeVisible();
});

test("a tree is turned sideways, and its nodes are reordered there", async ({ page }) => {
  const children = ["A", "B"].map((id) => ({ id, kind: "wait", seconds: 1 }));
  const twice = { id: "Twice", kind: "repeat", count: 2, child: { id: "C", kind: "wait", seconds: 1 } };
  await startWith(page, {
    root: { id: "Root", tree: { id: "All", kind: "sequence", children: [...children, twice] } },
  });
  await titleOf(page, "A").click();
  await page.keyboard.press("r");
  const topOf = async (id: string): Promise<number> => (await rectOf(boxOf(page, id))).y;
  await expect.poll(async () => (await topOf("B")) > (await topOf("A"))).toBe(true);
  await drag(page, await pointOf(titleOf(page, "C")), await pointOf(boxOf(page, "A"), 0.5, -0.1));
  await expect(page.getByRole("treeitem")).toHaveText([/^Root/, /^All/, /^Twice/, /^C/, /^A/, /^B/]);
});

test("variables are listed once, with their type, default and file, and Tuning filters them", async ({
  page,
  folder,
}) => {
  folder.write({
    "game.statewood.json": { statewood: 2, blackboard: { alarm: { type: "boolean" } } },
    "wolf.statewood.json": {
      statewood: 2,
      uses: ["game.statewood.json"],
      blackboard: { pace: { type: "number", default: 3, const: true }, hp: { type: "number", default: 30 } },
      root: { id: "Root" },
    },
  });
  await page.goto("/#file=wolf.statewood.json");
  const rows = page.locator(".variable");
  await expect(rows.filter({ hasText: "hp" })).toContainText("number · starts as 30");
  await expect(rows.filter({ hasText: "alarm" })).toContainText("from game");
  await expect(inspectorOf(page)).not.toContainText("pace");

  await button(page, "Tuning").click();
  await expect(rows).toHaveText([/^pace/]);
  await button(page, "Tuning").click();
  await variableOf(page, "hp").click();
  await page.keyboard.type("life");
  await page.keyboard.press("Enter");
  await expect(variableOf(page, "life")).toBeVisible();
  await expect(fieldOf(page, "Starts as")).toHaveValue("30");

  await variableOf(page, "alarm").click();
  await expect(fieldOf(page, "Name").last()).toHaveValue("alarm");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("game");
});
