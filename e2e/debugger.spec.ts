import { expect, test } from "./fixtures.ts";
import { button, controlsOf, crumbsOf, exported, noticeOf, rowsOf, setValue, startWith, step } from "./gestures/app.ts";
import { answer, boxOf, canvasOf, choose, labelOf, settled, titleOf } from "./gestures/canvas.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const SENTRY = {
  blackboard: { dist: { type: "number", default: 9.2 }, hp: { type: "number", default: 5 } },
  events: { hit: {} },
  conditions: { near: "dist < 8" },
  root: {
    id: "Root",
    listen: [{ event: "hit", do: "hp -= 1" }],
    children: [
      {
        id: "Patrol",
        exit: "log('halt')",
        transitions: [{ to: "Fight", when: "hp > 0 and near and not active('Flee')", do: "hp += 1" }],
      },
      {
        id: "Fight",
        transitions: [{ to: "Flee", when: "hp < 3" }],
        children: [{ id: "Swing", canExit: "stateTime > 6000" }],
      },
      { id: "Flee" },
    ],
  },
};

const whyOf = (page) => page.getByRole("region", { name: "Why" });
const tab = (page, name) => page.getByRole("tab", { name }).click();

test.beforeEach(async ({ page }) => {
  await startWith(page, SENTRY);
  await settled(page);
  await step(page);
});

test("whatever is selected says why, down to the values that decided it", async ({ page }) => {
  const why = whyOf(page);
  await titleOf(page, "Swing").click();
  await expect(why.locator(".reason p")).toHaveText([
    "Swing is inside Fight, which is not active.",
    "Fight is not active, because Patrol → Fight has not been taken.",
    "Patrol → Fight was not taken, because its condition was false.",
  ]);
  await expect(why.locator('[data-role="decided"]')).toContainText(["near", "dist 9.2 < 8"]);
  await expect(why.locator('[data-role="unreached"]')).toHaveText("not active('Flee')");
  await expect((await rowsOf(page, "Conditions")).first()).toContainText("hp 5 > 0");

  await labelOf(page, "Patrol").hover();
  await expect(canvasOf(page).getByRole("tooltip").getByRole("listitem")).toHaveText([
    "leaves Patrol",
    "does hp += 1",
    "enters Fight",
    "enters Swing",
  ]);

  await setValue(page, "dist", 3);
  await step(page);
  await setValue(page, "hp", 2);
  await step(page);
  await expect(why).toContainText("Fight started through Patrol → Fight.");
  await expect(why).toContainText("dist 3 < 8");

  await test.step("a reason links to its culprit, and to the tick that it comes from", async () => {
    await labelOf(page, "Fight").click();
    await expect(why).toContainText("Fight → Flee was ready, but Swing cannot be left yet.");
    await why.getByRole("button", { name: "Swing" }).click();
    await expect(boxOf(page, "Swing")).toHaveAttribute("data-selected", "true");
    await why.getByRole("button", { name: "tick 2" }).click();
    await expect(page.getByRole("timer")).toContainText("tick 2");
    await expect(why).toContainText("dist 3 < 8");
  });

  await test.step("the cause of an entry is found again long after it", async () => {
    await page
      .getByRole("button", { name: /^Speed|1×$/ })
      .first()
      .click();
    await page.getByText("10×").click();
    await button(page, "Play").click();
    await expect(page.getByRole("timer")).toContainText(/tick \d{4}/);
    await button(page, "Pause").click();
    await button(page, "Step back one tick").click();
    await labelOf(page, "Fight").click();
    await titleOf(page, "Swing").click();
    await expect(why).toContainText("Swing was the first state in Fight that could start. tick 2");
    await expect(why).toContainText("dist 3 < 8");
  });
});

test("breakpoints pause the run, outlive a rename and a reload, and a tick can be stepped through", async ({
  page,
}) => {
  await choose(page, titleOf(page, "Swing"), "Pause here");
  await page.keyboard.press("F2");
  await answer(page, "Name", "Slash");
  await expect(page.getByRole("banner")).toContainText("Saved");
  await page.reload();
  await expect(boxOf(page, "Slash").getByRole("img", { name: "Has a breakpoint" })).toBeVisible();

  await step(page);
  await setValue(page, "dist", 3);
  await button(page, "Play").click();
  await expect(page.locator('.breakpoint-row[data-hit="true"]')).toHaveText("Slash is entered");
  await expect(page.getByRole("timer")).toContainText("tick 2");
  const steps = page.getByRole("list", { name: "What happened in this tick" }).getByRole("button");
  await expect(steps).toHaveText([
    "dist became 3",
    "Patrol → Fight",
    "Left Patrol",
    "Patrol: log('halt')",
    "halt",
    "Patrol: hp += 1",
    "hp became 6",
    "Entered Fight",
    "Entered Slash",
  ]);
  await steps.nth(1).click();
  await expect(crumbsOf(page)).toHaveText(["Root", "Patrol"]);
  await page.keyboard.press("F8");
  await expect(crumbsOf(page)).toHaveText(["Root"]);
  await button(page, "Previous step in the tick").click();
  await expect(crumbsOf(page)).toHaveText(["Root", "Patrol"]);

  await test.step("on a condition, a variable and an event", async () => {
    const hits = page.locator('.breakpoint-row[data-hit="true"]');
    await button(page, "Reset the run").click();
    await button(page, "Add a breakpoint").click();
    await page.getByRole("menuitem", { name: "When a condition" }).click();
    await expect(page.getByRole("textbox", { name: "When a condition" })).toBeFocused();
    await page.keyboard.type("tick >= 15");
    await button(page, "Play").click();
    await expect(hits).toHaveText("tick >= 15");
    await expect(page.getByRole("timer")).toContainText("tick 15");
    for (const [kind, name] of [
      ["On an event", "hit"],
      ["On a variable", "hp"],
    ]) {
      await button(page, "Add a breakpoint").click();
      await page.getByRole("menuitem", { name: kind }).click();
      await page.getByRole("menuitem", { name, exact: true }).click();
    }
    await controlsOf(page).getByRole("button", { name: "hit" }).click();
    await button(page, "Play").click();
    await expect(hits).toHaveText(["hit comes", "hp changes"]);
  });
});

test("breakpoints on an exit, a transition and a tree node's result each pause in their own tick", async ({ page }) => {
  const tree = { id: "Again", kind: "repeat", child: { id: "Early", kind: "condition", when: "tick < 30" } };
  const children = [
    { id: "Wake", transitions: [{ to: "Rise", when: "tick >= 10" }] },
    { id: "Rise", transitions: [{ to: "Work", when: "tick >= 20" }] },
    { id: "Work", tree },
  ];
  await startWith(page, { root: { id: "Root", children } });
  await expect(boxOf(page, "Wake")).toBeVisible();
  await tab(page, "Breakpoints");
  for (const [row, key] of [
    ["Wake", "Shift+B"],
    ["Rise/0", "b"],
    ["Early", "b"],
  ]) {
    await page.locator(`[data-row="${row}"]`).click();
    await page.keyboard.press(key);
  }
  await page.locator(".breakpoint-row").getByRole("combobox").selectOption({ index: 2 });
  for (const [tick, hit] of [
    [10, "Wake is left"],
    [20, "Rise → Work is taken"],
    [30, "Early"],
  ] as const) {
    await button(page, "Play").click();
    await expect(page.locator('.breakpoint-row[data-hit="true"]')).toContainText(hit);
    await expect(page.getByRole("timer")).toContainText(`tick ${tick} `);
  }
});

test("a run is kept as a scenario, which is edited, fails, opens at its tick, and shows what it misses", async ({
  page,
}) => {
  await setValue(page, "dist", 3);
  await step(page);
  await step(page);
  await tab(page, "Scenarios");
  await button(page, "Keep this run as a scenario").click();
  const row = page.locator(".scenario-row");
  await expect(row).toHaveAttribute("data-verdict", "passed");
  expect(JSON.parse(await exported(page, "Save to a file")).scenarios).toEqual([
    {
      name: "ends in Swing",
      steps: [
        { expect: { leaves: ["Patrol"] } },
        { set: { dist: 3 }, expect: { leaves: ["Swing"] } },
        { expect: { leaves: ["Swing"], blackboard: { hp: 6 } } },
      ],
    },
  ]);

  await button(page, "Coverage and heat").click();
  await page.getByText("All scenarios").click();
  await expect(boxOf(page, "Flee").locator(".heat-mark")).toHaveText("never");
  await expect(labelOf(page, "Patrol").locator(".heat-mark")).toHaveText("1×");

  await button(page, "Edit ends in Swing").click();
  const editor = page.getByRole("dialog", { name: "Scenario" });
  await editor.getByRole("textbox", { name: "dist" }).fill("30");
  await page.keyboard.press("Enter");
  await expect(editor.getByRole("status")).toContainText("Patrol");
  await editor.getByRole("row", { name: "Step 1" }).getByRole("button", { name: "send" }).click();
  await page.getByRole("option", { name: "hit" }).click();
  await button(page, "Close").click();
  await expect(row).toHaveAttribute("data-verdict", "failed");

  await row.getByRole("button").first().click();
  await expect(page.getByRole("tab", { name: "Timeline" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("timer")).toContainText("tick 2");
  await expect(noticeOf(page)).toContainText("step 2");
  await labelOf(page, "Patrol").click();
  await expect(whyOf(page)).toContainText("dist 30 < 8");
  await button(page, "All scenarios").click();
  await page.getByText("This run").click();
  await expect(boxOf(page, "Fight").locator(".heat-mark")).toHaveText("never");
  await expect(boxOf(page, "Patrol").locator(".heat-mark")).toContainText("1×");
});
