import type { Page } from "@playwright/test";
import { forGame } from "../src/formats/statewood/game.ts";
import { type Graph, keepTrace, load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, exported, pick, setValue, startWith, tickOf } from "./gestures/app.ts";
import { chooseOption, fillCode, pickName } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const GUARD: Graph = {
  statewood: 2,
  blackboard: { hp: { type: "number", default: 10 } },
  host: { strike: { params: { who: "string" } } },
  root: {
    id: "Guard",
    children: [
      { id: "Idle", transitions: [{ to: "Attack", after: 0.1 }] },
      { id: "Attack", enter: "strike('knight')" },
    ],
  },
};
const RULED = { ...GUARD, invariants: { "the dead do not fight": { always: "not (hp <= 0 and active('Attack'))" } } };

const whyOf = (page: Page) => page.getByRole("region", { name: "Why" });
const showTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

test("an invariant is written in a form, stops the run, and fails the scenario that is kept", async ({ page }) => {
  await startWith(page, { ...GUARD, statewood: 1 });
  await showTab(page, "Scenarios");
  await page.getByRole("tabpanel", { name: "Scenarios" }).getByRole("button", { name: "Add an invariant" }).click();
  await chooseOption(page, "Kind", "Whenever … then …");
  await fillCode(page, "Whenever", "hp <= 0");
  await fillCode(page, "Then", "hp > 0 or not active('Attack') and time > 1");
  await fillCode(page, "Within", "0.5");
  const row = page.locator(".scenario-row", { hasText: "rule" });
  await expect(row).toContainText("not broken in this run");

  await setValue(page, "hp", 0);
  await button(page, "Play").click();
  await expect(whyOf(page)).toContainText("But 0.5 s later, this was still false");
  await expect(whyOf(page).locator(".check").first()).toContainText("hp 0");
  await expect(row).toContainText("broken at tick 31");
  expect(await tickOf(page)).toBe(31);

  await button(page, "Keep this run as a scenario").click();
  await expect(page.locator("[data-verdict=failed]")).toContainText("The invariant “rule” is broken");
  expect(JSON.parse(await exported(page, "Save to a file"))).toMatchObject({
    statewood: 2,
    invariants: { rule: { when: "hp <= 0", within: 0.5 } },
  });
  expect(await exported(page, "Export for the game")).not.toContain("invariants");
});

test("Explore shows a way to break an invariant", async ({ page }) => {
  await startWith(page, { ...RULED, invariants: { ...RULED.invariants, safe: { always: "active('Guard')" } } });
  await showTab(page, "Problems");
  await button(page, "Explore").click();
  await expect(page.getByText("Nothing can break: safe.")).toBeVisible();
  await page
    .getByRole("listitem")
    .filter({ hasText: "The game can break" })
    .getByRole("button", { name: "Show me" })
    .click();
  await expect(whyOf(page)).toContainText("The invariant is broken");
});

test("a scene stops for a character that is not the picked one", async ({ page }) => {
  const characters = [
    { id: "Ann", x: 2, y: 2 },
    { id: "Bob", x: 6, y: 2, values: { brave: true } },
  ];
  await startWith(page, {
    statewood: 2,
    blackboard: { brave: { type: "boolean" } },
    root: {
      id: "Guard",
      children: [{ id: "Idle", transitions: [{ to: "Attack", after: 0.2, when: "brave" }] }, { id: "Attack" }],
    },
    invariants: { peaceful: { always: "not active('Attack')" } },
    scene: { version: 1, width: 10, height: 6, cell: 1, characters },
  });
  await button(page, "Play").click();
  await expect(whyOf(page)).toContainText("The invariant is broken");
  await expect(button(page, "Play")).toBeVisible();
  expect(await tickOf(page)).toBe(12);
});

test("a game's trace shows where the file's invariant was broken", async ({ page }) => {
  const agent = load(forGame(RULED), { host: { strike: () => {} } }).spawn();
  const kept = keepTrace(agent);
  for (let tick = 1; tick <= 60; tick++) {
    if (tick === 40) agent.blackboard.hp = -3;
    agent.tick(1 / 60);
  }
  await startWith(page, RULED);
  await pick(page, { "tester.trace.json": kept.write() });
  await expect(whyOf(page).locator(".check")).toContainText("hp -3");
  expect(await tickOf(page)).toBe(40);
});

test("a step expects active states and calls, and accepts what happened", async ({ page }) => {
  await startWith(page, { ...GUARD, scenarios: [{ name: "attacks", steps: [{ ticks: 10 }] }] });
  await showTab(page, "Scenarios");
  await button(page, "Edit attacks").click();
  await pickName(page, "not active", "Attack");
  await button(page, "calls").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Attack is active, and should not be");
  await expect(dialog).toContainText('Call 1: expected nothing, but got strike("knight")');
  await button(page, "Expect what happened").click();
  await expect(dialog.getByRole("img", { name: "Passes" })).toBeVisible();
  await button(page, "Close").click();
  expect(JSON.parse(await exported(page, "Save to a file")).scenarios[0].steps).toEqual([
    { ticks: 10, expect: { active: ["Attack"], calls: ['strike("knight")'] } },
  ]);
});

test("Balance counts the runs that break an invariant", async ({ page }) => {
  await startWith(page, { ...GUARD, invariants: { peaceful: { always: "not active('Attack')" } } });
  await showTab(page, "Balance");
  await page.getByRole("tabpanel", { name: "Balance" }).getByRole("button").first().click();
  await button(page, "Invariants (broken in 30 runs)").click();
  await expect(page.locator(".balance-row", { hasText: "peaceful" }).locator("strong")).toHaveText("1");
});
