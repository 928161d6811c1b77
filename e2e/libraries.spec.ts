import { expect, test } from "./fixtures.ts";
import { exported, startWith, step } from "./gestures/app.ts";
import { canvasOf } from "./gestures/canvas.ts";
import { addNamed, chooseOption, fieldOf, inspectorOf, pickName, press, unfold } from "./gestures/inspector.ts";

test.use({ panels: { open: ["why"] } });

const graph = (root: object): object => ({ statewood: 2, root });
const GRUNT = {
  statewood: 1,
  blackboard: { health: { type: "number" } },
  root: { id: "Grunt", children: [{ id: "Body", link: "shell.statewood.json" }] },
  graphs: {
    "shell.statewood.json": graph({
      id: "Shell",
      context: { hp: { type: "number", default: 3, note: "What is left." }, stagger: 0.5 },
      children: [
        { id: "Mind", link: "idle.statewood.json", transitions: [{ to: "Dead", when: "hp < 0" }] },
        { id: "Dead" },
      ],
    }),
    "idle.statewood.json": graph({ id: "Idle" }),
    "melee.statewood.json": graph({ id: "Melee", children: [{ id: "Swing" }] }),
  },
};

test("a shell is given an output and another mind, and its link then opens that mind", async ({ page }) => {
  await startWith(page, GRUNT);
  await page.getByRole("treeitem", { name: /^Body/ }).click();
  await pickName(page, "Add an output", "hp");
  await pickName(page, "Mind runs", "melee.statewood.json");
  await expect(canvasOf(page)).toContainText("hp ↔ health");
  await expect(canvasOf(page)).toContainText("Mind → melee");

  await unfold(page, "Context");
  await addNamed(page, "Add a context variable", "path");
  await chooseOption(page, "Type", "text");
  await press(page, "Limits and note");
  await fieldOf(page, "Note").first().fill("Where it went.");
  const saved = JSON.parse(await exported(page, "Save to a file"));
  expect([saved.statewood, saved.root.children[0]]).toEqual([
    2,
    {
      ...GRUNT.root.children[0],
      context: { path: { type: "string", default: "", note: "Where it went." } },
      outputs: { hp: "health" },
      links: { Mind: "melee.statewood.json" },
    },
  ]);

  await press(page, "Open the linked graph");
  await step(page);
  await page.getByRole("treeitem", { name: /^Dead/ }).first().click();
  await expect(page.locator(".check").first()).toContainText("hp stands for health");
  await page.getByRole("treeitem", { name: /^Mind/ }).first().click();
  await expect(inspectorOf(page)).toContainText("Here it runs melee.statewood.json instead.");
  await press(page, "Open the linked graph");
  await expect(canvasOf(page)).toContainText("Swing");
});
