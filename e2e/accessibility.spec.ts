import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { attach } from "../src/live/node.ts";
import { load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, drop, fromMenu, pick, startWith, step, testGraph } from "./gestures/app.ts";
import { labelOf, settled, titleOf } from "./gestures/canvas.ts";
import { inspectorOf, showGraphSettings } from "./gestures/inspector.ts";
import { ARCHER } from "./graphs/archer.ts";
import { conflicted, WATCH } from "./graphs/night-watch.ts";

test.use({ panels: { open: ["timeline", "why"] }, viewport: { width: 1600, height: 900 }, reducedMotion: "reduce" });

async function addFindings(findings: Map<string, string>, page: Page, view: string, within = "html"): Promise<void> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .include(within)
    .options({ resultTypes: ["violations"] })
    .analyze();
  for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical")) {
    for (const { html, failureSummary } of nodes)
      findings.set(`${id}: ${html.slice(0, 160)}`, `${view}: ${failureSummary}`);
  }
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the forms for queries, curves, types and claims, in the ${colorScheme} theme`, async ({
    page,
  }) => {
    const findings = new Map<string, string>();
    await page.emulateMedia({ colorScheme });
    await startWith(page, ARCHER);
    await step(page);
    await showGraphSettings(page);
    for (const name of [/^prey/, /^Near/, /^frail/, /^Actor/, /^wolf/, /^attack/])
      await inspectorOf(page).getByRole("button", { name, expanded: false }).click();
    await expect(inspectorOf(page).locator(".curve-mark")).toHaveCount(6);
    await addFindings(findings, page, "the forms", "[data-split-id=right]");
    expect(Object.fromEntries(findings)).toEqual({});
  });

  test(`axe finds nothing serious in the panels, menus and dialogs, in the ${colorScheme} theme`, async ({
    page,
    folder,
  }) => {
    test.slow();
    const findings = new Map<string, string>();
    const audit = (view: string, within?: string) => addFindings(findings, page, view, within);
    const auditOverlay = async (view: string, role: "dialog" | "menu") => {
      await expect(page.getByRole(role)).toBeVisible();
      await audit(view, `[role=${role}]`);
      await page.keyboard.press("Escape");
      await expect(page.getByRole(role)).toHaveCount(0);
    };
    const auditInspector = async (view: string) => {
      const folded = inspectorOf(page).locator('[aria-expanded="false"]:not([aria-haspopup])');
      for (const each of await folded.elementHandles()) await each.click();
      await audit(view, "[data-split-id=right]");
    };

    folder.write({ "watch.statewood.json": conflicted() });
    await page.emulateMedia({ colorScheme });
    await page.goto("/");
    await settled(page);
    await pick(page, { "old.statewood.json": WATCH }, () => fromMenu(page, "Compare with a file…"));
    await button(page, "hit").or(button(page, "Send hit")).first().click();
    for (let tick = 0; tick < 3; tick++) await button(page, "Step one tick").click();
    await audit("the whole editor");

    for (const side of ["[data-split-id=left]", "[data-tabset-id=bottom]"]) {
      for (const tab of await page.locator(side).getByRole("tab").all()) {
        await tab.click();
        await audit(await tab.innerText(), side);
      }
    }
    await auditInspector("the graph");
    await titleOf(page, "Combat").click();
    await auditInspector("a state");
    await labelOf(page, "Chase").click();
    await auditInspector("a transition");
    await inspectorOf(page).getByRole("button", { name: "from lists" }).first().click();
    await auditOverlay("the builder", "dialog");

    for (const keys of ["ControlOrMeta+K", "ControlOrMeta+F", "?"]) {
      await titleOf(page, "Walk").click();
      await page.keyboard.press(keys);
      await auditOverlay(keys, "dialog");
    }
    await titleOf(page, "Walk").click({ button: "right" });
    await auditOverlay("the context menu", "menu");
    await button(page, "Menu").click();
    await auditOverlay("the main menu", "menu");

    await pick(page, { "villager.statewood.json": testGraph("villager") });
    await page.getByRole("tab", { name: "Variants" }).click();
    await settled(page);
    await page.locator("[data-box][data-kind=tree] .card-name").first().click();
    await audit("a tree, and variants");
    expect(Object.fromEntries(findings)).toEqual({});
  });
}

test("axe finds nothing serious in the panels that debug, check, stage, import and attach", async ({
  page,
  server,
}) => {
  test.slow();
  const findings = new Map<string, string>();
  const audit = async (view: string, within: string) => {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await addFindings(findings, page, `${view}, ${colorScheme}`, within);
    }
  };
  const show = (name: string) => page.getByRole("tab", { name }).click();
  await page.goto("/");
  await settled(page);

  await button(page, "Plot a variable").click();
  await page.getByRole("menu").locator("[role^=menuitem]").first().click();
  await page.keyboard.press("Escape");
  await button(page, "Pause").click();
  await page.locator(".timeline canvas").press("ArrowLeft");
  await titleOf(page, "Chase").click();
  await expect(page.getByRole("region", { name: "Why" })).toContainText("Chase");
  await audit("the timeline in the past, Why and the arena", "[data-tabset-id=bottom], [data-split-id=right]");

  await page.keyboard.press("b");
  await show("Breakpoints");
  await audit("a breakpoint", "[data-tabset-id=bottom]");
  await show("Scenarios");
  await page.getByRole("tabpanel", { name: "Scenarios" }).getByRole("listitem").getByRole("button").first().click();
  await audit("a scenario", "[data-tabset-id=bottom]");
  await show("Balance");
  await page.getByRole("textbox", { name: "runs" }).fill("2");
  await page.getByRole("textbox", { name: "seconds" }).fill("2");
  await button(page, "Measure").click();
  await expect(page.getByRole("button", { name: /Open this run$/ }).first()).toBeVisible();
  await button(page, "Edit the scene").click();
  await audit("balance, and the scene's form", "[data-tabset-id=bottom], [data-split-id=right]");

  await drop(page, { "miner.txt": "[Idle]\nRested>Dig\n[Dig]\nBagFull->Haul\n[Lost]\n" });
  await expect(page.getByRole("list", { name: "Report" })).toBeVisible();
  await audit("an import's report", "[data-tabset-id=bottom], .notice");
  await show("Problems");
  await expect(button(page, "Silence…").first()).toBeVisible();
  await audit("the checker's findings", "[data-tabset-id=bottom]");

  const agent = load(WATCH, { previews: true }).spawn();
  const attachment = attach({ agent }, { name: "Castle", port: Number(new URL(server.url).port), control: true });
  try {
    await show("Game");
    await page.getByRole("button", { name: /^agent/ }).click();
    await expect(page.getByRole("region", { name: "Watched agent" })).toContainText("Live.");
    await audit("a game", "[data-split-id=left], .live-bar");
  } finally {
    attachment.close();
  }
  expect(Object.fromEntries(findings)).toEqual({});
});
