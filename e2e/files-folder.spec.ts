// The editor over a real folder.
import { chmodSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures.ts";
import { button, crumbsOf, exported, noticeOf, titleOfGraph, variableOf } from "./gestures/app.ts";
import { addState, boxOf, settled, spot, titleOf } from "./gestures/canvas.ts";
import { bannerOf, entryOf, fileAction, filesOf, nudge, saved, showFiles, typeFileName } from "./gestures/files.ts";
import { inspectorOf, press } from "./gestures/inspector.ts";

const GUARD = "guard.statewood.json";
const ATTACK = "parts/attack.statewood.json";
const blackboard = { hp: { type: "number", default: 5 } };

function graph(ids: string[], keys = {}) {
  const layout = Object.fromEntries(ids.map((id, index) => [id, { x: index * 240, y: 0 }]));
  return { statewood: 1, ...keys, root: { id: "Root", children: ids.map((id) => ({ id })) }, layout };
}

const linking = (link: string) => ({
  statewood: 1,
  blackboard,
  root: { id: "Root", children: [{ id: "Fight", link, canEnter: "hp > 0" }, { id: "Rest" }] },
});
const attack = {
  statewood: 1,
  blackboard,
  root: { id: "Attack", children: [{ id: "Swing", canEnter: "hp > 1" }, { id: "Block" }] },
};

/** `hp` has become `life`, and is left only as the old name that saves need. */
const isRenamed = (text) => /life > /.test(text) && !/hp/.test(text.replace(/"formerly": \["hp"\]/, ""));

test("opening writes nothing, a move changes one line, and a change on disk reloads", async ({ page, folder }) => {
  folder.write({ [GUARD]: graph(["Idle", "Alert"], { studio: { owner: "李" } }) });
  const before = folder.read(GUARD).replaceAll("\n", "\r\n");
  const byHand = `// Mine\n${JSON.stringify({ ...graph(["A", "B"]), layout: undefined })}`;
  folder.write({ [GUARD]: before, "hand.statewood.json": byHand, "cut.statewood.json": "{" });
  await page.goto("/#file=hand.statewood.json");
  await settled(page);
  await page.keyboard.press("ControlOrMeta+s");
  await saved(page);
  expect(folder.read("hand.statewood.json")).toBe(byHand);
  await nudge(page, "A");
  await expect.poll(() => folder.read("hand.statewood.json")).toMatch(/"note": "Mine"/);
  await showFiles(page);
  await entryOf(page, "guard").click();
  await entryOf(page, "hand").click();
  await button(page, "Undo").click();
  await expect.poll(() => folder.read("hand.statewood.json")).toBe(byHand);

  await filesOf(page).getByText("cut").click();
  await expect(noticeOf(page)).toContainText(/Could not open cut.*cut off/);
  await entryOf(page, "guard").click();
  await nudge(page, "Alert");
  await saved(page);
  const changed = folder
    .read(GUARD)
    .split("\n")
    .filter((line, index) => line !== before.split("\n")[index]);
  expect(changed).toEqual([expect.stringMatching(/"Alert": \{ "x"/)]);

  folder.write({ [GUARD]: graph(["Idle", "Pulled"]) });
  await expect(boxOf(page, "Pulled")).toBeVisible();
  folder.write({ [GUARD]: "<<<<<<< HEAD\n{}" });
  await expect(bannerOf(page)).toContainText("can no longer be read");
  await nudge(page, "Pulled");
  await expect(bannerOf(page)).toContainText("The other version cannot be read");
  await button(page, "Take theirs").click();
  await saved(page);
  expect(folder.read(GUARD)).toBe("<<<<<<< HEAD\n{}");
  rmSync(join(folder.root, GUARD));
  await expect(bannerOf(page)).toContainText("deleted or moved elsewhere");

  for (const name of ["hand", "guard"]) await fileAction(page, name, "Delete");
  await expect(titleOfGraph(page)).toHaveText("Dungeon guard");
  expect(folder.list()).toEqual(["cut.statewood.json"]);
});

test("linked files run, take their own edits, share renames, and are exported as one", async ({ page, folder }) => {
  const [BOSS, LONER] = ["bosses/boss.statewood.json", "loner.statewood.json"];
  folder.write({ [GUARD]: linking(ATTACK), [BOSS]: linking(`../${ATTACK}`), [ATTACK]: attack, [LONER]: attack });
  const read = () => [GUARD, BOSS, ATTACK, LONER].map(folder.read);
  const before = read();
  await page.goto(`/#file=${GUARD}`);
  await expect(crumbsOf(page)).toHaveText(["Root", "Fight", "Attack", "Swing"]);
  expect(JSON.parse(await exported(page, "Export for the game"))).toEqual({
    $schema: expect.stringMatching(/^urn:statewood:export:/),
    ...linking(ATTACK),
    statewood: 2,
    graphs: { [ATTACK]: attack },
  });

  await variableOf(page, "hp").press("F2");
  await page.keyboard.type("life");
  await page.keyboard.press("Enter");
  await expect(noticeOf(page)).toContainText(`Also renamed in ${BOSS}`);
  await saved(page);
  expect(read().map(isRenamed)).toEqual([true, true, true, false]);
  await button(page, "Undo").click();
  await expect.poll(read).toEqual(before);
  await button(page, "Redo").click();
  await expect.poll(() => folder.read(BOSS)).toContain("life");
  await button(page, "Undo").click();
  await expect.poll(read).toEqual(before);

  await titleOf(page, "Fight").dblclick({ position: { x: 2, y: 2 } });
  await expect(boxOf(page, "Swing")).toHaveAttribute("data-activity", "leaf");
  await settled(page);
  await addState(page, "Dodge", await spot(page, 0.2, 0.88));
  await saved(page);
  expect(read()).toEqual([before[0], before[1], expect.stringContaining("Dodge"), before[3]]);
  folder.write({ [ATTACK]: folder.read(ATTACK).replaceAll("Dodge", "Roll") });
  await expect(boxOf(page, "Roll")).toBeVisible();
});

test("files are found, made, renamed with their links, duplicated, deleted and restored", async ({ page, folder }) => {
  const crowd = Array.from({ length: 48 }, (_, index) => [`town/npc-${index}.statewood.json`, graph(["Idle"])]);
  folder.write({ [GUARD]: linking(ATTACK), [ATTACK]: attack, ...Object.fromEntries(crowd) });
  const outsideTown = () => folder.list().filter((name) => !name.startsWith("town/"));
  await page.goto("/");
  await showFiles(page);
  await filesOf(page).getByRole("searchbox").fill("town 47");
  await page.keyboard.press("Enter");
  await expect(titleOfGraph(page)).toHaveText("npc-47");
  await filesOf(page).getByRole("searchbox").clear();
  await entryOf(page, "town").click();
  await entryOf(page, "guard").click();

  await fileAction(page, "attack", "Rename or move");
  await typeFileName(page, "GUARD");
  await expect(filesOf(page).getByRole("alert")).toHaveText("Another file has this name");
  await typeFileName(page, "招式/劈砍");
  await expect.poll(() => folder.read(GUARD)).toContain('"link": "招式/劈砍.statewood.json"');
  await entryOf(page, "guard").dragTo(entryOf(page, "招式"));
  await expect.poll(() => folder.read(`招式/${GUARD}`)).toContain('"link": "劈砍.statewood.json"');
  await expect(crumbsOf(page)).toHaveText(["Root", "Fight", "Attack", "Swing"]);

  await fileAction(page, "guard", "Duplicate");
  await typeFileName(page, "captain");
  await expect(titleOfGraph(page)).toHaveText("captain");
  await entryOf(page, "New graph").click();
  await typeFileName(page, "scout");
  const all = ["captain", "scout", "招式/guard", "招式/劈砍"].map((name) => `${name}.statewood.json`);
  await expect.poll(outsideTown).toEqual(all);

  await entryOf(page, "captain").click();
  const before = folder.read(all[3]!);
  await fileAction(page, "劈砍", "Delete");
  await expect(button(page, "1 problem")).toBeVisible();
  await expect.poll(outsideTown).toEqual(all.slice(0, 3));
  await noticeOf(page).getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => folder.read(all[3]!)).toBe(before);
  await fileAction(page, "captain", "Delete");
  await expect(titleOfGraph(page)).toHaveText("scout");
  await page.reload();
  await entryOf(page, "Restore captain").click();
  await expect.poll(outsideTown).toEqual(all);
});

test("a file is kept for restoring before it is removed, in case the page closes", async ({ page, folder }) => {
  folder.write({ [GUARD]: graph(["Idle"]), [ATTACK]: attack });
  await page.goto("/");
  await showFiles(page);
  await page.route("**/api/file?*", (route) =>
    // The file goes, and the page never hears of it.
    route.request().method() === "DELETE" ? void route.fetch() : route.continue(),
  );
  await fileAction(page, "guard", "Delete");
  await expect.poll(() => folder.list()).toEqual([ATTACK]);
  await page.reload();
  await entryOf(page, "Restore guard").click();
  await expect.poll(() => folder.list()).toContain(GUARD);
});

/** The code editor is fetched a while after the page is, and would be asked for from a server that has stopped. */
const fullyLoaded = (page) =>
  page.waitForFunction(() =>
    performance.getEntriesByType("resource").some(({ name }) => /code-editor.*js$/.test(name)),
  );

test.describe("when saving fails", () => {
  test.use({ expectedErrors: /^(Failed to load resource|WebSocket connection).*\/api\// });

  test("the cause is shown, and the edit is saved when it can be", async ({ page, folder, server }) => {
    folder.write({ [GUARD]: graph(["Idle"]) });
    chmodSync(join(folder.root, GUARD), 0o444);
    await page.goto("/");
    await addState(page, "Locked", await spot(page, 0.15, 0.85));
    await expect(bannerOf(page)).toContainText("read-only");
    await page.reload();
    await expect(boxOf(page, "Locked")).toBeVisible();
    chmodSync(join(folder.root, GUARD), 0o644);
    await expect.poll(() => folder.read(GUARD)).toContain("Locked");

    await page.route("**/api/file?*", (route) => route.fulfill({ status: 507, json: { code: "full" } }));
    await nudge(page, "Idle");
    await expect(bannerOf(page)).toContainText("The disk is full");
    await server.stop();
    await page.unrouteAll();
    await addState(page, "Offline", await spot(page, 0.8, 0.85));
    await expect(bannerOf(page)).toContainText("server has stopped");

    mkdirSync(join(folder.root, "other"));
    await server.start(join(folder.root, "other"));
    await expect(bannerOf(page)).toContainText("another folder");
    await server.stop();
    await server.start();
    await saved(page);
    await expect(bannerOf(page)).toBeHidden();
    expect([folder.list(), folder.read(GUARD)]).toEqual([[GUARD], expect.stringContaining("Offline")]);
  });

  test("edits on both sides are merged, though the tab closes, and a clash is left to choose", async ({
    context,
    folder,
    server,
  }) => {
    const version = (note: string, ids: string[]) => ({ [GUARD]: graph(ids, { note }) });
    folder.write(version("first", ["Idle", "Old"]));
    let page = await context.newPage();
    await page.goto("/");
    await settled(page);
    await fullyLoaded(page);
    await server.stop();
    await page.getByRole("textbox", { name: "Note" }).fill("mine");
    await addState(page, "Mine", await spot(page, 0.15, 0.85));
    await expect(bannerOf(page)).toContainText(GUARD);
    await page.close();
    folder.write(version("theirs", ["Idle"]));
    await server.start();
    page = await context.newPage();
    await page.goto("/");
    await button(page, "Merge").click();
    await page
      .getByRole("tabpanel", { name: "Changes" })
      .getByRole("button", { name: /^Theirs/ })
      .click();
    await expect.poll(() => folder.read(GUARD)).toContain('"note": "theirs"');
    expect(JSON.parse(folder.read(GUARD)).root.children).toEqual([{ id: "Idle" }, { id: "Mine" }]);
    await expect(bannerOf(page)).toBeHidden();
  });

  test("both versions of a file that changed twice are kept, though the tab closes", async ({
    context,
    folder,
    server,
  }) => {
    folder.write({ [GUARD]: graph(["Idle"]) });
    let page = await context.newPage();
    await page.goto("/");
    const clash = async (mine: string, theirs: string) => {
      await settled(page);
      await fullyLoaded(page);
      await server.stop();
      await addState(page, mine, await spot(page, 0.15, 0.85));
      folder.write({ [GUARD]: graph([theirs]) });
      await server.start();
      await expect(bannerOf(page)).toContainText("changed both here and elsewhere");
      expect(folder.read(GUARD)).toContain(theirs);
    };
    await clash("Mine", "Theirs");
    await page.close();
    page = await context.newPage();
    await page.goto("/");
    await button(page, "Keep both").click();
    await expect(boxOf(page, "Theirs")).toBeVisible();
    await expect.poll(() => folder.read("guard-mine.statewood.json")).toContain("Mine");

    await clash("Ours", "Yours");
    await bannerOf(page).getByRole("button", { name: "Compare" }).click();
    await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("Yours");
    await button(page, "Keep mine").click();
    await expect.poll(() => folder.read(GUARD)).toContain("Ours");
    await showFiles(page);
    await entryOf(page, "Restore guard-theirs").click();
    await expect.poll(() => folder.read("guard-theirs.statewood.json")).toContain("Yours");
  });
});

test("a shared declaration is found and renamed across the folder, and uses follow a move", async ({
  page,
  folder,
}) => {
  const [GAME, BAT] = ["game.statewood.json", "cave/bat.statewood.json"];
  const using = (path: string, id: string, keys = {}) => ({
    statewood: 2,
    uses: [path],
    ...keys,
    root: { id: "Root", children: [{ id, canEnter: "alive and hp > 1" }] },
  });
  folder.write({
    [GAME]: { statewood: 2, blackboard, conditions: { alive: "hp > 0" } },
    [GUARD]: using(GAME, "Watch", { blackboard: { hp: { type: "number", default: 9 } } }),
    [BAT]: using(`../${GAME}`, "Hang"),
  });
  const read = () => [GAME, GUARD, BAT].map((path) => folder.read(path));
  const before = read();
  await page.goto(`/#file=${GUARD}`);
  await expect(crumbsOf(page)).toHaveText(["Root", "Watch"]);

  await variableOf(page, "hp").press("F2");
  await page.keyboard.type("life");
  await page.keyboard.press("Enter");
  await expect.poll(() => read().map(isRenamed)).toEqual([true, true, true]);
  expect(folder.read(GAME)).not.toContain("root");
  await button(page, "Undo").click();
  await expect.poll(read).toEqual(before);

  await variableOf(page, "hp").click();
  await press(page, "Find uses");
  await inspectorOf(page)
    .getByRole("button", { name: /bat\.statewood\.json/ })
    .click();
  await expect(crumbsOf(page)).toHaveText(["Root", "Hang"]);

  await showFiles(page);
  await fileAction(page, "game", "Rename or move");
  await typeFileName(page, "cave/world");
  await expect.poll(() => JSON.parse(folder.read(GUARD)).uses).toEqual(["cave/world.statewood.json"]);
  await expect.poll(() => JSON.parse(folder.read(BAT)).uses).toEqual(["world.statewood.json"]);
});
