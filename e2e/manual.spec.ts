import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, fromMenu, pick, rowsOf } from "./gestures/app.ts";
import { boxOf, openGraph, titleOf } from "./gestures/canvas.ts";
import { fieldOf, inspectorOf } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const helpIn = (holder: Locator): Locator => holder.getByRole("link", { name: "Read about this in the manual" });

async function opened(page: Page, open: () => Promise<void>): Promise<Page> {
  const [manual] = await Promise.all([page.context().waitForEvent("page"), open()]);
  return manual;
}

/** The manual opens in a tab, with that heading or row in sight. */
async function expectManual(page: Page, open: () => Promise<void>, text: RegExp): Promise<void> {
  const manual = await opened(page, open);
  const place = manual.locator(":is(h2, h3, tr):has(:target), body:not(:has(:target)) h1");
  await expect(place).toHaveText(text);
  await expect(place).toBeInViewport();
  await manual.close();
}

/** A unit test sees that each such address is in the manual. */
const expectLink = (link: Locator, to: string) => expect(link).toHaveAttribute("href", `docs/en/${to}`);

test("the editor opens the manual at the answer to the question in hand", async ({ page }) => {
  const children = [
    { id: "Near", transitions: [{ to: "Far", when: "dist > 3" }] },
    { id: "Far", transitions: [{ to: "Near", when: "dist < 5" }] },
    { id: "Rest", disabled: true, tree: { id: "Nap", kind: "wait", seconds: 1 } },
  ];
  await openGraph(page, { statewood: 1, blackboard: { dist: { type: "number" } }, root: { id: "Root", children } });
  const inspector = inspectorOf(page);
  const row = (key: string) => inspector.locator(`.row[data-key="${key}"]`);

  await expectManual(page, async () => helpIn((await rowsOf(page, "Problems")).first()).click(), /^flicker/);
  await titleOf(page, "Near").click();
  await expectLink(helpIn(page.locator(".why-tools")), "debugger.html#what-it-can-tell-you");
  await fieldOf(page, "On enter").fill("dsit = 1");
  await expectManual(page, () => page.keyboard.press("F1"), /^Expressions/);
  const typo = (await rowsOf(page, "Problems")).filter({ hasText: "dsit" });
  await expectLink(helpIn(typo), "expressions.html#which-name-wins");
  await boxOf(page, "Nap").click();
  await expectLink(helpIn(row("kind")), "rules.html#behaviour-trees.wait");
  await page.getByRole("treeitem").first().click();
  const childrenRun = inspector.locator(".row", { hasText: "Children run" });
  await expectLink(helpIn(childrenRun), "choosing.html#how-children-run");

  await button(page, "Export").click();
  await expectManual(page, () => page.getByRole("menuitem", { name: "Which export" }).click(), /^Exporting/);
  await pick(page, { "miner.txt": "[Idle]\nRested->Dig\n[Dig]\nTired->Idle\n" });
  await expectLink(helpIn(page.locator(".report-bar")), "tables.html#reading");
  await page.getByRole("tab", { name: "Game" }).click();
  await expectLink(page.getByRole("link", { name: "How to attach" }), "live.html");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("how to choose");
  await expectManual(page, () => page.keyboard.press("Enter"), /^Machine, state tree/);
});

test("the manual has the editor's theme and language, its pictures, and nothing from elsewhere", async ({
  page,
  baseURL,
}) => {
  const elsewhere: string[] = [];
  page.context().on("request", (request) => request.url().startsWith(baseURL!) || elsewhere.push(request.url()));
  await page.goto("/");
  await button(page, "Pause").click();
  await fromMenu(page, "Theme");
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  const manual = await opened(page, () => fromMenu(page, "Help", "Ten-minute tutorial"));
  await expect(manual.locator("html")).toHaveAttribute("data-theme", "dark");
  await manual.getByRole("link", { name: "简体中文" }).click();
  await expect(manual.getByRole("heading", { level: 1 })).toHaveText("十分钟做一个守卫");
  await expect(manual.getByRole("img").first()).toHaveJSProperty("naturalWidth", 1920);

  await manual.getByRole("navigation").getByRole("link", { name: "文件格式" }).click();
  await expect(manual.getByText("本页目前只有英文版")).toBeVisible();
  for (const theme of ["dark", "light"]) {
    await manual.evaluate((name) => document.documentElement.setAttribute("data-theme", name), theme);
    expect((await new AxeBuilder({ page: manual }).analyze()).violations).toEqual([]);
  }
  expect(elsewhere).toEqual([]);
});
