import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, exported, rowsOf, startWith, step } from "./gestures/app.ts";
import { titleOf } from "./gestures/canvas.ts";
import {
  addNamed,
  chooseOption,
  declareVariable,
  dragCurvePoint,
  fieldOf,
  fillCode,
  inspectorOf,
  press,
  sectionOf,
  showGraphSettings,
} from "./gestures/inspector.ts";
import { ARCHER } from "./graphs/archer.ts";

test.use({ viewport: { width: 1280, height: 720 } });

const saved = async (page: Page) => JSON.parse(await exported(page, "Save to a file"));
const pointsOf = (page: Page): Locator => inspectorOf(page).getByRole("button", { name: /^Point \d/ });
const targetOf = (page: Page): Locator => controlsOf(page).getByRole("textbox", { name: "target", exact: true });
const undo = (page: Page): Promise<void> => page.keyboard.press("ControlOrMeta+Z");

/** `points` is written as "0 1, 10 0". */
async function expectPoints(page: Page, points: string): Promise<void> {
  const labels = (): Promise<string[]> => pointsOf(page).evaluateAll((all) => all.map((each) => each.ariaLabel!));
  await expect
    .poll(async () => (await labels()).map((label) => label.replace(/.*: | gives/g, "")).join(", "))
    .toBe(points);
}

async function openEntry(page: Page, section: string, ...rows: string[]): Promise<void> {
  for (const row of rows)
    await sectionOf(page, section)
      .getByRole("button", { name: new RegExp(`^${row}`), expanded: false })
      .click();
}

async function startWithArcher(page: Page, changes: object = {}): Promise<void> {
  await startWith(page, { ...ARCHER, ...changes });
  await showGraphSettings(page);
}

test("types, objects, a query and a claim are filled in, and the graph then chooses", async ({ page }) => {
  await startWith(page, { root: { id: "Root", children: [{ id: "Aim" }] } });
  await showGraphSettings(page);
  await addNamed(page, "Add an object type", "Actor");
  await addNamed(page, "Add a field", "hp");
  await addNamed(page, "Add a field", "friend");
  await chooseOption(page, "Type of friend", "Actor");
  await chooseOption(page, "Type of self", "Actor");
  for (const [name, hp] of Object.entries({ wolf: "9", rat: "2" })) {
    await addNamed(page, "Add a preview object", name);
    await fillCode(page, "hp", hp);
  }
  await openEntry(page, "Preview objects", "wolf");
  await sectionOf(page, "Object types")
    .getByRole("button", { name: /^Actor/ })
    .click();
  await declareVariable(page, "target", { type: "Actor" });
  await declareVariable(page, "foes", { type: "list of Actor" });
  for (const [position, name] of ["wolf", "rat"].entries()) {
    await press(page, "Add to Starts as");
    await fillCode(page, `Starts as ${position + 1}`, name);
  }

  await addNamed(page, "Add a query", "prey");
  await expect(fieldOf(page, "In")).toHaveText("foes");
  await expect(inspectorOf(page).locator(".field-problems [data-severity=error]")).toHaveCount(0);
  await fieldOf(page, "Where 1").click();
  await page.keyboard.type("e.h");
  await expect(page.getByRole("option", { selected: true }).filter({ hasText: "hp", visible: true })).toBeVisible();
  await page.keyboard.press("Escape");
  await fillCode(page, "Where 1", "e.hp > 0");
  await fillCode(page, "Where 2", "e != self");
  await addNamed(page, "Add a score", "Weak");
  await fillCode(page, "Value", "e.hp");
  await chooseOption(page, "Curve", "Drawn here");
  await fillCode(page, "Weight", "2");
  await fillCode(page, "Favours", "target");
  await fillCode(page, "For each", "foe");
  await addNamed(page, "Add a claim", "attack");
  await fillCode(page, "At once", "2");

  await titleOf(page, "Aim").click();
  await fillCode(page, "On enter", "target = prey");
  await expect(targetOf(page)).toHaveValue("rat");
  const { statewood, types, owner, objects, queries, claims } = await saved(page);
  expect({ statewood, types, owner, objects, queries, claims }).toEqual({
    statewood: 2,
    types: { Actor: { fields: { hp: "number", friend: "Actor" } } },
    owner: "Actor",
    objects: { wolf: { hp: 9 }, rat: { hp: 2 } },
    queries: {
      prey: {
        each: "foe",
        in: "foes",
        where: ["foe.hp > 0", "foe != self"],
        scores: [
          {
            label: "Weak",
            value: "foe.hp",
            curve: [
              [0, 1],
              [10, 0],
            ],
            weight: 2,
          },
        ],
        keep: { item: "target", bonus: 0.1 },
      },
    },
    claims: { attack: { limit: 2 } },
  });
});

test("scores and tests are reordered and removed, and a product drops the weights", async ({ page }) => {
  await startWithArcher(page);
  await openEntry(page, "Queries", "prey", "Near");
  const [near, weak] = [button(page, "Reorder Near"), button(page, "Reorder Weak")];
  await near.press("ArrowDown");
  await expect(near).toHaveText("2");
  await expect(fieldOf(page, "Label")).toHaveValue("Near");
  await near.dragTo(weak);
  await expect(near).toHaveText("1");

  await press(page, "Name this curve, to use it elsewhere");
  await page.keyboard.type("falloff");
  await page.keyboard.press("Enter");
  await chooseOption(page, "Total", "Product of the scores");
  await expect(fieldOf(page, "Weight")).toHaveCount(0);
  await openEntry(page, "Queries", "Weak");
  await press(page, "Remove Weak");
  await press(page, "Remove Where 1");
  await fieldOf(page, "Favours").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("Delete");
  await page.keyboard.press("Enter");
  const { queries, curves } = await saved(page);
  const { label, value, curve } = ARCHER.queries!.prey!.scores![0]!;
  expect(queries.prey).toEqual({
    each: "e",
    in: "foes",
    combine: "product",
    scores: [{ label, value, curve: "falloff" }],
  });
  expect(curves.falloff).toEqual(curve);
});

test("a drag of a point is one undo step, Escape cancels it, and x stays rising", async ({ page }) => {
  await startWithArcher(page);
  await openEntry(page, "Curves", "frail");
  await dragCurvePoint(page, 2, [0.3, 0.8]);
  await expectPoints(page, "0 1, 3 0.8, 10 0");
  await dragCurvePoint(page, 1, [0.9, 0.5]);
  await expectPoints(page, "2.9 0.5, 3 0.8, 10 0");
  await dragCurvePoint(page, 3, [0.6, 1], async () => {
    await expectPoints(page, "2.9 0.5, 3 0.8, 6 1");
    await page.keyboard.press("Escape");
    await page.mouse.move(900, 300);
  });
  await expectPoints(page, "2.9 0.5, 3 0.8, 10 0");
  await undo(page);
  await expectPoints(page, "0 1, 3 0.8, 10 0");
  await undo(page);
  await expectPoints(page, "0 1, 5 0.25, 10 0");
});

test("points are moved, added and removed by keys, numbers and clicks, and presets fill the range", async ({
  page,
}) => {
  await startWithArcher(page);
  await openEntry(page, "Curves", "frail");
  await pointsOf(page).nth(1).click();
  for (const key of ["ArrowRight", "Shift+ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expectPoints(page, "0 1, 5.1 0.35, 7.55 0.175, 10 0");
  await page.keyboard.press("Delete");
  await fillCode(page, "Value at the point", "40");
  await fillCode(page, "Score at the point", "0.5");
  await expectPoints(page, "0 1, 9.9 0.5, 10 0");
  await press(page, "Remove the point");
  await expect(button(page, "Remove the point")).toBeDisabled();
  await page.locator(".curve-plot").dblclick();
  // A pixel is a hundredth of the height, and the middle can lie between two.
  await expect(pointsOf(page).nth(1)).toHaveAccessibleName(/: 5 gives 0\.(49|5|51)$/);
  await fillCode(page, "Score at the point", "0.5");

  await fillCode(page, "Highest value", "-1");
  await expect(page.getByRole("alert").filter({ hasText: "The lowest has to be below the highest." })).toBeVisible();
  await fillCode(page, "Highest value", "100");
  await expectPoints(page, "0 1, 50 0.5, 100 0");
  await press(page, "Step");
  await press(page, "Turn upside down");
  await expectPoints(page, "0 1, 49 1, 50 0, 100 0");
  await press(page, "Bell");
  expect((await saved(page)).curves.frail).toHaveLength(11);
});

for (const when of ["paused", "in the past"]) {
  test(`a curve marks the candidates, and a drag changes the choice while the run is ${when}`, async ({ page }) => {
    await startWithArcher(page);
    for (let tick = 0; tick < 3; tick++) await step(page);
    if (when === "in the past") await page.keyboard.press(",");
    await openEntry(page, "Queries", "prey", "Near");
    const mark = (name: string): Locator => inspectorOf(page).getByRole("img", { name, exact: true });
    await expect(mark("wolf, the winner: 2 gives 0.8")).toBeVisible();
    await expect(mark("rat: 8 gives 0.2")).toBeVisible();
    await expect(inspectorOf(page).locator(".curve-mark")).toHaveCount(3);
    await expect(targetOf(page)).toHaveValue("wolf");

    await dragCurvePoint(page, 2, [1, 1], () => expect(mark("rat, the winner: 8 gives 1")).toBeVisible());
    await expect(targetOf(page)).toHaveValue("rat");
    await undo(page);
    await expect(targetOf(page)).toHaveValue("wolf");
  });
}

test("a problem leads to its field, where a quick fix declares what is missing", async ({ page }) => {
  const scores = [{ value: 1 }, { value: "e.armour", curve: "thin" }];
  await startWithArcher(page, { queries: { prey: { each: "e", in: "foes", scores } } });
  const problems = await rowsOf(page, "Problems");
  await problems.getByText(/Queries › prey › Scores.*Value/).click();
  await expect(fieldOf(page, "Value")).toBeFocused();
  await press(page, "Add armour (number) to Actor");
  await press(page, "Add curve thin");
  await expectPoints(page, "0 1, 10 0");
  await expect(page.locator("[data-severity=error]")).toHaveCount(0);
});

test("search finds the declarations, and the palette adds them", async ({ page }) => {
  await startWithArcher(page);
  const choose = async (keys: string, text: string): Promise<void> => {
    await page.keyboard.press(keys);
    await page.keyboard.type(text);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toContainText(text);
    await page.keyboard.press("Enter");
  };
  for (const text of ["prey", "frail", "Actor", "position", "attack", "Weak"]) {
    await choose("ControlOrMeta+F", text);
    await expect(inspectorOf(page).locator("input:focus")).toHaveValue(text);
  }
  await choose("ControlOrMeta+K", "Add a curve");
  await expect(inspectorOf(page).locator("input:focus")).toHaveValue("curve");
});

test("a query's tests are reordered, and a tag is renamed with its uses", async ({ page }) => {
  await startWithArcher(page, {
    queries: { prey: { each: "e", in: "foes", where: ["e.hp > 0", "not tagged('calm')"] } },
    root: { ...ARCHER.root, tags: ["calm"] },
  });
  await openEntry(page, "Queries", "prey");
  await button(page, "Reorder Where 1").press("ArrowDown");
  await expect(fieldOf(page, "Where 2")).toHaveText("e.hp > 0");
  await button(page, "Reorder Where 2").press("ArrowDown");
  await expect(fieldOf(page, "Where 2")).toHaveText("e.hp > 0");
  await button(page, "Reorder Where 2").dragTo(button(page, "Reorder Where 1"));
  await expect(fieldOf(page, "Where 1")).toHaveText("e.hp > 0");

  await openEntry(page, "Tags", "calm");
  const tags = sectionOf(page, "Tags");
  await expect(tags.locator(".uses").getByRole("button")).toHaveCount(2);
  await tags.getByRole("textbox", { name: "Name" }).fill("at ease");
  await page.keyboard.press("Enter");
  const { queries, root } = await saved(page);
  expect([queries.prey.where, root.tags]).toEqual([["e.hp > 0", "not tagged('at ease')"], ["at ease"]]);
});
