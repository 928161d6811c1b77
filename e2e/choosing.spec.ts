import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, fromMenu, openExample, showPanel, tickOf, titleOfGraph } from "./gestures/app.ts";
import { floorOf, pointOf, stepTicks } from "./gestures/arena.ts";
import { addState, drawTransition, spot, titleOf } from "./gestures/canvas.ts";
import {
  addNamed,
  chooseOption,
  declareVariable,
  dragCurvePoint,
  fieldOf,
  fillCode,
  inspectorOf,
  pickName,
  press,
  showGraphSettings,
  unfold,
} from "./gestures/inspector.ts";

test.use({ viewport: { width: 1440, height: 900 } });

const whyOf = (page: Page): Locator => page.getByRole("region", { name: "Why" });
const variableOf = (page: Page, name: string): Locator => controlsOf(page).getByRole("textbox", { name, exact: true });

/** `above` is in pixels. */
async function clickFloor(page: Page, x: number, y: number, above = 0): Promise<void> {
  const [left, top] = await pointOf(page, [20, 14], x, y);
  await page.mouse.click(left, top - above);
}

/** Replaces a field's code. A `|` takes the offered completion, and a `>` steps over a closing bracket. */
async function typeCode(page: Page, name: string, keys: string): Promise<void> {
  await fieldOf(page, name).click();
  await page.keyboard.press("ControlOrMeta+A");
  // The list is disabled from a key until it has caught up with that key.
  const offer = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]");
  let word = "";
  for (const part of keys.split(/([|>])/)) {
    if (part === "|") await expect(offer.locator(".cm-completionMatchedText")).toHaveText(word);
    if (part === "|" || part === ">") await page.keyboard.press(part === "|" ? "Enter" : "ArrowRight");
    else await page.keyboard.type(part);
    word = /\w*$/.exec(part)![0];
  }
  await page.keyboard.press("Enter");
}

async function newGraph(page: Page, name: string): Promise<void> {
  await fromMenu(page, "New graph");
  await fillCode(page, "Name", name);
  await expect(titleOfGraph(page)).toHaveText(name);
}

async function addNearScore(page: Page): Promise<void> {
  await addNamed(page, "Add a score", "Near");
  await typeCode(page, "Value", "distance(self.posi|, e.posi|)");
  await expect(fieldOf(page, "Value")).toHaveText("distance(self.position, e.position)");
  await chooseOption(page, "Curve", "Drawn here");
  await fillCode(page, "Highest value", "20");
}

test("a designer draws archers who choose and grunts who take turns, asks why, and drags a curve", async ({ page }) => {
  test.slow();
  await page.goto("/");
  await newGraph(page, "Grunt");
  await newGraph(page, "Archer");

  await test.step("set the scene", async () => {
    await fromMenu(page, "Give this graph a scene");
    const form = page.getByRole("region", { name: "Settings of the scene" });
    const set = async (name: string, text: string): Promise<void> => {
      await form.getByLabel(name, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    };
    await button(page, "Cover").click();
    for (const [name, x, y] of [
      ["Rock", 14, 5],
      ["Cart", 18, 2],
      ["Bush", 6, 13],
    ] as const) {
      await clickFloor(page, x, y);
      await set("Name", name);
    }
    await button(page, "Character").click();
    await clickFloor(page, 17, 6);
    await set("Name", "Second archer");
    await clickFloor(page, 6, 2);
    await set("Name", "Grunt");
    await form.getByLabel("Graph", { exact: true }).selectOption({ index: 1 });
    await clickFloor(page, 6, 7);
    await clickFloor(page, 6, 10);
    await clickFloor(page, 16, 12);
    await set("Name", "Mule");
    await form.getByLabel("Graph", { exact: true }).selectOption({ label: "None: a training dummy" });
    await set("Team", "players");
    await button(page, "Play it").click();
    await button(page, "Pause").click();
  });

  await test.step("draw the archer", async () => {
    await addNamed(page, "Add a query", "prey");
    await fillCode(page, "In", "enemies(20)");
    await addNearScore(page);
    await addNamed(page, "Add a query", "hideout");
    await typeCode(page, "In", "coverP|20");
    await addNamed(page, "Add a claim", "cover");
    await fillCode(page, "Where 1", "not taken('cover', e)");
    await addNearScore(page);
    await declareVariable(page, "target", { type: "Actor" });
    await declareVariable(page, "spot", { type: "Cover" });

    await addState(page, "Hide", await spot(page, 0.3, 0.4));
    await pickName(page, "Claim", "cover");
    await fillCode(page, "Claim key", "hideout");
    await pickName(page, "Keep key in", "spot");
    await typeCode(page, "Every tick", "stepT|spot.position, 4>; target = prey");
    await unfold(page, "Timers");
    await press(page, "Add a timer");
    await inspectorOf(page).getByRole("switch", { name: "Repeats" }).click();
    await typeCode(page, "Do", "shoo|target, 5, 12");
    await addState(page, "Fallen", await spot(page, 0.8, 0.7));
    await drawTransition(page, "Hide", "Fallen", "not self.alive");
    await expect(button(page, "0 problems")).toBeVisible();
  });

  await test.step("draw the grunts, from inside the scene", async () => {
    await button(page, "Reset the run").click();
    await clickFloor(page, 6, 2);
    await expect(titleOfGraph(page)).toHaveText("Grunt");
    await showGraphSettings(page);
    await addNamed(page, "Add a claim", "attack");
    await fillCode(page, "At once", "2");
    await addState(page, "Wait", await spot(page, 0.2, 0.4));
    await addState(page, "Attack", await spot(page, 0.7, 0.4));
    await pickName(page, "Claim", "attack");
    await typeCode(page, "Every tick", "stepT|play|.position, 3");
    await typeCode(page, "On exit", "strik|play|, 10, 2");
    await drawTransition(page, "Wait", "Attack", "stateTime >= 0.5");
    await drawTransition(page, "Attack", "Wait", "stateTime >= 1");
    await expect(button(page, "0 problems")).toBeVisible();
  });

  await test.step("watch", async () => {
    const covered = "Archer holds cover (Rock). Second archer holds cover (Cart).";
    await button(page, "Reset the run").click();
    await stepTicks(page, 60);
    await expect(floorOf(page)).toHaveText(`${covered} Grunt holds attack. Grunt2 holds attack.`);
    await page.getByLabel("The character being debugged").selectOption("Grunt3");
    await titleOf(page, "Attack").click();
    await showPanel(page, "Why");
    await expect(whyOf(page)).toContainText("It is held by Grunt, Grunt2.");
    await stepTicks(page, 45);
    await expect(floorOf(page)).toHaveText(`${covered} Grunt3 holds attack.`);
    await expect(page.locator(".arena-health")).toHaveText("90");
    await clickFloor(page, 18, 2);
    await expect(titleOfGraph(page)).toHaveText("Archer");
  });

  await test.step("ask why", async () => {
    await expect(variableOf(page, "target")).toHaveValue("Mule");
    await clickFloor(page, 14, 5, 22);
    await expect(whyOf(page)).toContainText("hideout ruled out Rock, which failed a test.");
    await expect(whyOf(page)).toContainText("held by Archer");
    await button(page, "Close this answer").click();
    await clickFloor(page, 16, 12);
    await expect(whyOf(page)).toContainText(/prey chose Mule, 0\.\d+ ahead of Player\./);
    await expect(whyOf(page).getByRole("rowheader")).toHaveText(["Mule", "Player"]);
    await expect(whyOf(page).getByRole("button", { name: "Mule", expanded: false })).toBeVisible();
  });

  await test.step("drag a curve", async () => {
    const tick = await tickOf(page);
    await button(page, "Edit this query").click();
    await inspectorOf(page).getByRole("button", { name: /^Near/, expanded: false }).click();
    await dragCurvePoint(page, 1, [0, 0]);
    await dragCurvePoint(page, 2, [1, 1]);
    await expect(variableOf(page, "target")).toHaveValue("Player");
    await expect(whyOf(page)).toContainText(/Mule is number 2 of 2 in prey, 0\.\d+ behind Player\./);
    await expect(button(page, "prey Player")).toBeVisible();
    expect(await tickOf(page)).toBe(tick);
  });
});

test("a small window has room for a query's whole table, and then for a whole curve beside it", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("/");
  await openExample(page, "Ambush");
  await button(page, "Pause").click();
  await button(page, "Reset the run").click();
  await stepTicks(page, 300);
  await button(page, "bestTarget Player").click();
  const table = whyOf(page).getByRole("table");
  await expect(table).toBeInViewport({ ratio: 1 });
  await expect(floorOf(page)).toBeVisible();

  await button(page, "Edit this query").click();
  await inspectorOf(page).getByRole("button", { name: /^Near/, expanded: false }).click();
  const curve = inspectorOf(page).locator(".curve-editor");
  await curve.scrollIntoViewIfNeeded();
  await expect(curve).toBeInViewport({ ratio: 1 });
  await expect(table).toBeInViewport({ ratio: 1 });

  await button(page, "Close this answer").click();
  await expect(floorOf(page)).toBeVisible();
});
