import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, titleOfGraph } from "./gestures/app.ts";
import { boxOf, canvasOf, drag, labelOf, pointOf, settled, titleOf } from "./gestures/canvas.ts";
import { fieldOf, fillCode, inspectorOf, pickName, press } from "./gestures/inspector.ts";
import { followTutorial, TUTORIALS } from "./gestures/tutorial.ts";

test.use({ wording: "sentences" });

/** What the canvas, the outline and Why say, with their tooltips. */
function shownText(page: Page): Promise<string[]> {
  return page.locator(".canvas, [role=tree], .why").evaluateAll((panels) =>
    panels.map((panel) => {
      const tips = [...panel.querySelectorAll<HTMLElement>(":is(.card-line, .label, .outline-when)[title]")];
      return [panel.textContent, ...tips.map(({ title }) => title)].join("\n");
    }),
  );
}

/** A bracket, or one of the guard's functions by its name. The others' names are also English words. */
const CODE = { en: /[()[\]{}]|distanceTo/, "zh-CN": /[()（）[\]{}]|distanceTo|patrol|chase|strike|player/ };

for (const locale of ["en", "zh-CN"] as const) {
  test.describe(() => {
    test.use({ locale });
    test(`the tutorial's guard is built in ${locale} with no code typed or shown, and runs in a game`, async ({
      page,
    }) => {
      test.slow();
      await page.goto("/");
      const exported = await followTutorial(page, locale, async (picture) => {
        const texts = await shownText(page);
        expect(texts.length).toBeGreaterThanOrEqual(picture === "why" ? 3 : 2);
        for (const text of texts) expect(text).not.toMatch(CODE[locale]);
      });
      const calls: unknown[] = [];
      let distance = 9;
      const noting =
        (name: string, result?: string) =>
        (_ctx, ...args) => {
          calls.push([name, ...args]);
          return result;
        };
      const host = {
        player: () => "Player",
        distanceTo: () => distance,
        patrol: noting("patrol", "running"),
        chase: noting("chase", "success"),
        strike: noting("strike"),
      };
      const agent = load(exported, { host }).spawn();
      for (distance of [9, 4, 1, 1]) agent.tick(0.1);
      expect(agent.path).toBe(TUTORIALS[locale].states.strike);
      expect([...new Set(calls.map(String))]).toEqual(["patrol,2", "chase,Player,3,1", "strike,Player,10,2"]);
    });

    test(`no sentence of the first example is cut short in ${locale}`, async ({ page }) => {
      await page.setViewportSize({ width: 1440, height: 900 });
      await page.goto("/");
      await settled(page);
      const lines = canvasOf(page).locator(":is(.card-line, .label-text) > .truncate");
      await expect(lines.filter({ hasText: /Move to|移动到/ })).toBeVisible();
      const cut = await lines.evaluateAll((all) =>
        all.filter((line) => line.scrollWidth > line.clientWidth).map((line) => line.textContent),
      );
      expect(cut).toEqual([]);
      expect((await shownText(page)).join()).not.toMatch(/[()[\]{}]/);
    });
  });
}

const FILE = "guard.statewood.json";
const speed = { name: "speed", type: "number", default: 3, min: 0, max: 10, unit: "m/s" };
const GUARD = {
  statewood: 2,
  blackboard: { health: { type: "number", default: 50 }, home: { type: "vector" } },
  host: {
    moveTo: {
      returns: "task",
      says: "Move to {place} at {speed}",
      category: "Movement",
      params: [{ name: "place", type: "vector" }, speed],
      preview: "",
    },
    waveHand: { params: [speed], note: "Greets whoever is near." },
    isDark: { returns: "boolean", says: "it is dark" },
  },
  root: {
    id: "Root",
    children: [
      { id: "Idle", enter: "health++ ;waveHand( )", transitions: [{ id: "t", to: "Think", when: "health<20" }] },
      { id: "Think", tree: { id: "Steps", kind: "sequence", children: [{ id: "Rest", kind: "wait", seconds: 1 }] } },
    ],
  },
  layout: { Idle: { x: 0, y: 60 }, Think: { x: 420, y: 60 } },
};
const FLEE = { statewood: 2, name: "Flee", says: "Run away at {pace}", root: { id: "Flee", context: { pace: 5 } } };

test.describe(() => {
  test.beforeEach(async ({ page, folder }) => {
    folder.write({ [FILE]: GUARD, "parts/flee.statewood.json": FLEE });
    await page.goto("/");
    await expect(titleOfGraph(page)).toHaveText("guard");
    await settled(page);
  });

  test("steps are changed, moved and switched off in a form, which leaves the rest of the code as it was", async ({
    page,
    folder,
  }) => {
    const before = folder.read(FILE);
    const enter = () => JSON.parse(folder.read(FILE)).root.children[0].enter;
    await expect(boxOf(page, "Idle")).toContainText("Increase health by 1Wave hand 3 m/s");
    await expect(labelOf(page, "Idle")).toContainText("health is below 20");
    await titleOf(page, "Idle").click();
    await press(page, "Wave hand 3 m/s");
    await button(page, "Show the code").click();
    await expect(labelOf(page, "Idle")).toContainText("health<20");
    await page.keyboard.press("Shift+C");
    await expect(button(page, "Undo")).toBeDisabled();
    expect(folder.read(FILE)).toBe(before);

    await press(page, "Wave hand 3 m/s");
    const { violations } = await new AxeBuilder({ page }).include(".inspector").analyze();
    expect(violations).toEqual([]);
    await inspectorOf(page).getByRole("slider").press("ArrowRight");
    await expect.poll(enter).toBe("health++ ;waveHand( 3.1)");
    await pickName(page, "Take speed from…", "Type an expression");
    await expect(fieldOf(page, "speed")).toBeFocused();
    await fillCode(page, "speed", "health / 2");
    await expect.poll(enter).toBe("health++ ;waveHand( health / 2)");
    await inspectorOf(page).getByRole("switch", { name: "Run “Increase health by 1”" }).click();
    await inspectorOf(page).getByRole("button", { name: "Reorder Increase health by 1" }).press("ArrowDown");
    await expect.poll(enter).toBe("waveHand( health / 2) ;if (false) { health++ }");
    await expect(boxOf(page, "Idle")).toContainText("Switched off: Increase health by 1");

    await press(page, "Type “On enter” as code");
    await press(page, "Open “On enter” wide");
    await expect(page.getByRole("dialog").getByRole("textbox")).toBeFocused();
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText("health = 1");
    await page.keyboard.press("Escape");
    await expect.poll(enter).toBe("health = 1");
  });

  test("the palette makes states and tree nodes, and adds to what is selected or dropped on", async ({
    page,
    folder,
  }) => {
    const states = () => JSON.parse(folder.read(FILE)).root.children;
    const choose = async (search: string) => {
      await page.keyboard.type(search);
      await page.keyboard.press("Enter");
    };
    await button(page, "Palette").click();
    await expect(page.getByRole("group", { name: "Movement" }).getByRole("option")).toContainText(
      "Move to place at speed",
    );
    expect((await new AxeBuilder({ page }).include(".catalogue").analyze()).violations).toEqual([]);
    await drag(
      page,
      await pointOf(page.getByRole("option", { name: /it is dark/ })),
      await pointOf(labelOf(page, "Idle")),
    );
    await expect.poll(() => states()[0].transitions[0].when).toBe("health<20 and isDark()");

    await titleOf(page, "Idle").click();
    await page.keyboard.press("p");
    await choose("greets");
    await expect.poll(() => states()[0].enter).toBe("health++ ;waveHand( )\nwaveHand(3)");

    await titleOf(page, "Steps").click();
    await page.keyboard.press("a");
    await choose("moveTo");
    await expect
      .poll(() => states()[1].tree.children[1])
      .toEqual({ id: "Move to", kind: "action", task: "moveTo(vec(0, 0, 0), 3)" });

    await titleOf(page, "Idle").click();
    await page.keyboard.press("Escape");
    await page.keyboard.press("p");
    await choose("run away");
    await expect.poll(() => states()[2]).toEqual({ id: "Flee", link: "parts/flee.statewood.json" });
    await expect(boxOf(page, "Flee")).toContainText("Run away at 5");
  });

  test("a sentence is written in the inspector, and one with an unknown blank gives way to the name", async ({
    page,
  }) => {
    await inspectorOf(page)
      .getByRole("button", { name: /^waveHand/ })
      .click();
    await fillCode(page, "Reads as", "Wave at {sped}");
    await expect(inspectorOf(page).locator(".field-problems")).toContainText("sped");
    await expect(boxOf(page, "Idle")).toContainText("Wave hand 3 m/s");
    await fillCode(page, "Reads as", "Wave at {speed}");
    await press(page, "Usual values of speed");
    await fillCode(page, "Default", "4");
    await expect(boxOf(page, "Idle")).toContainText("Wave at 4 m/s");
  });
});

test("a seven-state wolf takes the same keys in the outline with sentences as with code", async ({ page, folder }) => {
  const blackboard = { hp: { type: "number" }, dist: { type: "number" } };
  folder.write({
    "wolf.statewood.json": {
      statewood: 2,
      blackboard,
      scene: { version: 1, width: 9, height: 9 },
      root: { id: "Wolf" },
    },
  });
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("wolf");
  let keystrokes = 0;
  const keys = async (...names: string[]) => {
    keystrokes += names.length;
    for (const name of names) await page.keyboard.press(name);
  };
  const line = async (text: string) => {
    await expect(page.locator(".outline-entry :focus")).toBeVisible();
    await keys(...text, "Enter");
  };
  const ways = [
    ["Sleep", "Roam", "dist<20"],
    ["Roam", "Stalk", "dist<10"],
    ["Stalk", "Chase", "dist<6"],
    ["Chase", "Bite", "dist<1"],
    ["Bite", "Flee", "hp<5"],
    ["Flee", "Dead", "hp<=0"],
  ];
  await keys("o", "Shift+Enter");
  for (const name of [...ways.map(([from]) => from), "Dead"]) await line(name);
  await keys("Escape");
  for (const [at, [, to, when]] of ways.toReversed().entries()) {
    await keys(...Array(at === 0 ? 1 : 2).fill("ArrowUp"), "t");
    await line(to.slice(0, 3));
    await line(when);
  }
  const saved = () => JSON.parse(folder.read("wolf.statewood.json")).root.children ?? [];
  await expect
    .poll(() => saved().flatMap(({ id, transitions = [] }) => transitions.map(({ to, when }) => [id, to, when])))
    .toEqual(ways);
  await expect(page.getByRole("treeitem", { name: /hp is at most 0/ })).toBeVisible();
  expect(keystrokes).toBeLessThanOrEqual(190);
});
