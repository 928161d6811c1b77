import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, exported, rowsOf, startWith, step } from "./gestures/app.ts";
import { boxOf, labelOf } from "./gestures/canvas.ts";
import { chooseOption, fillCode, pickName, unfold } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const MAGE = {
  statewood: 1,
  blackboard: { goal: { type: "number" } },
  events: { landed: {} },
  host: { cast: { params: { at: "number" }, returns: "task", preview: "if (taskTime > 5) { finish() }" } },
  root: {
    id: "Mage",
    next: "stay",
    sense: "goal = floor(time)",
    children: [
      { id: "Idle", transitions: [{ event: "noise", to: "Cast" }] },
      { id: "Cast", task: "cast(goal)", cooldown: 3, transitions: [{ on: "done", to: "Fall" }] },
      { id: "Fall", tree: { id: "Land", kind: "wait", seconds: 2 }, transitions: [{ on: "done", to: "Idle" }] },
    ],
  },
};

const rowOf = (page: Page, name: string | RegExp) => page.getByRole("treeitem", { name }).first();

test("a delay, tags, a cooldown's start and a wait's event are set without JSON, and Why counts the delay down", async ({
  page,
}) => {
  await startWith(page, MAGE);
  await (await rowsOf(page, "Problems")).getByRole("button", { name: /Start the task again/ }).click();
  await expect(boxOf(page, "Cast")).toContainText("follows");

  await boxOf(page, "Cast").locator(".card-name").click();
  await pickName(page, "Tags", "busy");
  await chooseOption(page, "Cooldown starts", "On exit after success");
  await expect(boxOf(page, "Cast")).toContainText("3 s from success");
  await expect(rowOf(page, /#busy/)).toContainText("follows cast(goal)");

  await rowOf(page, /^Land/).click();
  await pickName(page, "Event", "landed");
  await expect(rowOf(page, /^Land/)).toContainText("until landed");

  await labelOf(page, "Idle").click();
  await unfold(page, "Timing");
  await fillCode(page, "Delay", "2");
  await expect(labelOf(page, "Idle")).toContainText("2 s later");
  await button(page, "Reset the run").click();
  await controlsOf(page)
    .getByRole("button", { name: /Send noise/ })
    .click();
  await step(page);
  await expect(page.getByRole("region", { name: "Why" })).toContainText(
    /is armed by the event noise.* 2 s: [\d.]+ s to go/,
  );
  await expect(labelOf(page, "Idle").locator("[data-result=waiting]")).toBeVisible();

  const saved = JSON.parse(await exported(page, "Save to a file"));
  expect(saved).toMatchObject({
    statewood: 2,
    root: {
      children: [
        { transitions: [{ delay: 2 }] },
        { follow: true, tags: ["busy"], cooldownFrom: "success" },
        { tree: { event: "landed", seconds: 2 } },
      ],
    },
  });
});
