import { expect, test } from "./fixtures.ts";
import { button, exported, startWith } from "./gestures/app.ts";

const HUNTER = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", position: "vector", foe: "Actor" } } },
  owner: "Actor",
  objects: { self: { foe: "wolf" }, wolf: { hp: 9 } },
  root: {
    id: "Hunter",
    children: [{ id: "Wait", transitions: [{ to: "Pounce", when: "self.foe.hp < 5" }] }, { id: "Pounce" }],
  },
  scenarios: [
    {
      name: "pounces on the weak",
      objects: { wolf: { position: [4, 0], foe: "self" } },
      steps: [{ expect: { leaves: ["Wait"] } }, { expect: { leaves: ["Pounce"] } }],
    },
  ],
};

test("a step of a scenario sets an object's field without JSON", async ({ page }) => {
  await startWith(page, HUNTER);
  await page.getByRole("tab", { name: /Scenarios/ }).click();
  await button(page, "Edit pounces on the weak").click();
  const editor = page.getByRole("dialog", { name: "Scenario" });
  await expect(editor.getByRole("img", { name: /fail/i })).toBeVisible();
  await editor.getByRole("row", { name: "Step 2" }).getByRole("button", { name: "field" }).click();
  await page.getByRole("option", { name: "wolf.hp" }).click();
  await editor.getByLabel("wolf.hp", { exact: true }).fill("4");
  await page.keyboard.press("Enter");
  await expect(editor.getByRole("img", { name: /pass/i })).toBeVisible();
  await editor.getByRole("button", { name: "Close" }).click();
  const { scenarios } = JSON.parse(await exported(page, "Save to a file"));
  expect(scenarios[0].steps[1].objects).toEqual({ wolf: { hp: 4 } });
});
