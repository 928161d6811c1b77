// Edits that only tidy keep the run, and what is being typed does not reach it.
import type { Page } from "@playwright/test";
import { playScenario } from "../src/analysis/scenarios/play.ts";
import { findNode } from "../src/compiler/graph/nodes.ts";
import { compile } from "../src/compiler/plan/compile.ts";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, crumbsOf, exported, noticeOf, openExample, step, variableOf } from "./gestures/app.ts";
import {
  answer,
  borderOf,
  boxOf,
  canvasOf,
  choose,
  drag,
  labelOf,
  openGraph,
  pointOf,
  settled,
  spot,
  titleOf,
} from "./gestures/canvas.ts";
import { fieldOf, inspectorOf } from "./gestures/inspector.ts";

const saved = async (page: Page) => JSON.parse(await exported(page, "Save to a file"));

async function startExample(page: Page, title: string): Promise<void> {
  await page.goto("/");
  await openExample(page, title);
  await settled(page);
}

async function groupTwo(page: Page, first: string, second: string): Promise<void> {
  await titleOf(page, first).click();
  await titleOf(page, second).click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+g");
}

const machine = (root: object, rest: object = {}) => ({ statewood: 2, ...rest, root: { id: "Root", ...root } });

test("with Windup and Hit grouped, the fighter still recovers", async ({ page }) => {
  await startExample(page, "Melee fighter");
  await groupTwo(page, "Windup", "Hit");
  await answer(page, "Name", "Swing");
  await expect(boxOf(page, "Hit")).toHaveAttribute("data-parent", "Swing");
  const file = await saved(page);
  expect(file.scenarios.map((_, index) => playScenario(file, index).passed)).toEqual([true, true, true, true]);
});

test("a grouping that would change the run says how, and can be made anyway in one step", async ({ page }) => {
  await startExample(page, "Boss");
  await groupTwo(page, "Melee", "Ranged");
  await expect(noticeOf(page)).toContainText(
    "After “Melee” finishes, “Ranged” would be tried where “Idle” is tried now.",
  );
  await expect(boxOf(page, "Melee")).toHaveAttribute("data-parent", "Phase 1");
  await button(page, "Group anyway").click();
  await answer(page, "Name", "Attacks");
  await expect(boxOf(page, "Melee")).toHaveAttribute("data-parent", "Attacks");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(boxOf(page, "Attacks")).toBeHidden();
  await expect(button(page, "Undo")).toBeDisabled();
});

test("ungrouping names the setting that would be lost, and the offer ends with the next edit", async ({ page }) => {
  await openGraph(page, machine({ children: [{ id: "Fight", enter: "log('roar')", children: [{ id: "Swing" }] }] }));
  await titleOf(page, "Fight").click();
  await page.keyboard.press("ControlOrMeta+Shift+g");
  await expect(noticeOf(page)).toContainText("“Fight” has a setting of its own, “On enter”, which would be lost.");
  await page.keyboard.press("d");
  await expect(noticeOf(page)).toBeHidden();
  await page.keyboard.press("ControlOrMeta+Shift+g");
  await button(page, "Ungroup anyway").click();
  await expect(boxOf(page, "Swing")).toHaveAttribute("data-parent", "Root");
});

const chooser = machine(
  {
    tree: {
      id: "Weigh",
      kind: "selector",
      select: "utility",
      children: [
        { id: "Rest", kind: "wait", seconds: 9, score: 2 },
        { id: "Walk", kind: "action", task: "walk()", enter: "log('off')", score: 5 },
      ],
    },
  },
  { host: { walk: { returns: "task", preview: "" } } },
);

test("a score stays on the outside of a branch that is wrapped and unwrapped", async ({ page }) => {
  await openGraph(page, chooser);
  await choose(page, titleOf(page, "Walk"), "Wrap in");
  await page
    .getByRole("dialog")
    .getByRole("option", { name: /^Sequence/ })
    .click();
  await answer(page, "Name", "Errand");
  const wrapped = await saved(page);
  expect([findNode(wrapped, "Errand").score, findNode(wrapped, "Walk").score]).toEqual([5, undefined]);
  await choose(page, titleOf(page, "Errand"), "Remove, keeping its child");
  expect((await saved(page)).root).toEqual(chooser.root);
});

test("going through the kinds of a node and back erases nothing", async ({ page }) => {
  await openGraph(page, chooser);
  await titleOf(page, "Walk").click();
  const kind = inspectorOf(page).getByRole("combobox", { name: "Kind" });
  await kind.focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp", "Tab"]) await page.keyboard.press(key);
  await expect(fieldOf(page, "Task")).toHaveText("walk()");
  await kind.focus();
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(fieldOf(page, "Task")).toBeHidden();
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  expect((await saved(page)).root).toEqual(chooser.root);
});

test("a state that is cut and pasted is back in its place, with the transitions that led in", async ({ page }) => {
  const inside = [
    {
      id: "Chase",
      transitions: [
        { to: "Swing", after: 1 },
        { to: "Rest", after: 2 },
      ],
    },
    { id: "Swing" },
    { id: "Rest" },
  ];
  const graph = machine({ children: [{ id: "Fight", initial: "Swing", children: inside }, { id: "Idle" }] });
  await openGraph(page, graph);
  await titleOf(page, "Swing").click();
  await page.keyboard.press("ControlOrMeta+x");
  await expect(boxOf(page, "Swing")).toBeHidden();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(boxOf(page, "Swing")).toBeVisible();
  expect((await saved(page)).root).toEqual(graph.root);

  await titleOf(page, "Swing").click();
  await page.keyboard.press("ControlOrMeta+x");
  await titleOf(page, "Idle").click();
  await page.keyboard.press("ControlOrMeta+v");
  await expect(boxOf(page, "Swing")).toHaveAttribute("data-parent", "Root");
  expect(findNode(await saved(page), "Chase").transitions).toEqual(inside[0].transitions);
});

test("an extracted state can still assign its context, and takes its named conditions with it", async ({ page }) => {
  const fight = {
    id: "Fight",
    context: { hits: 0 },
    children: [{ id: "Swing", update: "hits += 1", canExit: "late" }],
  };
  await openGraph(page, machine({ children: [fight] }, { conditions: { late: "time > 1" } }));
  await choose(page, titleOf(page, "Fight"), "Extract to a linked graph");
  await expect(noticeOf(page)).toContainText("now runs fight.statewood.json");
  const file = await saved(page);
  expect.soft(compile(file).problems).toEqual([]);
  expect([file.conditions, file.graphs["fight.statewood.json"].conditions]).toEqual([undefined, { late: "time > 1" }]);
});

test("health is still the arena's after hp is renamed", async ({ page }) => {
  const scene = {
    ...{ version: 1, width: 20, height: 14, cell: 1 },
    player: { x: 3, y: 7 },
    characters: [{ id: "Orc", x: 15, y: 7 }],
  };
  const children = [{ id: "Well", transitions: [{ to: "Hurt", when: "healthOf(self) < 50" }] }, { id: "Hurt" }];
  const host = { healthOf: { params: [{ name: "who", type: "ref" }], returns: "number", preview: "100" } };
  const blackboard = { hp: { type: "number", default: 80 }, self: { type: "ref", default: "Orc" } };
  await openGraph(page, machine({ children }, { blackboard, host, scene }));
  await variableOf(page, "hp").click();
  await inspectorOf(page).getByRole("textbox", { name: "Name", exact: true }).selectText();
  await page.keyboard.type("life");
  await page.keyboard.press("Enter");
  await controlsOf(page).getByRole("textbox", { name: "life", exact: true }).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("20");
  await page.keyboard.press("Enter");
  await step(page);
  await expect(crumbsOf(page)).toHaveText(["Root", "Hurt"]);
});

const coward = machine(
  {
    children: [{ id: "Fight", transitions: [{ to: "Flee", when: "hp < 100 or hp > top" }] }, { id: "Flee" }],
  },
  { blackboard: { hp: { type: "number", default: 300 }, top: { type: "number", default: 400, const: true } } },
);

test("a running agent gets a number when it is entered, and not digit by digit", async ({ page }) => {
  await openGraph(page, coward);
  await button(page, "Play").click();
  const timer = page.getByRole("timer");
  const typeSlowly = async (digits: string) => {
    for (const digit of digits) {
      await page.keyboard.type(digit);
      // Twice, so that a whole tick has run since the key.
      for (const _ of [1, 2]) await expect(timer).not.toHaveText((await timer.textContent())!);
    }
    await page.keyboard.press("Enter");
    await expect(crumbsOf(page)).toHaveText(["Root", "Fight"]);
  };
  for (const [name, digits] of [
    ["hp", "250"],
    ["top", "500"],
  ]) {
    const field = controlsOf(page).getByRole("textbox", { name, exact: true });
    await field.selectText();
    await typeSlowly(digits);
    await expect(field).toHaveValue(digits);
  }
  await labelOf(page, "Fight").click();
  await inspectorOf(page).locator('[data-key="when"]').getByRole("textbox").click();
  await page.keyboard.press("ControlOrMeta+A");
  await typeSlowly("hp > 260");
  await controlsOf(page).getByRole("textbox", { name: "hp", exact: true }).selectText();
  await page.keyboard.type("270");
  await page.keyboard.press("Tab");
  await expect(crumbsOf(page)).toHaveText(["Root", "Flee"]);
});

test("clicking away from a new transition's empty condition leaves no transition", async ({ page }) => {
  const layout = { Idle: { x: 0, y: 0 }, Flee: { x: 400, y: 0 } };
  await openGraph(page, machine({ children: [{ id: "Idle" }, { id: "Flee" }] }, { layout }));
  const clickAway = async () => {
    const { x, y } = await spot(page, 0.1, 0.2);
    await page.mouse.click(x, y);
    await expect(canvasOf(page).getByRole("textbox")).toBeHidden();
  };
  await drag(page, await borderOf(boxOf(page, "Idle")), await pointOf(titleOf(page, "Flee")));
  await expect(canvasOf(page).getByRole("textbox", { name: "Condition" })).toBeFocused();
  await clickAway();
  expect((await saved(page)).root.children).toEqual([{ id: "Idle" }, { id: "Flee" }]);

  // A state that was named on the way stays, at whichever question the user leaves.
  for (const [name, across, keys] of [
    ["Hide", 0.3, ["Enter"]],
    ["Wait", 0.7, []],
  ] as const) {
    await drag(page, await borderOf(boxOf(page, "Idle")), await spot(page, across, 0.8));
    await expect(canvasOf(page).getByRole("textbox", { name: "Name" })).toBeFocused();
    await page.keyboard.type(name);
    for (const key of keys) await page.keyboard.press(key);
    await clickAway();
  }
  expect((await saved(page)).root.children).toEqual(["Idle", "Flee", "Hide", "Wait"].map((id) => ({ id })));
});

test("a file that links to the graph has a say in tidying it, and follows an extraction", async ({ page, folder }) => {
  const fight = { id: "Fight", children: [{ id: "Chase" }, { id: "Swing" }] };
  const variants = { calm: { disabled: ["Brain/Chase"] } };
  folder.write({
    "brain.statewood.json": machine({ children: [fight] }),
    "orc.statewood.json": machine({ children: [{ id: "Brain", link: "brain.statewood.json" }] }, { variants }),
  });
  await page.goto("/");
  await titleOf(page, "Chase").click();
  await page.keyboard.press("ControlOrMeta+g");
  await expect(noticeOf(page)).toContainText("The variant “calm” would behave differently");
  await noticeOf(page).getByRole("button", { name: "Dismiss" }).click();
  await choose(page, titleOf(page, "Fight"), "Extract to a linked graph");
  await expect.poll(() => folder.read("orc.statewood.json")).toContain("Brain/Fight/Chase");
});
