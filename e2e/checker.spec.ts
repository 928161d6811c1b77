import { expect, test } from "./fixtures.ts";
import { button, crumbsOf, noticeOf, rowsOf, startWith } from "./gestures/app.ts";

const guard = {
  blackboard: { dist: { type: "number", default: 9 }, spare: { type: "boolean" } },
  root: {
    id: "Root",
    children: [
      { id: "Patrol", transitions: [{ to: "Chase", when: "dist < 3" }] },
      {
        id: "Chase",
        transitions: [
          { to: "Patrol", when: "dist > 2" },
          { to: "Stunned", event: "hit" },
        ],
      },
      { id: "Stunned", transitions: [{ to: "Patrol", after: "1 + random() * 4" }] },
      { id: "Secret" },
    ],
  },
};

test("a flicker is explained, shown and mended, and another finding is silenced", async ({ page }) => {
  await startWith(page, guard);
  const rows = await rowsOf(page, "Problems");
  await expect(rows).toHaveText([
    /Patrol .* while 2 < dist < 3/,
    /Nothing can enter "Secret"/,
    /"spare" is never used/,
  ]);

  await button(page, "Show me").first().click();
  await expect(page.getByRole("tab", { name: "Timeline" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("textbox", { name: "dist", exact: true })).toHaveValue("2.5");

  await rowsOf(page, "Problems");
  await button(page, "Leave a gap: dist > 4").click();
  await expect(rows).toHaveCount(2);
  await button(page, "Silence…").click();
  await page.keyboard.type("A cutscene goes there");
  await page.keyboard.press("Enter");
  await expect(rows.last()).toContainText("unreachable is silenced: A cutscene goes there");
  await expect(page.getByRole("tab", { name: "Problems" })).toHaveText("Problems");

  await button(page, "Explore").click();
  await expect(page.getByRole("tabpanel", { name: "Problems" }).getByRole("status")).toContainText(
    "not exhaustive: sampled",
  );
  await page
    .getByRole("treeitem", { name: /^Stunned/ })
    .last()
    .click();
  await button(page, "Get me here").click();
  await expect(crumbsOf(page).last()).toHaveText("Stunned");

  await rowsOf(page, "Problems");
  await button(page, "Cover with scenarios").click();
  await expect(noticeOf(page)).toContainText("covered 8 of the 8");
  await expect(page.getByRole("tabpanel", { name: "Scenarios" })).toContainText("reaches");
});

test("balance charts a scene over many seeds in a worker that can be cancelled, and opens a run", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("tab", { name: "Balance" }).click();
  await page.getByRole("textbox", { name: "runs" }).fill("500");
  const [worker] = await Promise.all([
    page.waitForEvent("worker", (each) => each.url().includes("balance")),
    button(page, "Measure").click(),
  ]);
  await expect(page.getByRole("tabpanel", { name: "Balance" }).getByRole("progressbar")).toBeVisible();
  await Promise.all([worker.waitForEvent("close"), button(page, "Cancel").click()]);

  await page.getByRole("textbox", { name: "runs" }).fill("6");
  await page.getByRole("textbox", { name: "seconds" }).fill("8");
  await button(page, "Measure").click();
  const run = page.getByRole("button", { name: /^Patrol: .* Open this run$/ }).last();
  await expect(run).toBeVisible();
  await run.click();
  await expect(page.getByRole("banner")).toContainText("tick 480");
});

test("graphs that do other than they seem to are explained, and mended by a click", async ({ page }) => {
  const fall = { id: "Fall", transitions: [{ to: "Run", event: "jump", when: "fromState == 'Run'" }] };
  const run = {
    id: "Run",
    transitions: [
      { to: "Fall", event: "ledge" },
      { to: "Cross", event: "ouch" },
    ],
  };
  const mood = { id: "Mood", children: [{ id: "Calm" }, { id: "Cross", context: { anger: "anger * 2" } }] };
  const root = {
    id: "Frog",
    parallel: true,
    context: { anger: 3 },
    children: [{ id: "Legs", children: [run, fall] }, mood],
  };
  await startWith(page, { root });
  const rows = await rowsOf(page, "Problems");
  for (const [cause, fix] of [
    ["restarts every region", 'Move it to "Mood"'],
    ["fromState is always empty", "Keep it in cameFrom"],
    ["hides the number", "Use 6"],
  ] as const) {
    await expect(rows.filter({ hasText: cause })).toHaveCount(1);
    await button(page, fix).click();
    await expect(rows.filter({ hasText: cause })).toHaveCount(0);
  }
  await expect(page.getByRole("tab", { name: "Problems" })).toHaveText("Problems");
});

test("a scenario with a misspelt key fails until the key is mended", async ({ page }) => {
  await startWith(page, { root: { id: "Root" }, scenarios: [{ steps: [{ expect: { leafs: ["Root"] } }] }] });
  const scenario = page.locator(".scenario-row");
  await page.getByRole("tab", { name: "Scenarios" }).click();
  await expect(scenario).toHaveAttribute("data-verdict", "failed");
  await expect(scenario).toContainText('Did you mean "leaves"?');
  await (await rowsOf(page, "Problems")).getByRole("button", { name: "Use leaves" }).click();
  await page.getByRole("tab", { name: "Scenarios" }).click();
  await expect(scenario).toHaveAttribute("data-verdict", "passed");
});
