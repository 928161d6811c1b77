import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, setValue, startWith, step, tickOf } from "./gestures/app.ts";

test.use({ panels: { open: ["why"] } });

const whyOf = (page: Page): Locator => page.getByRole("region", { name: "Why" });
const rowsOf = (page: Page): Locator => whyOf(page).locator("tbody > tr:first-child");
const falling = (reach: number) => [
  [0, 1],
  [reach, 0],
];

const HUNTER = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", away: "number" } } },
  objects: {
    wolf: { hp: 64, away: 4 },
    bear: { hp: 96, away: 2 },
    rat: { hp: 0, away: 1 },
    boar: { hp: 96, away: 12 },
    crow: { hp: 8, away: 40 },
  },
  blackboard: {
    foes: { type: "Actor[]", default: ["wolf", "bear", "rat", "boar", "crow"] },
    target: { type: "Actor" },
    greed: { type: "number", default: 1 },
  },
  conditions: { inSight: { params: { e: "Actor" }, when: "e.away < 20" } },
  queries: {
    bestTarget: {
      each: "e",
      in: "foes",
      where: ["e.hp > 0", "inSight(e)"],
      scores: [
        { label: "Near", value: "e.away", curve: falling(16), weight: 2 },
        { label: "Weak", value: "e.hp", curve: falling(128), weight: "greed" },
      ],
      keep: { item: "target", bonus: 0.25 },
    },
  },
  root: {
    id: "Hunter",
    children: [
      { id: "Hunt", update: "target = bestTarget", transitions: [{ to: "Pounce", when: "scoreOf(bestTarget) > 9" }] },
      { id: "Pounce" },
    ],
  },
};

test("a click beside a variable shows the ranking that its value came from", async ({ page }) => {
  await startWith(page, HUNTER);
  await step(page);
  await controlsOf(page).getByRole("button", { name: "Why target has this value" }).click();
  await expect(whyOf(page)).toContainText("bestTarget chose wolf, which ties with bear and is earlier in the list.");

  await setValue(page, "greed", 0.5);
  await step(page);
  await expect(whyOf(page)).toContainText("bestTarget kept wolf, 0.13 ahead of bear only with its bonus.");
  await expect(rowsOf(page)).toHaveText([
    "1wolf2",
    "2bear1.88",
    "3boar0.63",
    /^rat.*e\.hp 0 > 0$/,
    /^crow.*inSight\(e /,
  ]);
  await expect(rowsOf(page).first().getByRole("img")).toHaveAccessibleName("Near 1.5, Weak 0.25, Bonus 0.25");

  await button(page, "bear").click();
  await expect(whyOf(page)).toContainText("2 → 0.88 × 2 = 1.75");
  await button(page, "crow").click();
  await expect(whyOf(page)).toContainText("e.away 40 < 20");
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(".why").analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  await button(page, "Close this answer").click();
  await expect(whyOf(page)).toHaveText(/^Select a state/);
});

test("a state leads to the rankings that its statements and its conditions read", async ({ page }) => {
  await startWith(page, HUNTER);
  await step(page);
  await page
    .getByRole("treeitem", { name: /^Hunt\b/ })
    .first()
    .click();
  await expect(whyOf(page).locator(".ranking-view")).toHaveText([
    /chose wolf, which ties with bear/,
    /chose wolf, 0.25 ahead of bear/,
  ]);
  await button(page, "Show the table").last().click();
  await expect(rowsOf(page).first()).toHaveText("1wolf2.25");
});

test("a ranking of thousands says how many it does not list", async ({ page }) => {
  const xs = Array.from({ length: 3000 }, (_, at) => at);
  await startWith(page, {
    statewood: 2,
    blackboard: { pick: { type: "number" } },
    queries: { q: { each: "x", in: "xs", where: ["x % 3 == 0"], scores: [{ value: "x" }], every: 5 } },
    root: { id: "Root", context: { xs }, update: "pick = q" },
  });
  await step(page);
  await step(page);
  await button(page, "Why pick has this value").click();
  await expect(whyOf(page)).toContainText("q chose 2997, 3 ahead of 2994. An earlier ranking, used again. tick 1");
  await button(page, "Show 192 more").click();
  await expect(whyOf(page).locator("p.ranking-note")).toHaveText([
    "Ranked lower, and not listed: 900.",
    "Ruled out, and not listed: 1900.",
    "x % 3 == 0 ruled out 2000 in all.",
  ]);
});

test("a value that was chosen long ago still has its ranking", async ({ page }) => {
  const root = {
    id: "Root",
    children: [{ id: "Wait", transitions: [{ to: "Hunt", after: 0.1, do: "target = bestTarget" }] }, { id: "Hunt" }],
  };
  await startWith(page, { ...HUNTER, root });
  await button(page, "Play").click();
  // Why looks back over 600 ticks by itself.
  await expect.poll(() => tickOf(page), { timeout: 60_000 }).toBeGreaterThan(650);
  await button(page, "Pause").click();
  await button(page, "Why target has this value").click();
  await expect(whyOf(page)).toContainText("Wait set target to wolf. tick 6");
  await expect(rowsOf(page)).toHaveCount(5);
});
