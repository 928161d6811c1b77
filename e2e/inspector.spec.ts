import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { exported, rowsOf, startWith, step, variableOf } from "./gestures/app.ts";
import { borderOf, boxOf, drag, pointOf, titleOf } from "./gestures/canvas.ts";
import {
  addNamed,
  chooseOption,
  declareVariable,
  fieldOf,
  fillCode,
  inspectorOf,
  pickName,
  press,
  sectionOf,
  showGraphSettings,
  unfold,
} from "./gestures/inspector.ts";

const saved = async (page: Page) => JSON.parse(await exported(page, "Save to a file"));
const suggestions = (page: Page) => page.locator(".cm-tooltip-autocomplete").getByRole("option");
const problemsOf = (page: Page) => inspectorOf(page).locator(".field-problems");

const guard = {
  blackboard: { health: { type: "number", default: 10 }, 血量: { type: "number" } },
  host: { play: { params: { clip: { type: "string", options: ["walk", "run"] } } } },
  root: { id: "Root", children: [{ id: "Patrol" }, { id: "Fight" }, { id: "Dead" }] },
};

test("parameters are edited in either form, and a new one makes a list of them", async ({ page }) => {
  await startWith(page, guard);
  await showGraphSettings(page);
  await unfold(page, "Host functions");
  await sectionOf(page, "Host functions").getByRole("button", { name: /^play/ }).click();
  await chooseOption(page, "Type of clip", "number");
  expect(await saved(page)).toMatchObject({ statewood: 1, host: { play: { params: { clip: "number" } } } });

  await addNamed(page, "Add a parameter", "layer");
  await chooseOption(page, "Type of layer", "text");
  await press(page, "Choices for layer");
  await expect(sectionOf(page, "Host functions").getByRole("button", { name: /^play/ })).toContainText("clip, layer");
  await press(page, "Remove clip");
  const file = await saved(page);
  expect([file.statewood, file.host.play.params]).toEqual([2, [{ name: "layer", type: "string", options: [""] }]]);
});

async function startAt(page: Page, graph: object, state: string): Promise<void> {
  await startWith(page, graph);
  await titleOf(page, state).click();
  await expect(inspectorOf(page).locator(".cm-content").first()).toBeVisible();
}

test("code is completed, checked and mended as it is typed, and undone a word at a time", async ({ page }) => {
  await startAt(page, guard, "Patrol");
  const enter = fieldOf(page, "On enter");
  await enter.click();
  await page.keyboard.type("pl");
  await expect(suggestions(page).first()).toHaveText("play");
  await page.keyboard.press("Enter");
  await expect(suggestions(page).first()).toHaveText("'run'");
  await page.keyboard.press("Tab");
  await expect(enter).toHaveText("play('run')");

  const guardField = fieldOf(page, "Can start when");
  await guardField.click();
  await page.keyboard.type("helth > 3 and ");
  await expect(problemsOf(page)).toContainText("the text ends here");
  await page.keyboard.type("armed");
  await expect(guardField.locator(".code-problem")).toHaveText(["helth", "armed"]);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(guardField).toHaveText("helth > 3 and ");
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await press(page, "Use health");
  await press(page, "Add variable armed (yes or no)");
  await expect(problemsOf(page)).toHaveCount(0);
  await expect(guardField).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type(" oops");
  await page.keyboard.press("Escape");
  await expect(guardField).toHaveText("health > 3 and armed");

  await unfold(page, "Finishing");
  await fillCode(page, "Task", "walkTo(vec(1, 2), health)");
  await expect(problemsOf(page)).toContainText("walkTo");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(problemsOf(page)).toHaveCount(0);
  await fillCode(page, "On exit", "health +");

  const file = await saved(page);
  expect(file.root.children[0]).toMatchObject({ canEnter: "health > 3 and armed", exit: "health +" });
  expect(file.blackboard.armed).toEqual({ type: "boolean" });
  expect(file.host.walkTo).toEqual({
    params: [
      { name: "value", type: "vector" },
      { name: "health", type: "number" },
    ],
    returns: "task",
    preview: "if (taskTime >= 1) { finish() }",
  });
});

test("an input method's unfinished word reaches neither the graph nor the shortcuts", async ({ page }) => {
  await startAt(page, guard, "Patrol");
  const ime = await page.context().newCDPSession(page);
  const compose = async (text: string): Promise<void> => {
    await ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  };
  await fieldOf(page, "Can start when").click();
  await compose("xue");
  await expect(fieldOf(page, "Can start when")).toHaveText("xue");
  await expect(page.getByRole("button", { name: "Undo", exact: true })).toBeDisabled();
  await ime.send("Input.insertText", { text: "血" });
  await expect(suggestions(page).first()).toContainText("血量");
  await page.keyboard.press("Tab");
  await page.keyboard.insertText("《5");
  await press(page, "Use plain punctuation");
  await expect(fieldOf(page, "Can start when")).toHaveText("血量<5");

  await fillCode(page, "On enter", '"a"+"b"');
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type('"');
  for (const pinyin of ["s", "shou"]) await compose(pinyin);
  await ime.send("Input.insertText", { text: "守" });
  await expect(fieldOf(page, "On enter")).toHaveText('"守"');

  await fieldOf(page, "Name").selectText();
  await compose("xunluo");
  await expect(titleOf(page, "Patrol")).toBeVisible();
  await ime.send("Input.insertText", { text: "巡逻" });
  await page.keyboard.press("Enter");
  await expect(titleOf(page, "巡逻")).toBeVisible();
  await expect(fieldOf(page, "Name")).toBeFocused();
  await fieldOf(page, "Name").fill("站岗");
  await titleOf(page, "Fight").click();
  await expect(fieldOf(page, "Name")).toHaveValue("Fight");
  await expect(titleOf(page, "站岗")).toBeVisible();
});

test("a letter that arrives together with Enter is part of the condition", async ({ page }) => {
  await startAt(page, guard, "Patrol");
  await drag(page, await borderOf(boxOf(page, "Patrol")), await pointOf(titleOf(page, "Fight")));
  await page.keyboard.type("health < 1");
  await page.evaluate(() => {
    document.execCommand("insertText", false, "5");
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  await expect(fieldOf(page, "When")).toHaveText("health < 15");
});

test("a state and its transitions are set up from lists alone", async ({ page }) => {
  await startAt(page, guard, "Patrol");
  await press(page, "Build “On enter” from lists");
  await pickName(page, "Add an action", "play");
  await chooseOption(page, "animation", "run");
  await pickName(page, "Add an action", "health");
  await chooseOption(page, "Change 2", "goes down by");
  await page.getByRole("textbox", { name: "Value 2" }).fill("2");
  await fieldOf(page, "Name").click();
  await press(page, "Add a timer");
  await fillCode(page, "After", "0.50");
  await inspectorOf(page).getByRole("switch", { name: "Repeats" }).click();

  await press(page, "Add a transition");
  await pickName(page, "To", "Fight");
  await chooseOption(page, "Checked", "On an event");
  await pickName(page, "Event", "hit");
  await titleOf(page, "Patrol").click();
  await press(page, "Add a transition");
  await pickName(page, "To", "Dead");
  await press(page, "Build “When” from lists");
  await pickName(page, "Add a condition", "health");
  await chooseOption(page, "Test 1", "is at most");
  await page.keyboard.press("Escape");
  await step(page);
  await expect(inspectorOf(page).locator(".row-result")).toContainText(/false/i);

  await titleOf(page, "Patrol").click();
  await sectionOf(page, "Transitions").scrollIntoViewIfNeeded();
  const grip = (name: string) => pointOf(inspectorOf(page).getByRole("button", { name: `Reorder ${name}` }));
  await drag(page, await grip("Dead"), await grip("Fight"));
  await sectionOf(page, "Transitions")
    .getByRole("button", { name: /^Fight/ })
    .click();
  await inspectorOf(page).getByRole("switch", { name: "Always wins" }).click();

  await showGraphSettings(page);
  await press(page, "Top state");
  await press(page, "Children run…");
  await page.getByRole("menuitemradio", { name: "In turn" }).click();
  await inspectorOf(page).getByRole("button", { name: "Reorder Patrol" }).press("ArrowDown");

  const { root } = await saved(page);
  expect(root).toMatchObject({ next: "cycle", children: [{ id: "Fight" }, { id: "Patrol" }, { id: "Dead" }] });
  expect(root.children[1]).toMatchObject({
    enter: "play('run')\nhealth -= 2",
    timers: [{ every: 0.5 }],
    transitions: [
      { to: "Dead", when: "health <= 0" },
      { to: "Fight", event: "hit", priority: 1, force: true },
    ],
  });
});

test("declarations are added, found, renamed and compared", async ({ page }) => {
  await startWith(page, {
    ...guard,
    root: { id: "Root", children: [{ id: "Patrol", update: "health -= 1; log('health')" }, { id: "Flee" }] },
  });
  await declareVariable(page, "speed", { value: 3, min: 0, max: 8 });
  await inspectorOf(page).getByRole("switch", { name: "Tuning value" }).click();
  await addNamed(page, "Add a named condition", "hurt");
  await fillCode(page, "True when", "health < 4");
  await addNamed(page, "Add an event", "hit");
  await addNamed(page, "Add a payload field", "damage");
  await addNamed(page, "Add a variant", "Zombie");
  await pickName(page, "Without", "Flee");
  await pickName(page, "Change a variable", "speed");
  await fillCode(page, "speed", "1");
  await press(page, "Compare the variants");
  await expect(page.getByRole("table").getByRole("row", { name: /speed/ })).toHaveText(/3.*1/);

  await variableOf(page, "health").press("F2");
  await page.keyboard.type("speed");
  await expect(inspectorOf(page).getByRole("alert")).toHaveText("Something is already called “speed”.");
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("hp");
  await page.keyboard.press("Enter");
  await inspectorOf(page).getByRole("button", { name: "Find uses" }).click();
  const uses = page.getByRole("list", { name: "Uses of hp" }).getByRole("button");
  await expect(uses).toHaveText([/Patrol › Every tick/, /Named conditions › hurt/]);
  await uses.first().click();
  await expect(fieldOf(page, "Every tick")).toBeFocused();
  await expect(fieldOf(page, "Every tick")).toHaveText("hp -= 1; log('health')");

  const file = await saved(page);
  expect(file.blackboard.speed).toEqual({ type: "number", default: 3, min: 0, max: 8, const: true });
  expect(file.conditions).toEqual({ hurt: "hp < 4" });
  expect(file.events).toEqual({ hit: { payload: [{ name: "damage", type: "number" }] } });
  expect(file.statewood).toBe(2);
  expect(file.variants).toEqual({ Zombie: { disabled: ["Flee"], values: { speed: 1 } } });
});

test("a damaged file is mended without JSON, and what is unknown is kept", async ({ page }) => {
  const tree = { id: "Pause", kind: "wait" };
  const patrol = {
    id: "Patrol",
    entre: "log(1)",
    mine: { a: 1 },
    history: "depp",
    transitions: [{ to: "Fihgt", when: 5 }],
  };
  await startAt(
    page,
    { blackboard: { hp: { type: "nubmer" } }, root: { id: "Root", children: [patrol, { id: "Fight", tree }] } },
    "Patrol",
  );
  await press(page, "Use enter");
  await press(page, "Use deep");
  await expect(inspectorOf(page)).toContainText('{"a":1}');
  await sectionOf(page, "Transitions")
    .getByRole("button", { name: /^Fihgt/ })
    .click();
  await press(page, "Use Fight");
  await fillCode(page, "When", "hp > 1");
  await showGraphSettings(page);
  await variableOf(page, "hp").click();
  await press(page, "Use number");
  const problems = await rowsOf(page, "Problems");
  await problems.filter({ hasText: "Waits for" }).getByRole("button").first().click();
  await fillCode(page, "Waits for", "2");
  await expect(problems.filter({ hasNot: page.locator(".finding") })).toHaveText([/mine/]);

  const { root } = await saved(page);
  expect(root.children).toEqual([
    { id: "Patrol", enter: "log(1)", mine: { a: 1 }, history: "deep", transitions: [{ to: "Fight", when: "hp > 1" }] },
    { id: "Fight", tree: { ...tree, seconds: 2 } },
  ]);
});

test("a tree's nodes and a link's arguments are edited, even before the code editor has loaded", async ({ page }) => {
  let release = (): void => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/code-editor-*.js", (route) => held.then(() => route.continue()));
  const gun = {
    statewood: 1,
    root: { id: "Gun", context: { power: 1 }, tree: { id: "Fire", kind: "action", update: "log(power)" } },
  };
  const tree = { id: "Limit", kind: "timeout", seconds: 2, child: { id: "Shoot", kind: "link", link: "gun" } };
  await startWith(page, { ...guard, root: { id: "Root", children: [{ id: "Fight", tree }] }, graphs: { gun } });

  await titleOf(page, "Shoot").click();
  await fieldOf(page, "power").click();
  await page.keyboard.type("health");
  release();
  await expect(inspectorOf(page).locator(".cm-content")).toBeFocused();
  await page.keyboard.type(" * 2");
  await press(page, "Open the linked graph");
  await press(page, "Top state");
  await sectionOf(page, "Context")
    .getByRole("button", { name: /^power/ })
    .click();
  await sectionOf(page, "Context").getByRole("textbox", { name: "Name" }).fill("force");
  await page.keyboard.press("Enter");
  await sectionOf(page, "Context").getByRole("button", { name: "Find uses" }).click();
  await page.getByRole("button", { name: "Shoot › Arguments › force" }).click();
  await expect(fieldOf(page, "force")).toBeFocused();

  await titleOf(page, "Limit").click();
  await chooseOption(page, "Kind", "Repeat");
  await fillCode(page, "Times", "3");
  await chooseOption(page, "Until", "It fails");

  const file = await saved(page);
  const child = { ...tree.child, args: { force: "health * 2" } };
  expect(file.root.children[0].tree).toEqual({ id: "Limit", kind: "repeat", count: 3, until: "failure", child });
  expect(file.graphs.gun.root).toMatchObject({ context: { force: 1 }, tree: { update: "log(force)" } });
});

test("a state with a label shows it, and is refused an id that is taken or has a slash", async ({ page }) => {
  await startWith(page, { root: { id: "Root", children: [{ id: "Patrol", label: "巡逻" }, { id: "Flee" }] } });
  await titleOf(page, "Patrol").click();
  await expect(inspectorOf(page).getByRole("heading", { name: "State · 巡逻" })).toBeVisible();
  await fieldOf(page, "Name").click();
  for (const [id, refusal] of [
    ["Flee", "Something is already called “Flee”."],
    ["a/b", "A name cannot contain “/”."],
  ]) {
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.type(id);
    await page.keyboard.press("Enter");
    await expect(inspectorOf(page).getByRole("alert")).toHaveText(refusal);
  }
  expect((await saved(page)).root.children.map(({ id }) => id)).toEqual(["Patrol", "Flee"]);
});
