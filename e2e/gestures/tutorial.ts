// The steps of docs/tutorial.md in either language. The test follows them, and the page's pictures are taken on the way.
import { readFileSync } from "node:fs";
import { type Locator, type Page, expect as promptly } from "@playwright/test";
import { en } from "../../src/editor/text/en/index.ts";
import type { Locale } from "../../src/editor/text/language.ts";
import { fill, type TextKey, type TextValues } from "../../src/editor/text/text.ts";
import { zhCN } from "../../src/editor/text/zh-CN/index.ts";
import { borderOf, boxOf, canvasOf, drag, labelOf, pointOf, spot, titleOf } from "./canvas.ts";

// A script does not get the test runner's longer wait.
const expect = promptly.configure({ timeout: 20_000 });

export const TUTORIALS = {
  en: { file: "docs/tutorial.md", text: en, guard: "Guard", patrol: "Patrol", chase: "Chase", dist: "dist" },
  "zh-CN": { file: "docs/zh-CN/tutorial.md", text: zhCN, guard: "守卫", patrol: "巡逻", chase: "追击", dist: "距离" },
};

/** Gives the text of the exported file. `look` is called at each of the page's pictures. */
export async function followTutorial(
  page: Page,
  locale: Locale,
  look: (picture: string) => Promise<void> | void,
): Promise<string> {
  const { file, text, guard, patrol, chase, dist } = TUTORIALS[locale];
  const tutorial = readFileSync(file, "utf8");
  const label = (key: TextKey, values: TextValues = {}): string => fill(text[key] as string, values);
  // Whatever is pressed or typed has to be on the page, so that neither can change without the other.
  const told = (key: TextKey, values?: TextValues): string => {
    expect(tutorial, "the tutorial names it").toContain(`**${label(key, values)}**`);
    return label(key, values);
  };
  const type = async (code: string): Promise<void> => {
    expect(tutorial, "the tutorial has it").toContain(`\`${code}\``);
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.insertText(code);
  };
  const enter = async (field: Locator, code: string): Promise<void> => {
    await field.click();
    await type(code);
    await page.keyboard.press("Enter");
  };
  const named = (role: Parameters<Page["getByRole"]>[0], name: string, within: Page | Locator = page): Locator =>
    within.getByRole(role, { name, exact: true });
  const press = (key: TextKey, values?: TextValues): Promise<void> => named("button", told(key, values)).click();
  const pick = async (menu: TextKey, item: TextKey): Promise<void> => {
    await press(menu);
    await page.getByRole("menuitem", { name: told(item) }).click();
  };
  const inspector = named("complementary", label("inspector.label"));
  const field = (key: TextKey): Locator => named("textbox", told(key), inspector);
  const prompt = canvasOf(page).getByRole("textbox");
  const isIn = (state: string) => expect(boxOf(page, state)).toHaveAttribute("data-activity", "leaf");
  const value = named("textbox", dist, named("complementary", label("controls.label")));

  await pick("menu.main", "command.newGraph");
  await enter(field("field.graph.name"), guard);
  for (const [state, across] of [[patrol, 0.15] as const, [chase, 0.66] as const]) {
    const { x, y } = await spot(page, across, 0.45);
    await page.mouse.dblclick(x, y);
    await enter(prompt, state);
  }

  const connect = async (from: string, to: string, condition: string): Promise<void> => {
    await drag(page, await borderOf(boxOf(page, from)), await pointOf(titleOf(page, to)));
    await expect(prompt).toBeFocused();
    await type(condition);
  };
  await connect(patrol, chase, `${dist} < 5`);
  const declare = named("button", told("fix.declareVariable", { name: dist, type: label("type.number") }));
  await expect(declare).toBeVisible();
  await look("draw");
  await declare.click();
  await page.keyboard.press("Enter");
  await connect(chase, patrol, `${dist} > 8`);
  await page.keyboard.press("Enter");

  await enter(value, "20");
  await press("command.play");
  await expect(labelOf(page, patrol).locator("[data-result]")).toHaveAttribute("data-result", "false");
  await expect(page.getByRole("timer")).toHaveText(/· [1-9]/);
  await enter(value, "4");
  await isIn(chase);
  await enter(value, "6");

  await titleOf(page, patrol).click();
  await named("tab", told("why.region")).click();
  const why = named("region", told("why.region"));
  await expect(why).toContainText(new RegExp(`${dist}\\s*6\\s*> 8`));
  await press("command.pause");
  await look("why");
  await page.keyboard.press("j");
  await titleOf(page, chase).click();
  await expect(why).toContainText(new RegExp(`${dist}\\s*4\\s*< 5`));

  await press("command.reset");
  await labelOf(page, chase).dblclick();
  await enter(prompt, `${dist} > 3`);
  await page.getByRole("tab", { name: told("tabs.problems") }).click();
  await press("checker.showMe");
  await look("flicker");
  await press("command.undo");
  await expect(labelOf(page, chase)).toContainText(`${dist} > 8`);

  await pick("menu.main", "arena.add");
  await press("arena.done");
  const write = async (code: string, functions: string[]): Promise<void> => {
    await field("field.update").click();
    await type(code);
    for (const name of functions) await named("button", label("fix.declareHost", { name }), inspector).click();
    await expect(inspector.locator(".quick-fix")).toHaveCount(0);
  };
  await named("tree", label("outline.label")).getByRole("treeitem").first().click();
  await write(`${dist} = distanceTo(player())`, ["distanceTo", "player"]);
  await titleOf(page, chase).click();
  await write("stepTowards(positionOf(player()), 3)", ["stepTowards", "positionOf"]);
  await press("command.reset");
  const floor = await pointOf(page.getByLabel(label("arena.floor")), 0.65, 0.35);
  await page.mouse.click(floor.x, floor.y);
  await expect(page.getByRole("timer")).toHaveText(/· [1-9]/);
  await isIn(chase);
  await press("command.pause");
  await page.keyboard.press("f");
  await look("arena");

  await page.getByRole("tab", { name: told("tabs.scenarios") }).click();
  await named("button", told("scenarios.keep"), page.getByRole("tabpanel", { name: label("tabs.scenarios") })).click();
  await expect(named("img", label("scenarios.passed"))).toBeVisible();
  await labelOf(page, patrol).dblclick();
  await enter(prompt, `${dist} < 1`);
  await expect(named("img", label("scenarios.failed"))).toBeVisible();
  await press("command.undo");
  await expect(named("img", label("scenarios.passed"))).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), pick("app.export", "command.export")]);
  return readFileSync(await download.path(), "utf8");
}
