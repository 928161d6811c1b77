import { edited } from "../src/analysis/merge/testing/sentry.ts";
import { expect, test } from "./fixtures.ts";
import { button, crumbsOf, fromMenu, setValue, step } from "./gestures/app.ts";
import { boxOf, canvasOf, settled, titleOf } from "./gestures/canvas.ts";
import { fieldOf, inspectorOf } from "./gestures/inspector.ts";
import { WATCH } from "./graphs/night-watch.ts";

const FILE = "watch.statewood.json";

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the editor and its problems are in Chinese, until the user chooses otherwise", async ({ page, folder }) => {
    folder.write({ [FILE]: edited((_, node) => (node("Look").finishWhen = "hpp > 1"), WATCH) });
    await page.goto("/");
    const box = page.locator('[data-box="Look"]');
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
    await expect(box).toContainText("完成于");
    await button(page, "1 个问题").click();
    await expect(page.getByRole("list", { name: "问题" })).toContainText("未知的名称“hpp”。你是不是想写“hp”？");
    await button(page, "改用 hp").click();

    await button(page, "菜单").click();
    await page.getByRole("menuitem", { name: "语言" }).click();
    await page.getByRole("menu").getByText("English").click();
    await expect(box).toContainText("done if");
    await expect(page.locator("html")).toHaveAttribute("lang", "en");
    await button(page, "Undo").click();
    await expect(button(page, "1 problem")).toBeVisible();
    await page.reload();
    await expect(button(page, "Menu")).toBeVisible();
  });
});

test("the theme follows the system, until the user chooses one", async ({ page }) => {
  const html = page.locator("html");
  await page.goto("/");
  await expect(html).toHaveCSS("color-scheme", "light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(html).toHaveCSS("color-scheme", "dark");
  await fromMenu(page, "Theme");
  await page.getByRole("menu").getByText("Light").click();
  await page.reload();
  await expect(html).toHaveAttribute("data-theme", "light");
});

test("the keys that an input method is using neither commit, cancel nor fire a shortcut", async ({ page, folder }) => {
  folder.write({ [FILE]: WATCH });
  await page.goto("/");
  await settled(page);
  const session = await page.context().newCDPSession(page);
  const focused = page.locator(":focus");
  const typeThroughInputMethod = async () => {
    await expect(focused).toBeEditable();
    const field = await focused.elementHandle();
    await session.send("Input.imeSetComposition", { text: "xunluo", selectionStart: 6, selectionEnd: 6 });
    for (const [key, modifiers] of [["Enter"], ["Escape"], ["Tab"], ["ArrowDown"], ["k", 2]]) {
      await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, modifiers, windowsVirtualKeyCode: 229 });
    }
    await session.send("Input.insertText", { text: "巡逻" });
    expect(
      await field.evaluate((each) => each === document.activeElement && (each.value ?? each.textContent)),
    ).toContain("巡逻");
  };

  for (const keys of ["ControlOrMeta+K", "ControlOrMeta+F"]) {
    await page.keyboard.press(keys);
    await typeThroughInputMethod();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await titleOf(page, "Walk").click();
  await page.keyboard.press("F2");
  await typeThroughInputMethod();
  await page.keyboard.press("Enter");
  await expect(boxOf(page, "巡逻")).toBeVisible();
  await fieldOf(page, "On enter").click();
  await typeThroughInputMethod();
  await page.keyboard.press("Enter");
  await expect.poll(() => folder.read(FILE)).toContain('"enter": "巡逻"');
  expect(folder.read(FILE)).not.toContain("xunluo");
});

test("a name that is left in the middle of an input method's word is still checked", async ({ page, folder }) => {
  folder.write({ [FILE]: WATCH });
  await page.goto("/");
  await settled(page);
  const session = await page.context().newCDPSession(page);
  await titleOf(page, "Walk").click();
  await fieldOf(page, "Name").click();
  await page.keyboard.press("ControlOrMeta+A");
  await session.send("Input.imeSetComposition", { text: "Look", selectionStart: 4, selectionEnd: 4 });
  await page.getByRole("timer").click();
  await expect(fieldOf(page, "Name")).toHaveValue("Walk");
  await expect(button(page, "Undo")).toBeDisabled();
});

test.describe("when a panel crashes", () => {
  test.use({ expectedErrors: /broken on purpose/ });

  test("the others and the graph live on, and it comes back", async ({ page, folder }) => {
    folder.write({ [FILE]: WATCH });
    await page.goto("/");
    await settled(page);
    // As a browser extension that rewrites the page does, this makes React's next change inside one panel throw.
    const breakInside = (panel) =>
      panel.evaluate((element) => {
        for (const each of [element, ...element.querySelectorAll("*")]) {
          each.appendChild = each.insertBefore = () => {
            throw new Error("broken on purpose");
          };
        }
      });
    const crash = page.getByRole("alert").filter({ hasText: "Your graph is safe" });

    await breakInside(inspectorOf(page));
    await titleOf(page, "Walk").click();
    await expect(crash).toHaveCount(1);
    await setValue(page, "hp", 0);
    await step(page);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Down"]);
    await button(page, "Try again").click();
    await expect(fieldOf(page, "Name")).toHaveValue("Walk");

    await breakInside(canvasOf(page));
    await fieldOf(page, "Name").fill("Stroll");
    await page.keyboard.press("Enter");
    await expect.poll(() => folder.read(FILE)).toContain('"id": "Stroll"');
    await expect(crash).toHaveCount(1);
    await button(page, "Undo").click();
    await expect(boxOf(page, "Walk")).toBeVisible();
  });
});
