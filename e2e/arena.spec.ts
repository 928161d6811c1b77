import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import {
  button,
  crumbsOf,
  exported,
  fromMenu,
  openExample,
  rowsOf,
  setValue,
  showPanel,
  titleOfGraph,
} from "./gestures/app.ts";
import { floorOf, pointOf, stepTicks } from "./gestures/arena.ts";
import { boxOf, settled, titleOf } from "./gestures/canvas.ts";
import { fieldOf } from "./gestures/inspector.ts";

test.use({ panels: "debug" });

const healthOf = (page: Page) => page.locator(".arena-health");
const pixelsOf = (page: Page) => floorOf(page).evaluate((canvas) => canvas.toDataURL());
const timerOf = (page: Page) => page.getByRole("timer");

/** Touching the player starts the run, so it is paused again at once. */
async function walkTo(page: Page, x: number, y: number): Promise<void> {
  await page.mouse.click(...(await pointOf(page, [400, 300], x, y)));
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
}

async function stepUntil(page: Page, state: string): Promise<void> {
  await expect(async () => {
    await stepTicks(page, 10);
    expect(await boxOf(page, state).getAttribute("data-activity")).toBe("leaf");
  }).toPass({ intervals: [0] });
}

test("a narrow box cuts a number's fraction short, and marks only a cut in its whole part", async ({ page }) => {
  await page.goto("/");
  await button(page, "Pause").click();
  const box = page.getByRole("textbox", { name: "lastSeen x" });
  for (const [typed, overflow] of [
    ["352.5", "clip"],
    ["35245", "ellipsis"],
  ]) {
    await box.fill(typed);
    await box.blur();
    await expect(box).toHaveValue(typed);
    await expect(box).toHaveCSS("text-overflow", overflow);
  }
});

test("the editor opens on the guard: the user walks into its view, and is chased, hit and lost", async ({ page }) => {
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Dungeon guard");
  await expect(timerOf(page)).not.toHaveText(/^tick 0 /);
  await settled(page);
  const [graph, arena] = [(await boxOf(page, "Attack").boundingBox())!, (await floorOf(page).boundingBox())!];
  expect(graph.x + graph.width).toBeLessThan(arena.x);
  await button(page, "Dismiss the hint").click();
  await expect(page.getByRole("note")).toBeHidden();
  await button(page, "Pause").click();
  // So that next to no ticks pass between a touch of the player and the pause that follows it.
  await button(page, "Speed").click();
  await page.getByRole("menu").getByText("0.1×").click();
  await button(page, "Reset the run").click();
  await expect(crumbsOf(page)).toHaveText(["Guard", "Patrol"]);

  await walkTo(page, 360, 255);
  for (const state of ["Chase", "Attack"]) await stepUntil(page, state);
  await stepTicks(page, 30);
  await expect(healthOf(page)).toHaveText("90");
  const [hit, hitTick] = [await pixelsOf(page), await timerOf(page).innerText()];

  await test.step("stepping back and forth takes the world along", async () => {
    for (let tick = 0; tick < 30; tick++) await page.keyboard.press(",");
    await expect(healthOf(page)).toHaveText("100");
    expect(await pixelsOf(page)).not.toBe(hit);
    await stepTicks(page, 30);
    await expect(timerOf(page)).toHaveText(hitTick);
    await expect.poll(() => pixelsOf(page)).toBe(hit);
  });

  await test.step("an edit in the past is played again in the world", async () => {
    await page.keyboard.press(",");
    await setValue(page, "damage", 25);
    await expect(healthOf(page)).toHaveText("75");
  });

  await walkTo(page, 170, 20);
  for (const state of ["Search", "Patrol"]) await stepUntil(page, state);

  await test.step("the keys walk and attack, and the script can have the player back", async () => {
    await button(page, "Reset the run").click();
    await floorOf(page).focus();
    await page.keyboard.down("d");
    await page.keyboard.press("Space");
    await stepTicks(page, 10);
    // From where the player starts, the guard is too far away to hear a swing.
    await page.keyboard.press("f");
    await page.keyboard.press("Space");
    await stepUntil(page, "Search");
    await page.keyboard.up("d");
    await button(page, "Hand the player back to its script").click();
    await expect(button(page, "Hand the player back to its script")).toBeHidden();
  });
});

test("the gallery opens an example, where clicking a character debugs that one", async ({ page }) => {
  const seriousIn = async (selector: string) =>
    (await new AxeBuilder({ page }).include(selector).analyze()).violations.map(({ id }) => id);
  await page.goto("/");
  await fromMenu(page, "New from an example");
  const pictures = page.getByRole("dialog").locator("img");
  await expect.poll(() => pictures.evaluateAll((all) => all.filter((each) => each.naturalWidth > 0).length)).toBe(10);
  expect(await seriousIn(".gallery")).toEqual([]);
  await page.keyboard.press("Escape");

  await openExample(page, "Town NPC");
  await button(page, "Pause").click();
  await button(page, "Reset the run").click();
  await stepTicks(page, 150);
  await expect(crumbsOf(page)).toHaveText(["NPC", "Patrol"]);
  await page.mouse.click(...(await pointOf(page, [24, 18], 18, 12.6)));
  await expect(page.getByLabel("The character being debugged").locator(":checked")).toHaveText("Smith");
  await expect(crumbsOf(page)).toHaveText(["NPC", "Idle"]);
  await expect(timerOf(page)).toContainText("tick 150");
  expect(await seriousIn(".arena")).toEqual([]);
});

test("any graph is given a scene, with walls, waypoints and characters that run other graphs", async ({
  page,
  folder,
}) => {
  const FILE = "a-cat.statewood.json";
  const blackboard = { pace: { type: "number", default: 2 } };
  folder.write({
    [FILE]: { statewood: 1, name: "Cat", root: { id: "Root", children: [{ id: "Prowl" }] } },
    "dog.statewood.json": { statewood: 1, name: "Dog", blackboard, root: { id: "Root", children: [{ id: "Sit" }] } },
  });
  const at = (x: number, y: number) => pointOf(page, [20, 14], x, y);
  const saved = () => JSON.parse(folder.read(FILE));
  const problems = page.getByRole("list", { name: "Problems in the scene" });
  await page.goto("/");
  await expect(titleOfGraph(page)).toHaveText("Cat");
  await expect(floorOf(page)).toBeHidden();
  await fromMenu(page, "Give this graph a scene");

  await button(page, "Wall").click();
  await page.mouse.move(...(await at(2, 1)));
  await page.mouse.down();
  await page.mouse.move(...(await at(6, 4)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => saved().scene?.walls[1]).toEqual({ x: 2, y: 1, width: 4, height: 3 });
  await button(page, "Waypoint").click();
  await page.mouse.click(...(await at(4, 2)));
  await expect(problems).toContainText('"Cat" has no way to waypoint 4');
  await page.mouse.click(...(await at(5, 3)));
  await expect(page.getByRole("region", { name: "Arena" }).getByText("2 problems")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(problems.getByRole("listitem")).toHaveCount(1);
  await button(page, "Play it").click();
  await (await rowsOf(page, "Problems")).getByRole("button", { name: /no way to waypoint 4/ }).click();
  await floorOf(page).focus();
  await page.keyboard.press("Delete");
  await expect(problems).toBeHidden();
  await expect(button(page, "0 problems")).toBeVisible();

  await button(page, "Character").click();
  await page.mouse.click(...(await at(5, 11)));
  const form = page.getByRole("region", { name: "Settings of the scene" });
  await form.getByLabel("Graph", { exact: true }).selectOption({ label: "dog" });
  await form.getByLabel("pace", { exact: true }).fill("7");
  await button(page, "Play it").click();
  await expect
    .poll(() => saved().scene.characters[1])
    .toEqual({ id: "Cat2", x: 5, y: 11, facing: 180, graph: "dog.statewood.json", values: { pace: 7 } });

  await test.step("the arena's functions are offered, and declared when one is picked", async () => {
    await titleOf(page, "Prowl").click();
    await showPanel(page, "Inspector");
    await fieldOf(page, "On enter").click();
    await page.keyboard.type("makeN");
    await expect(page.getByText("Sends the event noise to every enemy")).toBeVisible();
    await page.keyboard.press("Enter");
    await page.keyboard.type("3");
    await page.keyboard.press("Enter");
    await expect.poll(() => saved().root.children[0].enter).toBe("makeNoise(3)");
    expect(saved().host.makeNoise.params).toEqual([
      { name: "radius", type: "number", default: 8, min: 0, max: 30, unit: "m" },
    ]);
    expect(JSON.parse(await exported(page, "Export for the game"))).not.toHaveProperty("scene");
  });

  await showPanel(page, "Arena");
  await page.mouse.click(...(await at(5, 11)));
  await expect(titleOfGraph(page)).toHaveText("Dog");
  await expect(crumbsOf(page)).toHaveText(["Root", "Sit"]);
  await expect(page.getByRole("textbox", { name: "pace", exact: true })).toHaveValue("7");
  await page.mouse.click(...(await at(15, 7)));
  await expect(titleOfGraph(page)).toHaveText("Cat");
});
