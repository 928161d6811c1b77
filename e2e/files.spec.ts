import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.ts";
import {
  button,
  crumbsOf,
  drop,
  exported,
  fromMenu,
  noticeOf,
  openExample,
  pick,
  rowsOf,
  startWith,
  titleOfGraph,
} from "./gestures/app.ts";
import { addState, boxOf, settled, spot } from "./gestures/canvas.ts";
import { nudge } from "./gestures/files.ts";

const SENTRY = { statewood: 1, root: { id: "Root", children: [{ id: "Idle" }, { id: "Alert" }] } };

function nested(depth: number): object {
  return { id: `Level ${depth}`, ...(depth > 0 && { children: [nested(depth - 1)] }) };
}

test("a file that cannot be read says why, and leaves the open graph as it was", async ({ page }) => {
  await startWith(page, SENTRY);
  const unreadable = [
    ["empty.json", "", /empty/],
    ["cut.json", JSON.stringify(SENTRY, null, 2).slice(0, 60), /Line 5.*cut off/],
    ["future.json", { ...SENTRY, statewood: 3 }, /version.* 3/],
    ["deep.json", { statewood: 1, root: nested(70) }, /64/],
    ["package.json", { name: "game" }, /not a .*graph/],
  ] as const;
  for (const [name, content, cause] of unreadable) {
    await pick(page, { [name]: content });
    await expect(noticeOf(page)).toContainText(`Could not open ${name}`);
    await expect(noticeOf(page)).toContainText(cause);
    await expect(titleOfGraph(page)).toHaveText("opened");
    await expect(crumbsOf(page)).toHaveText(["Root", "Idle"]);
  }

  // From the disk, since sending this much to the browser is slow.
  const huge = test.info().outputPath("huge.json");
  writeFileSync(huge, Buffer.alloc(21 * 1024 * 1024, " "));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, "Open…")]);
  await chooser.setFiles(huge);
  await expect(noticeOf(page)).toContainText(/huge.json.*20 MB/);
});

test("a file with lesser errors opens with them marked, and saves with nothing lost", async ({ page }) => {
  const damaged = {
    statewood: 1,
    blackboard: { hp: { type: "number" } },
    root: {
      id: "Root",
      children: [
        { id: "Idle", entr: "hp = 1", transitions: [{ to: "Alret", when: "hpp < 1" }] },
        { id: "Alert", canEnter: "hp + 1", timers: "soon" },
        { id: "Idle" },
      ],
    },
  };
  await page.goto("/");
  await pick(page, { "damaged.statewood.json": damaged });
  await expect(noticeOf(page)).toContainText(/Opened with \d+ errors/);
  await expect(button(page, "Mend the errors to run this graph")).toBeVisible();
  await button(page, "Dismiss").click();

  const problems = await rowsOf(page, "Problems");
  for (const message of [
    /"Idle" is used twice/,
    /Idle › transition 1 › To .*Did you mean "Alert"/,
    /Idle › transition 1 › When .*Did you mean "hp"/,
    /Alert › Can start when expected .*boolean/,
    /Alert › Timers/,
    /unknown key "entr".*Did you mean "enter"/,
  ]) {
    await expect(problems.filter({ hasText: message })).toHaveCount(1);
  }
  await problems.getByRole("button", { name: /Alert › Can start when/ }).click();
  await expect(page.locator(":focus")).toHaveText("hp + 1");

  await fromMenu(page, "Export for the game");
  await expect(noticeOf(page)).toContainText("Not exported");
  const { layout, ...saved } = JSON.parse(await exported(page, "Save to a file"));
  expect(saved).toEqual(damaged);
});

test("a dropped file in UTF-16, with a comment, a trailing comma and awkward names, runs", async ({ page }) => {
  const text = `\ufeff{ "statewood": 1, "blackboard": { "__proto__": { "type": "number", "default": 3 } },\r
    "root": { "id": "constructor", "children": [\r
      // Starts here\r
      { "id": "巡逻", "transitions": [{ "to": "__proto__", "when": "__proto__ > 2" }] }, { "id": "__proto__" },\r
    ] } }`;
  await page.goto("/");
  await drop(page, { "notepad.json": Buffer.from(text, "utf16le") });
  await expect(noticeOf(page)).toContainText("Its comment is now a note.");
  await expect(crumbsOf(page)).toHaveText(["constructor", "巡逻"]);
  await expect(page.getByRole("textbox", { name: "__proto__", exact: true })).toHaveValue("3");
  await button(page, "Play").click();
  await expect(boxOf(page, "__proto__")).toHaveAttribute("data-activity", "leaf");
  expect(await exported(page, "Save to a file")).toContain('"note": "Starts here"');
});

test("work and panels survive a reload, and an example joins the folder only when it is edited", async ({
  page,
  folder,
}) => {
  await page.goto("/");
  await fromMenu(page, "New graph");
  const stageWidth = async () => Math.round((await page.getByRole("main").boundingBox())!.width);
  const besideInspector = await stageWidth();
  await fromMenu(page, "Panels", "Show or hide the right panels");
  await page.getByRole("tab", { name: "Log" }).click();
  await addState(page, "Sleep", await spot(page, 0.4, 0.4));
  const alone = await stageWidth();
  expect(alone).toBeGreaterThan(besideInspector);

  await page.reload();
  await expect(crumbsOf(page)).toHaveText(["Root", "Sleep"]);
  await expect(page.getByRole("tab", { name: "Log" })).toHaveAttribute("aria-selected", "true");
  expect(await stageWidth()).toBe(alone);
  await fromMenu(page, "Panels", "Show or hide the right panels");
  await expect.poll(stageWidth).toBe(besideInspector);

  await fromMenu(page, "New behaviour tree");
  await expect(boxOf(page, "Repeat")).toBeVisible();
  await expect.poll(folder.list).toEqual(["Untitled-2.statewood.json", "Untitled.statewood.json"]);
  await openExample(page, "Dungeon guard");
  await nudge(page, "Patrol");
  await expect.poll(folder.list).toContain("dungeon-guard.statewood.json");
});

test("linked graphs are supplied together or one by one, and exported as one file", async ({ page, folder }) => {
  const linking = (id: string, link: string) => ({ statewood: 1, root: { id, children: [{ id: `In ${id}`, link }] } });
  const boss = linking("Boss", "parts/combo.statewood.json");
  const combo = linking("Combo", "swing.statewood.json");
  const swing = { statewood: 1, root: { id: "Swing" } };
  const running = ["Boss", "In Boss", "Combo", "In Combo", "Swing"];

  await page.goto("/");
  await pick(page, { "swing.statewood.json": swing, "combo.statewood.json": combo, "boss.statewood.json": boss });
  await expect(crumbsOf(page)).toHaveText(running);

  const places = ["boss.statewood.json", "parts/combo.statewood.json", "parts/swing.statewood.json"];
  await expect.poll(folder.list).toEqual(places);

  rmSync(join(folder.root, "parts"), { recursive: true });
  await expect(await rowsOf(page, "Problems")).toContainText(['"parts/combo.statewood.json" was not found']);
  await pick(page, { "renamed.json": combo }, () => button(page, "Find the file…").click());
  await expect(await rowsOf(page, "Problems")).toContainText(['"parts/swing.statewood.json" was not found']);
  await drop(page, { "swing.statewood.json": swing });
  await expect(crumbsOf(page)).toHaveText(running);

  await expect.poll(folder.list).toEqual(places);
  expect(folder.read("boss.statewood.json")).not.toContain("graphs");

  await crumbsOf(page).getByText("In Combo").click();
  await settled(page);
  await expect(boxOf(page, "In Combo")).not.toHaveAttribute("data-activity", "inactive");
  expect(JSON.parse(await exported(page, "Export for the game"))).toEqual({
    $schema: expect.stringMatching(/^urn:statewood:export:/),
    ...boss,
    statewood: 2,
    graphs: { "parts/combo.statewood.json": combo, "parts/swing.statewood.json": swing },
  });
});

test("graphs opened together link to each other, though the folder has one of their names", async ({
  page,
  folder,
}) => {
  const linking = { statewood: 1, root: { id: "Root", children: [{ id: "L", link: "bite.statewood.json" }] } };
  folder.write({ "bite.statewood.json": SENTRY });
  await page.goto("/");
  await expect(boxOf(page, "Idle")).toBeVisible();
  const bite = { statewood: 1, root: { id: "New" } };
  await pick(page, { "wolf.statewood.json": linking, "bear.statewood.json": linking, "bite.statewood.json": bite });
  await expect(noticeOf(page)).toContainText("bite.statewood.json was added as bite-2.statewood.json");
  await expect(crumbsOf(page)).toHaveText(["Root", "L", "New"]);
  await expect.poll(folder.list).toHaveLength(4);
  for (const name of ["wolf", "bear"])
    expect(folder.read(`${name}.statewood.json`)).toContain('"bite-2.statewood.json"');
  expect(folder.read("bite-2.statewood.json")).toContain("New");
  expect(folder.read("bite.statewood.json")).toContain("Idle");
});

test("the outline of a graph that is opened starts at its top", async ({ page }) => {
  const children = Array.from({ length: 60 }, (_, index) => ({ id: `State ${index}` }));
  await startWith(page, { root: { id: "Root", children } });
  const rows = page.getByRole("treeitem");
  await rows.first().hover();
  await page.mouse.wheel(0, 2000);
  await expect(rows.last()).toHaveText(/State 59/);
  await openExample(page, "Dungeon guard");
  await expect(rows.first()).toHaveText(/^Guard/);
  await expect(rows.first()).toBeInViewport();
});
