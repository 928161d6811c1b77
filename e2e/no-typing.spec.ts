import { expect, test } from "./fixtures.ts";
import { button } from "./gestures/app.ts";
import { borderOf, boxOf, drag, pointOf, settled, spot, titleOf } from "./gestures/canvas.ts";

test.use({
  wording: "sentences",
  panels: { open: ["timeline", "why"] },
  locale: "zh-CN",
  viewport: { width: 1280, height: 720 },
});

test("a guard who patrols and looks into noises is made from lists, in Chinese, on a small screen", async ({
  page,
  folder,
}) => {
  const FILE = "哨兵.statewood.json";
  const saved = () => JSON.parse(folder.read(FILE) || "{}");
  const inspector = page.getByRole("complementary", { name: "检查器" });
  const fromMenu = async (name: string) => {
    await button(page, "菜单").click();
    await page.getByRole("menuitem", { name }).click();
  };
  const typeIn = async (name: string, text: string) => {
    await expect(page.getByRole("textbox", { name, exact: true }).and(page.locator(":focus"))).toBeVisible();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
    await page.keyboard.press("Enter");
  };
  const search = async (meaning: string) => {
    await page.getByPlaceholder("搜索").fill(meaning);
    await page.keyboard.press("Enter");
  };
  const connect = async (from: string, to: string) => {
    await settled(page);
    await drag(page, await borderOf(boxOf(page, from)), await pointOf(titleOf(page, to)));
  };
  const chooseTask = async (state: string, meaning: string) => {
    await titleOf(page, state).click();
    await button(page, "选择任务").click();
    await search(meaning);
  };

  await page.goto("/");
  await expect(inspector.getByRole("textbox", { name: "备注" })).toHaveValue(/^单层状态机/);
  await fromMenu("新建图");
  await inspector.getByRole("textbox", { name: "名称" }).click();
  await typeIn("名称", "哨兵");
  await expect.poll(folder.list).toEqual([FILE]);
  await fromMenu("为这张图添加场地");
  await button(page, "开始运行").click();
  await button(page, "暂停").click();
  for (const [name, down] of [
    ["巡逻", 0.25],
    ["调查", 0.7],
  ] as const) {
    const { x, y } = await spot(page, 0.4, down);
    await page.mouse.dblclick(x, y);
    await typeIn("名称", name);
  }

  await test.step("a new transition waits for an event of the arena, or for a time", async () => {
    await connect("巡逻", "调查");
    await button(page, "收到事件时").click();
    await page.getByRole("button", { name: /^noise .*声响/ }).click();
    await expect.poll(() => Object.keys(saved().events ?? {})).toEqual(["noise"]);
    await connect("调查", "巡逻");
    await expect(page.locator(".canvas-prompt .cm-content")).toBeFocused();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await typeIn("至少停留", "4");
    await expect.poll(() => saved().root.children[1].transitions).toMatchObject([{ to: "巡逻", after: 4 }]);
  });

  await test.step("a task is found by its meaning, and works as it is picked", async () => {
    await chooseTask("调查", "走到");
    await button(page, "地点 取自…").click();
    await search("目标的位置");
    await chooseTask("巡逻", "巡逻");
    await expect
      .poll(() => saved().root.children.map(({ task }) => task))
      .toEqual(["patrol(3)", "moveTo(positionOf(player()), 3)"]);
    expect(Object.keys(saved().host).sort()).toEqual(["moveTo", "patrol", "player", "positionOf"]);
    expect(saved().host.patrol.preview).toBe("");
  });

  await test.step("the reasons leave room for the fields", async () => {
    await button(page, "重新运行").click();
    await page.keyboard.press(".");
    await page.getByRole("treeitem", { name: /4 秒后/ }).click();
    await expect(page.getByRole("region", { name: "原因" }).getByText("如果从 调查 触发")).toBeAttached();
    expect((await inspector.locator(".pane-scroll").boundingBox())!.height).toBeGreaterThan(160);
  });
});
