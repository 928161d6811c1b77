import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, exported, startWith, step } from "./gestures/app.ts";
import { boxOf } from "./gestures/canvas.ts";
import { fillCode, pickName } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const ARCHER = {
  statewood: 1,
  blackboard: { nearest: { type: "ref", default: "rock" }, spot: { type: "ref" } },
  root: { id: "Archer", reactive: true, children: [{ id: "Hide" }, { id: "Run" }] },
};

const whyOf = (page: Page) => page.getByRole("region", { name: "Why" });

test("a claim is made and keyed without JSON, others are made to hold it, and Why says so", async ({ page }) => {
  await startWith(page, ARCHER);
  await boxOf(page, "Hide").locator(".card-name").click();
  await pickName(page, "Claim", "cover");
  await fillCode(page, "Claim key", "nearest");
  await pickName(page, "Keep key in", "spot");
  await expect(boxOf(page, "Hide")).toContainText("cover(nearest) → spot");

  await pickName(page, "Count the holders of cover for one key", "rock");
  await button(page, "Reset the run").click();
  await step(page);
  await expect(whyOf(page)).toContainText("Hide found no free place in cover for rock: other members hold 1 of 1.");
  await expect(boxOf(page, "Hide").locator("[data-result=blocked]")).toBeVisible();

  await controlsOf(page).getByRole("button", { name: "Remove rock" }).click();
  await step(page);
  await expect(whyOf(page)).toContainText("Hide interrupted");
  await expect(whyOf(page)).toContainText("Hide holds a place in cover for rock.");
  await page.getByRole("tab", { name: "Scenarios" }).click();
  await button(page, "Keep this run as a scenario").click();

  expect(JSON.parse(await exported(page, "Save to a file"))).toMatchObject({
    statewood: 2,
    claims: { cover: { limit: 1 } },
    root: { children: [{ claim: { name: "cover", key: "nearest", as: "spot" } }, { id: "Run" }] },
    scenarios: [
      { others: { cover: { rock: 1 } }, steps: [{}, { others: { cover: 0 }, expect: { leaves: ["Hide"] } }] },
    ],
  });
});
