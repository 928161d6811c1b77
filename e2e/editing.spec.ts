import type { Page } from "@playwright/test";
import { load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, downloadOf, noticeOf } from "./gestures/app.ts";
import {
  addState,
  anyOf,
  boxOf,
  canvasOf,
  choose,
  drag,
  drawTransition,
  labelOf,
  nestState,
  openGraph,
  pointOf,
  spot,
  titleOf,
} from "./gestures/canvas.ts";

test.use({ viewport: { width: 1600, height: 900 }, reducedMotion: "reduce" });

const blackboard = { dist: { type: "number", default: 20 }, hp: { type: "number", default: 10 } } as const;
const rowOf = (page: Page, key: string) => page.locator(`[role=treeitem][data-row="${key}"]`);

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key.replace("Mod", "ControlOrMeta"));
}

async function enter(page: Page, field: string, text: string): Promise<void> {
  await expect(page.locator(":focus")).toHaveAccessibleName(field);
  await page.keyboard.type(text);
  await press(page, "Enter");
}

async function command(page: Page, text: string): Promise<void> {
  await press(page, "Mod+k");
  await page.keyboard.type(text);
  await press(page, "Enter");
}

async function downloaded(page: Page, name: string): Promise<Buffer> {
  return (await downloadOf(page, () => command(page, name))).bytes;
}

/** Exports the graph, and plays it as a game would. */
async function expectGuard(page: Page): Promise<void> {
  const agent = load(`${await downloaded(page, "Export for the game")}`).spawn();
  const path = [{ dist: 20, hp: 10 }, { dist: 5 }, { dist: 1 }, { dist: 20 }, { hp: 0 }].map((values) => {
    Object.assign(agent.blackboard, values);
    agent.tick(0.1);
    return agent.leaves.join();
  });
  expect(path).toEqual(["Patrol", "Chase", "Attack", "Patrol", "Dead"]);
}

test("a five-state guard is built by mouse", async ({ page }) => {
  await openGraph(page, { statewood: 1, blackboard, root: { id: "Root" } });
  await addState(page, "Patrol", await spot(page, 0.12, 0.35));
  await addState(page, "Combat", await spot(page, 0.6, 0.3));
  await addState(page, "Dead", await spot(page, 0.12, 0.75));
  for (const name of ["Chase", "Attack"]) {
    await addState(page, name, await spot(page, 0.4, 0.85));
    await nestState(page, name, "Combat");
  }
  await drawTransition(page, "Patrol", "Combat", "dist < 8");
  await drawTransition(page, "Chase", "Attack", "dist < 2");
  await drawTransition(page, "Combat", "Patrol", "dist > 12");
  await drawTransition(page, anyOf(page, "Root"), "Dead", "hp <= 0");
  await expectGuard(page);
});

test("a graph typed in the outline stays in sight, and its rows can be dragged", async ({ page }) => {
  await openGraph(page, { statewood: 1, root: { id: "Root" } });
  await press(page, "o", "Enter");
  const names = ["Idle", "Walk", "Run", "Jump", "Fall", "Land"];
  for (const name of names) {
    await page.keyboard.type(name);
    await press(page, "Enter");
    await expect(boxOf(page, name)).toBeVisible();
  }
  await press(page, "Escape");
  const canvas = (await canvasOf(page).boundingBox())!;
  for (const shown of [anyOf(page, "Root"), ...names.map((name) => boxOf(page, name))]) {
    await expect(shown).toBeInViewport({ ratio: 0.99 });
    expect((await shown.boundingBox())!.x).toBeGreaterThan(canvas.x + 4);
  }

  await rowOf(page, "Fall").dragTo(rowOf(page, "Jump"));
  await expect(rowOf(page, "Fall")).toHaveAttribute("aria-level", "3");
  await rowOf(page, "Run").dragTo(rowOf(page, "Idle"), { targetPosition: { x: 80, y: 2 } });
  await expect(page.getByRole("treeitem")).toHaveText(["Root", "Run", "Idle", "Walk", "Jump", "Fall", "Land"]);
  await press(page, "Mod+z");
  await expect(page.getByRole("treeitem")).toHaveText(["Root", ...names]);
  await expect(rowOf(page, "Fall")).toHaveAttribute("aria-level", "3");
});

test("a five-state guard is built by keyboard, variables and all", async ({ page }) => {
  await openGraph(page, { statewood: 1, root: { id: "Root" } });
  await press(page, "o", "Enter");
  for (const name of ["Patrol", "Combat"]) await enter(page, "Name", name);
  await press(page, "Tab");
  await enter(page, "Name", "Chase");
  await press(page, "Shift+Tab");
  await enter(page, "Name", "Attack");
  await press(page, "Escape", "Tab");
  await expect(boxOf(page, "Attack")).toHaveAttribute("data-parent", "Combat");

  const connect = async (to: string, when: string, declare = false) => {
    await press(page, "t");
    await enter(page, "To which state?", to);
    await page.keyboard.type(when);
    if (declare) {
      await expect(page.locator(".outline-entry .quick-fix").first()).toBeVisible();
      await press(page, "Mod+.");
      await expect(page.locator(".outline-entry .quick-fix")).toHaveCount(0);
    }
    await press(page, "Enter");
    await expect(page.getByRole("tree", { name: "Outline" })).toBeFocused();
  };
  await press(page, "ArrowUp");
  await connect("att", "dist < 2", true);
  await press(page, "Home", "ArrowDown");
  await connect("Combat", "dist < 8");
  await press(page, "ArrowDown");
  await connect("Pat", "dist > 12");
  await press(page, "Home");
  await connect("Dead", "hp <= 0", true);
  await expect(labelOf(page, "Root")).toContainText("priority 1");
  await expectGuard(page);

  await test.step("Tab nests nothing on the way through, and Escape frees it", async () => {
    await press(page, "o", "End", "Escape", "Tab");
    await expect(page.getByRole("tree", { name: "Outline" })).not.toBeFocused();
    await titleOf(page, "Dead").click();
    await expect(rowOf(page, "Dead")).toHaveAttribute("aria-selected", "true");
    await button(page, "Command palette").focus();
    await press(page, "Tab", "Tab");
    await expect(rowOf(page, "Dead")).toHaveAttribute("aria-level", "2");
  });
});

const yard = {
  statewood: 1,
  blackboard,
  root: {
    id: "Root",
    children: [
      { id: "Idle", transitions: [{ to: "Fight", when: "dist < 8" }] },
      { id: "Fight", children: [{ id: "Swing", transitions: [{ to: "Rest", when: "hp < 3" }] }, { id: "Rest" }] },
      { id: "Flee" },
    ],
  },
  layout: {
    Idle: { x: 0, y: 0 },
    Fight: { x: 300, y: 60 },
    Swing: { x: 20, y: 50 },
    Rest: { x: 280, y: 50 },
    Flee: { x: 40, y: 200 },
  },
};

test("states are copied, restructured and dressed, each in one undo step", async ({ page }) => {
  await openGraph(page, yard);
  const xOf = async (id: string) => (await boxOf(page, id).boundingBox())!.x;
  await titleOf(page, "Fight").click();
  await press(page, "Mod+d");
  await expect(boxOf(page, "Rest 2")).toHaveAttribute("data-parent", "Fight 2");
  await press(page, "Mod+z", "Mod+Shift+g");
  await expect(boxOf(page, "Rest")).toHaveAttribute("data-parent", "Root");
  await expect(boxOf(page, "Fight 2")).toBeHidden();
  await press(page, "Mod+z");
  await choose(page, rowOf(page, "Fight"), "Extract to a linked graph");
  await expect(boxOf(page, "Fight")).toContainText("runsfight");
  await press(page, "Mod+z");

  await titleOf(page, "Idle").click();
  await titleOf(page, "Flee").click({ modifiers: ["Shift"] });
  await command(page, "align left");
  await expect.poll(() => xOf("Flee")).toBe(await xOf("Idle"));
  const [fightAt, fleeAt] = [await boxOf(page, "Fight").boundingBox(), await boxOf(page, "Flee").boundingBox()];
  await command(page, "tidy up the selection");
  await expect.poll(() => boxOf(page, "Flee").boundingBox()).not.toEqual(fleeAt);
  expect(await boxOf(page, "Fight").boundingBox()).toEqual(fightAt);
  await press(page, "Mod+z", "d");
  await expect.poll(() => boxOf(page, "Flee").boundingBox()).toEqual(fleeAt);
  await expect(rowOf(page, "Flee")).toHaveAttribute("data-disabled", "true");
  await press(page, "d");
  await button(page, "Colour teal").click();
  await page.getByRole("textbox", { name: "On enter" }).click();
  await page.keyboard.type("hp += 1");
  await page.keyboard.press("Enter");
  for (const id of ["Idle", "Flee"]) await expect(boxOf(page, id)).toContainText("hp += 1");
  await expect(boxOf(page, "Flee")).toHaveAttribute("data-tinted", "true");

  await canvasOf(page).focus();
  await press(page, "Shift+N");
  await enter(page, "Sticky note", "Tune <this> & 那个");
  const note = canvasOf(page).getByRole("note");
  const home = await note.boundingBox();
  await drag(page, await pointOf(note), await spot(page, 0.7, 0.8));
  await expect.poll(() => note.boundingBox()).not.toEqual(home);
  await press(page, "Mod+z");
  await expect.poll(() => note.boundingBox()).toEqual(home);

  const svg = `${await downloaded(page, "as svg")}`;
  expect(svg).toContain("Tune &lt;this&gt; &amp; 那个");
  expect(svg).not.toContain("var(--");
  expect(svg, "an Any pill with no transitions is left out").not.toContain(">Any<");
  expect((await downloaded(page, "as png")).toString("latin1", 1, 4)).toBe("PNG");

  await press(page, "Mod+f");
  await page.keyboard.type("hp < 3");
  await press(page, "Enter");
  await expect(labelOf(page, "Swing")).toHaveAttribute("data-selected", "true");

  await titleOf(page, "Fight").click();
  await press(page, "Mod+x");
  await expect(boxOf(page, "Fight")).toBeHidden();
  await openGraph(page, { statewood: 1, root: { id: "Root" } });
  await press(page, "Mod+v");
  await expect(labelOf(page, "Swing")).toContainText("hp < 3");
  await expect(noticeOf(page)).toContainText("Also declared: hp");

  await press(page, "?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Ungroup");
});

test("the view follows the active state, and the minimap leads back, and covers no fitted view", async ({ page }) => {
  const children = [{ id: "Near", transitions: [{ to: "Far" }] }, { id: "Far" }];
  const layout = { Near: { x: 0, y: 0 }, Far: { x: 3000, y: 0 } };
  await openGraph(page, { statewood: 1, root: { id: "Root", children }, layout });
  await press(page, "0", "Shift+F");
  await expect(boxOf(page, "Near")).toBeInViewport();
  await press(page, ".");
  await expect(boxOf(page, "Far")).toBeInViewport();
  await page.locator(".minimap").click({ position: { x: 10, y: 48 } });
  await expect(boxOf(page, "Near")).toBeInViewport();
  await expect(boxOf(page, "Far")).not.toBeInViewport();

  await page.emulateMedia({ reducedMotion: "reduce" });
  await press(page, "Shift+F", "f");
  await expect(boxOf(page, "Far")).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 1100, height: 720 });
  await expect(boxOf(page, "Far")).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator(".minimap")).toBeHidden();
});

test("a quick fix is taken by its key before the code editor has loaded", async ({ page }) => {
  await page.route("**/code-editor-*.js", () => {});
  await openGraph(page, { statewood: 1, root: { id: "Root", children: [{ id: "Idle" }, { id: "Flee" }] } });
  await press(page, "o", "Home", "ArrowDown", "t");
  await enter(page, "To which state?", "Flee");
  await page.keyboard.type("hp < 2");
  await expect(page.locator(".outline-entry .quick-fix").first()).toContainText("hp");
  await press(page, "Mod+.");
  await expect(page.locator(".outline-entry .quick-fix")).toHaveCount(0);
});
