import { expect, test } from "./fixtures.ts";
import { controlsOf, exported, startWith, step } from "./gestures/app.ts";
import { canvasOf } from "./gestures/canvas.ts";
import { chooseOption, declareVariable, fieldOf, fillCode, inspectorOf, press } from "./gestures/inspector.ts";

const OGRE = {
  statewood: 1,
  root: {
    id: "Ogre",
    tree: {
      id: "Ever",
      kind: "repeat",
      child: { id: "Round", kind: "invert", child: { id: "Brood", kind: "action" } },
    },
  },
};

test("a map is declared, gone through by an each, and changed during the run", async ({ page }) => {
  await startWith(page, OGRE);
  await declareVariable(page, "hate", { type: "map" });
  await chooseOption(page, "Type: keys", "text");
  for (const [row, key] of ["knight", "archer"].entries()) {
    await press(page, "Add to Starts as");
    await fillCode(page, `Key of Starts as ${row + 1}`, key);
  }
  await fillCode(page, "Value of Starts as 1", "5");
  await fillCode(page, "Key of Starts as 2", "knight");
  await expect(inspectorOf(page)).toContainText("“knight” is already a key.");
  await page.keyboard.press("Escape");

  await page.getByRole("treeitem", { name: /^Round/ }).click();
  await chooseOption(page, "Kind", "For each");
  await fillCode(page, "List", "hate");
  await page.getByRole("treeitem", { name: /^Brood/ }).click();
  await fillCode(page, "Every tick", "let k = 1; hate[item] += k");
  await fieldOf(page, "Every tick").click();
  await page.keyboard.press("End");
  await page.keyboard.press("F2");
  await page.keyboard.type("more");
  await page.keyboard.press("Enter");
  await page.getByRole("treeitem", { name: /^Round/ }).click();
  await fillCode(page, "Item", "foe");
  await expect(canvasOf(page)).toContainText("foe in hate");

  const shown = (row: number) => controlsOf(page).getByRole("textbox", { name: `Value of hate ${row}` });
  await page.getByRole("button", { name: "Reset the run" }).click();
  await step(page);
  await expect(shown(1)).toHaveValue("6");
  await expect(controlsOf(page).locator(".context-value")).toContainText(/foe.*"archer"/);
  await controlsOf(page).getByRole("button", { name: "Remove hate 1" }).click();
  await step(page);
  await expect(shown(1)).toHaveValue("2");

  expect(JSON.parse(await exported(page, "Save to a file"))).toMatchObject({
    statewood: 2,
    blackboard: {
      hate: {
        type: "map<string, number>",
        default: [
          ["knight", 5],
          ["archer", 0],
        ],
      },
    },
    root: {
      tree: { child: { kind: "each", each: "foe", in: "hate", child: { update: "let more = 1; hate[foe] += more" } } },
    },
  });
});
