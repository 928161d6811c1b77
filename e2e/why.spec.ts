import type { Page } from "@playwright/test";
import { attach } from "../src/live/node.ts";
import { load, swap } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import {
  button,
  controlsOf,
  crumbsOf,
  openExample,
  rowsOf,
  setValue,
  startWith,
  step,
  tickOf,
} from "./gestures/app.ts";
import { boxOf, settled, titleOf } from "./gestures/canvas.ts";
import { fillCode } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const whyOf = (page: Page) => page.getByRole("region", { name: "Why" });
const sentencesOf = (page: Page) => whyOf(page).locator(".why-answer .reason p");
const fieldOf = (page: Page, name: string) => controlsOf(page).getByRole("textbox", { name, exact: true });
const select = (page: Page, name: string) => page.getByRole("treeitem", { name }).first().click();

async function stepTo(page: Page, tick: number): Promise<void> {
  for (let at = await tickOf(page); at < tick; at++) await page.keyboard.press(".");
  await expect(page.getByRole("timer")).toHaveText(new RegExp(`^tick ${tick} `));
}

async function openPaused(page: Page, example: string): Promise<void> {
  await page.goto("/");
  await openExample(page, example);
  await page.getByLabel("Pause", { exact: true }).click();
  await button(page, "Reset the run").click();
}

async function debug(page: Page, who: string): Promise<void> {
  const list = page.getByLabel("The character being debugged");
  const label = await list.getByRole("option", { name: who }).innerText();
  await list.selectOption({ label });
  await expect(list.locator(":checked")).toHaveText(label);
}

/** The boss at tick 102, having just been hurt into its second phase. */
async function woundBoss(page: Page): Promise<void> {
  await openPaused(page, "Boss");
  await stepTo(page, 101);
  await setValue(page, "hp", 140);
  await step(page);
}

test("a score is explained down to its values, for the losers and for the winner", async ({ page }) => {
  await openPaused(page, "Tactician");
  await stepTo(page, 74);
  await select(page, "Fall back");
  await expect(sentencesOf(page)).toHaveText([/^Fall back scored 0, and only a score above 0 can be chosen/]);
  await expect(whyOf(page).locator(".why-answer .check")).toHaveText([/wantsRest \? 1000 : 0/, /hp 100 < .* 35$/]);
  await select(page, "Stand by");
  await expect(sentencesOf(page).first()).toHaveText(/^Stand by scored 0.1 and lost to \w+, which scored \d/);
  await whyOf(page).locator(".why-link").first().click();
  await expect(whyOf(page)).toContainText(/had the best score, \d+\.\d\d?,/);
  await expect(whyOf(page)).toContainText(/bestTarget chose Frail dummy, \d/);
  await expect(whyOf(page)).not.toContainText("was not reached");
});

test("an interruption names the rival and its condition, and nothing links to itself", async ({ page }) => {
  await woundBoss(page);
  await select(page, "Phase 1");
  await expect(sentencesOf(page).first()).toHaveText("The agent left Phase 1, because Phase 2 interrupted it.");
  await expect(whyOf(page).locator(".check").first()).toContainText("hp 140 < maxHp 300 * 0.5");
  await expect(whyOf(page).getByRole("button", { name: "Phase 1" })).toHaveCount(0);
  await step(page);
  await expect(sentencesOf(page).first()).toHaveText(/^Phase 2 comes before Phase 1/);
  await expect(whyOf(page).locator(".check").first()).toContainText("hp 140 < maxHp 300 * 0.5");
});

test("a minion is shown as its variant, and the boss as drawn again", async ({ page }) => {
  await woundBoss(page);
  await stepTo(page, 230);
  await debug(page, "Minion 1");
  await expect(button(page, "Variant")).toHaveText("minion");
  await expect(fieldOf(page, "maxHp")).toHaveValue("20");
  await select(page, "Enrage");
  await expect(sentencesOf(page)).toHaveText([
    "Enrage belongs to Phase 2, which is left out of this run.",
    "Phase 2 is switched off in the variant minion, which this agent runs.",
  ]);
  await expect(boxOf(page, "Phase 2")).toHaveAttribute("data-disabled", "true");

  // An edit while the minion is on show changes its variant, and leaves the boss what it was.
  await setValue(page, "maxHp", 25);
  await step(page);
  await debug(page, "Boss");
  await expect(button(page, "Variant")).toHaveText("As drawn");
  await expect(fieldOf(page, "maxHp")).toHaveValue("300");
  await expect(crumbsOf(page)).toContainText(["Phase 2"]);
});

test("going to a minion and back keeps the whole run", async ({ page }) => {
  await woundBoss(page);
  await stepTo(page, 230);
  await debug(page, "Minion 1");
  await debug(page, "Boss");
  await page.getByRole("tab", { name: "Timeline" }).click();
  const scrubber = page.getByRole("tabpanel", { name: "Timeline" }).getByRole("slider");
  await expect(scrubber).toHaveAttribute("aria-valuemin", "0");
  await expect(scrubber).toHaveAttribute("aria-valuemax", "230");
});

const SQUAD = {
  blackboard: {
    alarm: { type: "number", shared: true },
    isScout: { type: "boolean" },
    pace: { type: "number", default: 1, const: true },
  },
  variants: { Quick: { values: { pace: 9 } } },
  root: { id: "Root", update: "if (isScout and tick == 2) { alarm = 7 }" },
  scene: {
    version: 1,
    width: 10,
    height: 10,
    cell: 1,
    characters: [
      { id: "Ada", x: 2, y: 2, variant: "Quick" },
      { id: "Bo", x: 6, y: 6, variant: "Quick", values: { isScout: true } },
    ],
  },
};

test("a character that the scene gives a variant is shown as that, until another is picked", async ({ page }) => {
  await startWith(page, SQUAD);
  await expect(button(page, "Variant")).toHaveText("Quick");
  await expect(fieldOf(page, "pace")).toHaveValue("9");
  await button(page, "Variant").click();
  await page.getByRole("menu").getByText("As drawn").click();
  await expect(fieldOf(page, "pace")).toHaveValue("1");
  await debug(page, "Bo");
  await expect(button(page, "Variant")).toHaveText("Quick");
});

test("a game's agent is shown as its variant, also after the game has given it another", async ({
  page,
  folder,
  server,
}) => {
  const variants = { ...SQUAD.variants, Slow: { values: { pace: 0.5 } } };
  const graph = { statewood: 1, name: "Scout", blackboard: SQUAD.blackboard, root: SQUAD.root, variants };
  folder.write({ "scout.statewood.json": graph });
  await page.goto("/");
  const scout = load(graph, { variant: "Quick" }).spawn();
  const attachment = attach({ scout }, { port: Number(new URL(server.url).port) });
  const loop = setInterval(() => scout.tick(1 / 60), 16);
  try {
    await page.getByRole("tab", { name: "Game" }).click();
    await page
      .getByRole("button", { name: /^scout/ })
      .first()
      .click();
    await expect(button(page, "Variant")).toHaveText("Quick");
    swap(scout, load(graph, { variant: "Slow" }));
    await expect(button(page, "Variant")).toHaveText("Slow");
    await expect(fieldOf(page, "pace")).toHaveValue("0.5");
    await expect(page.getByRole("region", { name: "Watched agent" })).toHaveAttribute("data-live", "true");
  } finally {
    clearInterval(loop);
    attachment.close();
  }
});

test("a squad mate's write names the mate, and the user's own does not", async ({ page }) => {
  await startWith(page, SQUAD);
  for (let tick = 0; tick < 4; tick++) await step(page);
  const history = controlsOf(page).locator(".variable-history").first().getByRole("button");
  await fieldOf(page, "alarm").hover();
  await history.click();
  await expect(page.getByRole("menuitem").first()).toHaveText("Set to 7 by squad mate Bo, and learnt at tick 3");
  await page.keyboard.press("Escape");
  await setValue(page, "alarm", 2);
  await history.click();
  await expect(page.getByRole("menuitem").first()).toContainText("Set to 2 from outside the graph");
});

const GATE = {
  blackboard: { dist: { type: "number", default: 9 } },
  root: {
    id: "Root",
    children: [
      { id: "Wait", transitions: [{ to: "Go", when: "dist < 5 and dist >= 0.25 and tick < 0" }] },
      { id: "Go" },
      { id: "Lost" },
    ],
  },
};

test("no number is rounded so far that it contradicts its comparison", async ({ page }) => {
  await startWith(page, GATE);
  await settled(page);
  await titleOf(page, "Go").click();
  for (const [value, comparison] of [
    [4.999, "< 5"],
    [0.24999, ">= 0.25"],
    [4.999999999999998, "< 5"],
  ] as const) {
    await setValue(page, "dist", value);
    await step(page);
    await expect(fieldOf(page, "dist")).toHaveValue(`${value}`);
    await expect(whyOf(page)).toContainText(`dist ${value} ${comparison}`);
    await expect((await rowsOf(page, "Conditions")).first()).toContainText(`dist ${value} ${comparison}`);
    await controlsOf(page).locator(".variable-history").getByRole("button").click();
    await expect(page.getByRole("menuitem").first()).toContainText(`Set to ${value} `);
    await page.keyboard.press("Escape");
  }
  await setValue(page, "dist", 1.23456);
  await step(page);
  await expect(fieldOf(page, "dist")).toHaveValue("1.23");
  await expect(whyOf(page)).toContainText("dist 1.23 < 5");
});

test("an unreachable state says that nothing leads there", async ({ page }) => {
  await startWith(page, GATE);
  await settled(page);
  await titleOf(page, "Lost").click();
  await expect(sentencesOf(page).first()).toHaveText(
    "Nothing leads to Lost: no transition goes there, and Root never picks it by itself.",
  );
});

test("a graph that has never run says so, and a sum that surprises shows its total", async ({ page }) => {
  const summing = (when: string) => ({
    statewood: 1,
    blackboard: { x: { type: "number", default: 0.1 }, y: { type: "number", default: 0.2 } },
    root: { id: "Root", children: [{ id: "A", transitions: [{ to: "B", when }] }, { id: "B" }] },
  });
  await startWith(page, summing("x + z == 0.3"));
  await settled(page);
  await page.locator('[data-row="A/0"]').click();
  const why = page.getByRole("region", { name: "Why" });
  await expect(why).toContainText("There is no run to explain yet");
  await fillCode(page, "When", "x + y == 0.3");
  await step(page);
  await step(page);
  await expect(why).toContainText("x 0.1 + y 0.2 (= 0.30000000000000004) == 0.3");
});
