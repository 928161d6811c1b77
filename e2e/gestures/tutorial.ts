// The steps of docs/tutorial.md in either language. The test follows them, and the page's pictures are taken on the way.
import { readFileSync } from "node:fs";
import { type Locator, type Page, expect as promptly } from "@playwright/test";
import { en } from "../../src/editor/text/en/index.ts";
import type { Locale } from "../../src/editor/text/language.ts";
import { fill, type TextKey, type TextValues } from "../../src/editor/text/text.ts";
import { zhCN } from "../../src/editor/text/zh-CN/index.ts";
import { borderOf, boxOf, canvasOf, drag, labelOf, pointOf, settled, spot, titleOf } from "./canvas.ts";

// A script does not get the test runner's longer wait.
const expect = promptly.configure({ timeout: 20_000 });

export const TUTORIALS = {
  en: {
    file: "docs/tutorial.md",
    text: en,
    guard: "Guard",
    states: { patrol: "Patrol", chase: "Chase", strike: "Strike" },
    distance: /^the distance to/,
  },
  "zh-CN": {
    file: "docs/zh-CN/tutorial.md",
    text: zhCN,
    guard: "守卫",
    states: { patrol: "巡逻", chase: "追击", strike: "攻击" },
    distance: /^到\s*对象\s*的距离/,
  },
};

/** Gives the text of the exported file. `look` is called at each of the page's pictures. */
export async function followTutorial(
  page: Page,
  locale: Locale,
  look: (picture: string) => Promise<void> | void,
): Promise<string> {
  const { file, text, guard, states, distance } = TUTORIALS[locale];
  const { patrol, chase, strike } = states;
  const tutorial = readFileSync(file, "utf8");
  const label = (key: TextKey, values: TextValues = {}): string => fill(text[key] as string, values);
  // Whatever is pressed or typed has to be on the page, so that neither can change without the other.
  const told = (key: TextKey, values?: TextValues): string => {
    expect(tutorial, "the tutorial names it").toContain(`**${label(key, values)}**`);
    return label(key, values);
  };
  const type = async (code: string): Promise<void> => {
    expect(tutorial, "the tutorial has it").toContain(`\`${code}\``);
    expect(code, "nothing typed is code").toMatch(/^[\p{L}\d]+$/u);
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
  const isIn = (state: string) => expect(boxOf(page, state)).toHaveAttribute("data-activity", "leaf");
  const arrange = (key: TextKey): Promise<void> =>
    named("radio", told(key))
      .or(named("button", told(key)))
      .click();
  const openTab = (key: TextKey): Promise<void> => page.getByRole("tab", { name: told(key) }).click();
  const numbered = (key: TextKey): string => label(key, { number: 1 });

  await pick("menu.main", "command.newGraph");
  await enter(named("textbox", told("field.graph.name"), inspector), guard);
  await pick("menu.main", "arena.add");
  await press("arena.done");

  for (const [state, across, down] of [
    [patrol, 0.17, 0.22],
    [chase, 0.76, 0.22],
    [strike, 0.76, 0.62],
  ] as const) {
    await press("catalogue.label");
    if (state === strike) await look("palette");
    if (state === strike) await type(strike.toLowerCase());
    const entry = page.getByRole("option", { name: new RegExp(`^${state}`) });
    await entry.hover();
    await drag(page, await pointOf(entry), await spot(page, across, down));
    await expect(boxOf(page, state)).toBeVisible();
  }
  await isIn(patrol);
  await titleOf(page, patrol).click();
  await enter(named("textbox", told("word.speed"), named("group", told("field.task"), inspector)), "2");

  const connect = async (from: string, to: string): Promise<void> => {
    await settled(page);
    await drag(page, await borderOf(boxOf(page, from)), await pointOf(titleOf(page, to)));
    await expect(canvasOf(page).getByRole("textbox")).toBeFocused();
  };
  const value = named("textbox", numbered("builder.value"), inspector);
  for (const [from, to, limit] of [
    [patrol, chase, "5"],
    [chase, patrol, "8"],
  ] as const) {
    await connect(from, to);
    const condition = canvasOf(page).getByRole("button", { name: distance });
    await condition.hover();
    if (from === chase) await look("draw");
    await condition.click();
    await expect(value).toBeFocused();
    await type(limit);
    await page.keyboard.press("Enter");
  }
  told("builder.row.test");
  await named("combobox", numbered("builder.test")).selectOption({ label: told("builder.>") });
  await connect(chase, strike);
  await press("choice.on.done");
  await connect(strike, chase);
  await press("canvas.trigger.after");

  await arrange("panel.debug");
  await expect(labelOf(page, patrol).locator("[data-result]")).toHaveAttribute("data-result", "false");
  await titleOf(page, chase).click();
  await expect(named("region", told("why.region"))).toContainText(new RegExp(`\\d\\s*${label("builder.<")}\\s*5`));
  await look("why");
  await press("command.reset");
  const floor = await pointOf(page.getByLabel(label("arena.floor")), 0.65, 0.35);
  await page.mouse.click(floor.x, floor.y);
  await isIn(strike);
  await press("command.pause");
  await look("arena");

  await openTab("tabs.scenarios");
  await named("button", told("scenarios.keep"), page.getByRole("tabpanel", { name: label("tabs.scenarios") })).click();
  await expect(named("img", label("scenarios.passed"))).toBeVisible();

  await arrange("panel.draw");
  await labelOf(page, chase).click();
  told("word.value");
  await enter(value, "3");
  await openTab("tabs.scenarios");
  await expect(named("img", label("scenarios.failed"))).toBeVisible();
  await openTab("tabs.problems");
  await expect(page.getByRole("tabpanel", { name: label("tabs.problems") })).toContainText(/3\D+5/);
  await expect(page.getByText("distanceTo")).toHaveCount(0);
  await press("checker.showMe");
  await look("flicker");
  await press("command.undo");
  await expect(labelOf(page, chase)).toContainText("8");
  await press("timeline.backToOwn");

  const [download] = await Promise.all([page.waitForEvent("download"), pick("app.export", "command.export")]);
  return readFileSync(await download.path(), "utf8");
}
