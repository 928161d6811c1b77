import type { Page } from "@playwright/test";
import { caseGraph, largeGraph } from "../src/editor/authoring/canvas/testing/graphs.ts";
import { expect, test } from "./fixtures.ts";
import {
  addState,
  answer,
  anyOf,
  borderOf,
  boxOf,
  canvasOf,
  choose,
  drag,
  drawTransition,
  labelOf,
  nestState,
  openGraph,
  pointOf,
  settled,
  spot,
  titleOf,
} from "./gestures/canvas.ts";

test.use({ viewport: { width: 1600, height: 900 }, reducedMotion: "reduce" });

const blackboard = { hp: { type: "number", default: 10 } } as const;
const rankOf = (page: Page, id: string) => boxOf(page, id).locator(".card-title .rank");
const textOf = (page: Page, state: string, index = 0) => labelOf(page, state, index).locator(".label-text");
const undo = (page: Page) => page.keyboard.press("ControlOrMeta+z");

test("states are added, renamed, moved, nested, reordered and deleted, each in one undo step", async ({ page }) => {
  await openGraph(page, { statewood: 1, root: { id: "Root" } });
  await expect(canvasOf(page)).toContainText("Double-click anywhere");
  await addState(page, "Idle", await spot(page, 0.2, 0.3));
  await addState(page, "Combat", await spot(page, 0.6, 0.3));
  await addState(page, "追击", await spot(page, 0.2, 0.7));

  await test.step("a taken name is refused, and Escape leaves no trace", async () => {
    const { x, y } = await spot(page, 0.8, 0.8);
    await page.mouse.dblclick(x, y);
    await page.keyboard.type("Idle");
    await page.keyboard.press("Enter");
    await expect(canvasOf(page).getByRole("alert")).toContainText("already called “Idle”");
    await page.keyboard.press("Escape");
    await expect(boxOf(page, "State")).toBeHidden();
    await undo(page);
    await expect(boxOf(page, "追击")).toBeHidden();
    await page.keyboard.press("ControlOrMeta+Shift+z");
  });

  await titleOf(page, "追击").click();
  await page.keyboard.press("F2");
  await answer(page, "Name", "Chase");
  const home = await boxOf(page, "Chase").boundingBox();
  await drag(page, await pointOf(titleOf(page, "Chase")), await spot(page, 0.5, 0.8), { drop: false });
  await expect.poll(() => boxOf(page, "Chase").boundingBox()).not.toEqual(home);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect.poll(() => boxOf(page, "Chase").boundingBox()).toEqual(home);

  await nestState(page, "Chase", "Combat");
  await undo(page);
  await expect(boxOf(page, "Chase")).toHaveAttribute("data-parent", "Root");
  expect(await boxOf(page, "Chase").boundingBox()).toEqual(home);
  await nestState(page, "Chase", "Combat");
  await nestState(page, "Idle", "Combat");
  await expect(rankOf(page, "Idle")).toHaveText("2");
  await drag(page, await pointOf(rankOf(page, "Idle")), await pointOf(titleOf(page, "Chase")));
  await expect(rankOf(page, "Idle")).toHaveText("1");

  await boxOf(page, "Combat").getByRole("button", { name: "Collapse" }).click();
  await expect(boxOf(page, "Combat")).toContainText("2 inside");
  await titleOf(page, "Combat").dblclick();
  await expect(boxOf(page, "Idle")).toBeVisible();
  await canvasOf(page).getByRole("button", { name: "Go up a level" }).click();
  await boxOf(page, "Combat").getByRole("button", { name: "Expand" }).click();

  await drag(page, await pointOf(titleOf(page, "Idle")), await spot(page, 0.2, 0.7));
  await expect(boxOf(page, "Idle")).toHaveAttribute("data-parent", "Root");
  await titleOf(page, "Combat").click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+g");
  await answer(page, "Name", "Alive");
  await expect(boxOf(page, "Idle")).toHaveAttribute("data-parent", "Alive");
  await expect(boxOf(page, "Combat")).toHaveAttribute("data-parent", "Alive");
  await page.keyboard.press("Delete");
  await expect(canvasOf(page).locator(".box")).toHaveCount(0);
});

test("transitions are drawn, reordered, retargeted and moved", async ({ page }) => {
  const children = [{ id: "Idle" }, { id: "Flee" }, { id: "Dead" }];
  const layout = { Idle: { x: 0, y: 0 }, Flee: { x: 400, y: 0 }, Dead: { x: 400, y: 200 } };
  await openGraph(page, { statewood: 1, blackboard, root: { id: "Root", children }, layout });
  await drawTransition(page, "Idle", "Flee", "hp < 5");
  await expect(textOf(page, "Idle")).toHaveText("hp < 5");

  await test.step("a drop on empty canvas makes the target, in the same undo step", async () => {
    await drag(page, await borderOf(boxOf(page, "Idle")), await spot(page, 0.25, 0.85));
    await answer(page, "Name", "Rest");
    await answer(page, "Condition", "hp < 8");
    await expect(textOf(page, "Idle", 1)).toHaveText("hp < 8");
    await undo(page);
    await expect(boxOf(page, "Rest")).toBeHidden();
    await expect(textOf(page, "Idle")).toHaveText("hp < 5");
  });

  await drawTransition(page, "Idle", "Dead", "hp < 1");
  await drag(page, await pointOf(labelOf(page, "Idle", 1).locator(".rank")), await pointOf(labelOf(page, "Idle", 0)));
  await expect(textOf(page, "Idle", 0)).toHaveText("hp < 1");

  const spotForLabel = await spot(page, 0.3, 0.8);
  await drag(page, await pointOf(labelOf(page, "Idle", 0)), spotForLabel);
  const moved = await pointOf(labelOf(page, "Idle", 0));
  expect(Math.hypot(moved.x - spotForLabel.x, moved.y - spotForLabel.y)).toBeLessThan(12);

  await drag(page, await pointOf(canvasOf(page).locator('[data-grip="from"]')), await pointOf(titleOf(page, "Flee")));
  await expect(textOf(page, "Flee")).toHaveText("hp < 1");

  await drawTransition(page, anyOf(page, "Root"), "Flee", "hp <= 0");
  await expect(textOf(page, "Root")).toHaveText("hp <= 0 → Flee · priority 1");
  await drag(page, await pointOf(canvasOf(page).locator('[data-grip="to"]')), await pointOf(titleOf(page, "Dead")));
  await choose(page, labelOf(page, "Root"), "Always wins");
  await expect(textOf(page, "Root")).toHaveText(/→ Dead · priority \d+ · forced/);

  await test.step("the field stays whole at the bottom edge, with its problems and their fixes", async () => {
    await drag(page, await pointOf(labelOf(page, "Idle")), await spot(page, 0.6, 0.95));
    await labelOf(page, "Idle").dblclick();
    await page.keyboard.insertText("tired && lost");
    await expect(canvasOf(page).locator(".quick-fix").first()).toBeVisible();
    await expect(canvasOf(page).locator(".canvas-prompt")).toBeInViewport({ ratio: 1 });
    await page.keyboard.press("ControlOrMeta+a");
  });
  await answer(page, "Condition", "hq < 5");
  await expect(labelOf(page, "Idle").locator(".problem-mark")).toHaveAttribute("title", /hq/);
  await page.keyboard.press("Delete");
  await expect(labelOf(page, "Idle")).toBeHidden();
});

test("a parent is resized, a box selects, keys nudge, and an input method's Enter does not commit", async ({
  page,
}) => {
  const children = [{ id: "Parent", children: [{ id: "A" }] }, { id: "B" }];
  const layout = { Parent: { x: 0, y: 0 }, A: { x: 20, y: 50 }, B: { x: 400, y: 0 } };
  await openGraph(page, { statewood: 1, root: { id: "Root", children }, layout });
  const parent = (await boxOf(page, "Parent").boundingBox())!;
  const corner = await pointOf(boxOf(page, "Parent").locator('[data-grip="resize"]'));
  await drag(page, corner, { x: parent.x + 300, y: parent.y + 220 });
  await expect.poll(() => boxOf(page, "Parent").boundingBox()).toEqual({ ...parent, width: 300, height: 220 });
  await addState(page, "C", await pointOf(boxOf(page, "Parent"), 0.6, 0.8));
  await expect(boxOf(page, "C")).toHaveAttribute("data-parent", "Parent");

  await choose(page, titleOf(page, "Parent"), "Tidy up inside");
  await expect.poll(async () => (await boxOf(page, "Parent").boundingBox())!.height).toBeLessThan(220);

  await page.keyboard.down("Shift");
  await drag(page, await spot(page, 0.02, 0.02), await spot(page, 0.95, 0.9));
  await page.keyboard.up("Shift");
  await expect(canvasOf(page).locator('.box[data-selected="true"]')).toHaveCount(2);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect.poll(async () => (await boxOf(page, "Parent").boundingBox())!.y).toBe(parent.y + 20);
  await undo(page);
  await expect.poll(async () => (await boxOf(page, "Parent").boundingBox())!.y).toBe(parent.y);

  await titleOf(page, "B").dblclick();
  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "xunluo", selectionStart: 6, selectionEnd: 6 });
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await answer(page, "Name", "巡逻");
  await drag(page, await borderOf(boxOf(page, "巡逻")), await pointOf(boxOf(page, "巡逻"), 0.7, 0.4));
  await answer(page, "Condition", "");
  await expect(textOf(page, "巡逻")).toHaveText("always");
});

test("the run shows on the canvas, and a tick touches only what changed", async ({ page }) => {
  const transitions = [
    { to: "Flee", when: "hp < 5" },
    { to: "Walk", after: 1000 },
  ];
  const children = [{ id: "Idle", transitions }, { id: "Flee" }, { id: "Walk" }];
  await openGraph(page, { statewood: 1, blackboard, root: { id: "Root", children } });
  await play(page);
  await expect(boxOf(page, "Idle")).toHaveAttribute("data-activity", "leaf");
  await expect(labelOf(page, "Idle", 0).getByRole("img")).toHaveAttribute("data-result", "false");
  await expect(labelOf(page, "Idle", 1).getByRole("img")).toHaveAttribute("data-result", "waiting");
  const touched = await canvasOf(page).evaluate(
    (canvas) =>
      new Promise((resolve) => {
        const places: (string | undefined)[] = [];
        new MutationObserver((records) => {
          places.push(
            ...records.map(({ target }) => target.parentElement?.closest<HTMLElement>("[data-box]")?.dataset.box),
          );
          if (places.length >= 5) resolve([...new Set(places)]);
        }).observe(canvas, { subtree: true, childList: true, attributes: true, characterData: true });
      }),
  );
  expect(touched).toEqual(["Idle"]);

  await test.step("an arrow is not taken while its condition is being typed", async () => {
    await drag(page, await borderOf(boxOf(page, "Idle")), await pointOf(titleOf(page, "Walk")));
    const clock = boxOf(page, "Idle").locator(".card-clock");
    await expect(clock).not.toHaveText((await clock.textContent())!);
    await expect(boxOf(page, "Idle")).toHaveAttribute("data-activity", "leaf");
    await answer(page, "Condition", "hp > 5");
    await expect(boxOf(page, "Walk")).toHaveAttribute("data-activity", "leaf");
    await expect(canvasOf(page).locator('.arrow[data-index="2"] .arrow-flash')).toBeAttached();
  });
});

async function play(page: Page): Promise<void> {
  await page.getByRole("button", { name: /^(Play|Pause)$/ }).waitFor();
  const button = page.getByRole("button", { name: "Play", exact: true });
  if (await button.isVisible()) await button.click();
}

async function pick(page: Page, search: string, name: string): Promise<void> {
  await page.getByPlaceholder("Search tree nodes").fill(search);
  await page.keyboard.press("Enter");
  await answer(page, "Name", name);
}

test("a behaviour tree is built from the palette, rearranged and watched", async ({ page }) => {
  await openGraph(page, { statewood: 1, blackboard, root: { id: "Root", children: [{ id: "Guard duty" }] } });
  await choose(page, titleOf(page, "Guard duty"), "Add a behaviour tree");
  await pick(page, "sel", "Choose");
  await boxOf(page, "Choose").getByRole("button", { name: "Add a tree node" }).click();
  await pick(page, "some seconds", "Rest");
  await page.keyboard.press("a");
  await pick(page, "cond", "Hurt");
  await answer(page, "Condition", "hp < 5");
  await page.keyboard.press("w");
  await pick(page, "seq", "Escape");
  await expect(boxOf(page, "Hurt")).toHaveAttribute("data-parent", "Escape");
  await choose(page, titleOf(page, "Choose"), "Wrap in");
  await pick(page, "repeat", "Again");
  await page.keyboard.press("f");

  await drag(page, await pointOf(titleOf(page, "Escape")), await pointOf(boxOf(page, "Rest"), 0.05));
  await expect
    .poll(async () => (await pointOf(boxOf(page, "Escape"))).x < (await pointOf(boxOf(page, "Rest"))).x)
    .toBe(true);
  await page.getByRole("button", { name: "Reset the run" }).click();
  await play(page);
  await expect(boxOf(page, "Hurt")).toHaveAttribute("data-status", "failure");
  await expect(boxOf(page, "Rest")).toHaveAttribute("data-status", "running");

  await drag(page, await pointOf(titleOf(page, "Rest")), await pointOf(boxOf(page, "Escape")));
  await expect(boxOf(page, "Rest")).toHaveAttribute("data-parent", "Escape");
  await undo(page);
  await expect(boxOf(page, "Rest")).toHaveAttribute("data-parent", "Choose");
  await choose(page, titleOf(page, "Again"), "Remove, keeping its child");
  await page.getByRole("button", { name: "Remove anyway" }).click();
  await expect(boxOf(page, "Choose")).toHaveAttribute("data-parent", "Guard duty");
});

test("a link opens on the instance that was double-clicked", async ({ page }) => {
  const part = { statewood: 1 as const, root: { id: "Part", children: [{ id: "Aim" }, { id: "Fire" }] } };
  const children = [
    { id: "Left", link: "part.json" },
    { id: "Right", link: "part.json" },
  ];
  await openGraph(page, {
    statewood: 1,
    name: "Turret",
    root: { id: "Root", children },
    graphs: { "part.json": part },
  });
  await play(page);
  for (const [link, activity] of [
    ["Left", "leaf"],
    ["Right", "inactive"],
  ] as const) {
    await titleOf(page, link).dblclick();
    await expect(boxOf(page, "Aim")).toHaveAttribute("data-activity", activity);
    await canvasOf(page).getByRole("navigation").getByRole("button", { name: "Turret" }).click();
  }
});

test("a graph with no layout opens fitted, and a large one draws only what can be seen", async ({ page }) => {
  await openGraph(page, caseGraph("boss.statewood.json"));
  for (const part of await canvasOf(page).locator(".box, .label").all())
    await expect(part).toBeInViewport({ ratio: 0.99 });

  await openGraph(page, largeGraph(1000));
  await expect(canvasOf(page).locator(".sketch-cards")).toBeAttached();
  await expect(canvasOf(page).locator(".label")).toHaveCount(0);
  await canvasOf(page).getByRole("button", { name: /%$/ }).click();
  await settled(page);
  await expect(canvasOf(page).locator(".label").first()).toBeAttached();
  expect(await canvasOf(page).locator(".box").count()).toBeLessThan(80);
});
