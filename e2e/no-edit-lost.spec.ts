// No edit is lost, whoever made it: the user, another tab, or something that changes the disk.
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { serve } from "../src/cli/testing/serve.ts";
import { attach } from "../src/live/node.ts";
import { load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import {
  button,
  crumbsOf,
  fromMenu,
  noticeOf,
  pick,
  rowsOf,
  setValue,
  titleOfGraph,
  variableOf,
} from "./gestures/app.ts";
import { addState, boxOf, canvasOf, pointOf, settled, spot, titleOf } from "./gestures/canvas.ts";
import { bannerOf, entryOf, fileAction, filesOf, saved, showFiles, typeFileName } from "./gestures/files.ts";
import { fieldOf } from "./gestures/inspector.ts";

const GUARD = "guard.statewood.json";
const ATTACK = "parts/attack.statewood.json";
const blackboard = { hp: { type: "number", default: 5 } };

function graph(states: (string | object)[], keys = {}) {
  const children = states.map((state) => (typeof state === "string" ? { id: state } : state)) as { id: string }[];
  const layout = Object.fromEntries(children.map(({ id }, index) => [id, { x: index * 240, y: 0 }]));
  return { statewood: 2, blackboard, ...keys, root: { id: "Root", children }, layout };
}

const LINKED = { [GUARD]: graph([{ id: "Fight", link: ATTACK }, "Rest"]), [ATTACK]: graph(["Swing"]) };

async function open(page: Page, path = GUARD): Promise<void> {
  await page.goto(`/#file=${path}`);
  await settled(page);
  await showFiles(page);
}

async function typeNote(page: Page, word: string): Promise<void> {
  await fieldOf(page, "Note").click();
  await page.keyboard.type(word);
  await saved(page);
}

const undo = (page: Page): Promise<void> => page.keyboard.press("ControlOrMeta+Z");
const goInto = (page: Page, id: string): Promise<void> => titleOf(page, id).dblclick({ position: { x: 2, y: 2 } });

test.describe("undo takes back only the user's own change", () => {
  test("after a linked file has changed on disk", async ({ page, folder }) => {
    folder.write(LINKED);
    await open(page);
    await typeNote(page, "mine");
    folder.write({ [ATTACK]: graph(["Swing", "Theirs"]) });
    await expect(noticeOf(page)).toContainText("reloaded");
    await undo(page);
    await expect.poll(() => folder.read(GUARD)).not.toContain("mine");
    expect(folder.read(ATTACK)).toContain("Theirs");
  });

  test("after the same file has changed on disk", async ({ page, folder }) => {
    folder.write({ [GUARD]: graph(["Idle"]) });
    await open(page);
    await typeNote(page, "mine");
    folder.write({ [GUARD]: graph(["Idle", "Theirs"], { note: "mine" }) });
    await expect(boxOf(page, "Theirs")).toBeAttached();
    await undo(page);
    await expect.poll(() => folder.read(GUARD)).not.toContain("mine");
    expect(folder.read(GUARD)).toContain("Theirs");
    await page.keyboard.press("ControlOrMeta+Shift+Z");
    await expect.poll(() => folder.read(GUARD)).toMatch(/mine.*Theirs/s);
  });

  test("after another tab's edit, and a clash is shown as a conflict", async ({ page, context, folder }) => {
    folder.write({ [GUARD]: graph(["Idle"]) });
    await open(page);
    await typeNote(page, "mine");
    await addState(page, "Mine", await spot(page, 0.15, 0.85));
    await saved(page);
    const other = await context.newPage();
    await open(other);
    await typeNote(other, "ours");
    await addState(other, "Theirs", await spot(other, 0.8, 0.85));
    await expect(boxOf(page, "Theirs")).toBeAttached();
    await undo(page);
    await expect(boxOf(other, "Mine")).not.toBeAttached();
    expect(folder.read(GUARD)).toContain("Theirs");
    await undo(page);
    await expect(page.getByRole("tabpanel", { name: "Changes" })).toContainText("ours");
    await expect.poll(() => folder.read(GUARD)).toMatch(/mergeConflicts.*ours/s);
  });
});

test.describe("a field that has the focus", () => {
  test("shows a change on disk, and typing carries on from it", async ({ page, folder }) => {
    folder.write({ [GUARD]: graph(["Idle"]) });
    await open(page);
    await typeNote(page, "mine");
    folder.write({ [GUARD]: graph(["Idle"], { note: "theirs" }) });
    await expect(fieldOf(page, "Note")).toHaveValue("theirs");
    await page.keyboard.type("!");
    await expect.poll(() => folder.read(GUARD)).toContain('"theirs!"');
  });

  test("on the canvas shows a change on disk too", async ({ page, folder }) => {
    const version = (text: string, when: string) => {
      const plain = graph([{ id: "Idle", transitions: [{ to: "Flee", when }] }, "Flee"]);
      return { [GUARD]: { ...plain, layout: { ...plain.layout, Root: { notes: { n: { x: 0, y: 120, text } } } } } };
    };
    folder.write(version("first", "hp < 1"));
    await open(page);
    await canvasOf(page).getByRole("note").dblclick();
    await expect(page.locator(":focus")).toHaveValue("first");
    folder.write(version("theirs", "hp < 1"));
    await expect(page.locator(":focus")).toHaveValue("theirs");
    await page.keyboard.press("Enter");
    const label = await pointOf(canvasOf(page).getByText("hp < 1"));
    await page.mouse.dblclick(label.x, label.y);
    await expect(page.locator(":focus")).toHaveText("hp < 1");
    folder.write(version("theirs", "hp < 2"));
    await expect(page.locator(":focus")).toHaveText("hp < 2");
    await page.keyboard.press("Enter");
    await expect(canvasOf(page).getByText("hp < 2")).toBeVisible();
    await saved(page);
    expect(folder.read(GUARD)).toContain("hp < 2");
  });

  test("tells of a change that text not yet applied would replace", async ({ page, folder }) => {
    const guarded = (canEnter: string) => ({ [GUARD]: graph([{ id: "Idle", canEnter }]) });
    folder.write(guarded("hp > 1"));
    await open(page);
    await titleOf(page, "Idle").click();
    const field = page.locator(".expression-field", { hasText: "hp >" });
    await field.getByRole("textbox").click();
    await page.keyboard.press("End");
    await page.keyboard.type("00");
    folder.write(guarded("hp > 2"));
    await expect(field.getByRole("alert")).toContainText("Changed elsewhere to “hp > 2”");
    await page.keyboard.press("Escape");
    await expect(field).toHaveText("hp > 2");
    expect(folder.read(GUARD)).toContain("hp > 2");
  });
});

test.describe("what is selected or being typed", () => {
  const [MINE, THEIRS] = [
    { to: "B", when: "hp < 1" },
    { to: "C", when: "hp > 9" },
  ];
  const withA = (keys: object, before: string[] = []) => ({
    [GUARD]: graph([...before, { id: "A", ...keys }, "B", "C"]),
  });
  const stateIn = (text: string) => JSON.parse(text).root.children.at(-3);
  const rowOf = (page: Page, key: string) => page.locator(`[data-row="${key}"]`);

  async function selectRow(page: Page, key: string): Promise<void> {
    await page.goto(`/#file=${GUARD}`);
    await settled(page);
    await rowOf(page, key).click();
  }

  async function typeAtEnd(page: Page): Promise<void> {
    await expect(page.locator(".cm-content:focus")).toBeVisible();
    await page.keyboard.press("End");
    await page.keyboard.type("234");
  }

  async function typeIn(page: Page, field: string): Promise<void> {
    await fieldOf(page, field).and(page.locator(".cm-content")).click();
    await typeAtEnd(page);
  }

  test("is still the same transition after another is put before it", async ({ page, folder }) => {
    folder.write(withA({ transitions: [MINE] }));
    await selectRow(page, "A/0");
    folder.write(withA({ transitions: [THEIRS, MINE] }));
    await expect(noticeOf(page)).toContainText("reloaded");
    await page.keyboard.press("Delete");
    await expect.poll(() => stateIn(folder.read(GUARD)).transitions).toEqual([THEIRS]);
  });

  const WAYS: Record<string, (page: Page) => Promise<void>> = {
    inspector: (page) => fieldOf(page, "When").and(page.locator(".cm-content")).click(),
    outline: (page) => page.keyboard.press("F2"),
    async canvas(page) {
      const label = await pointOf(canvasOf(page).getByText("hp < 1"));
      await page.mouse.dblclick(label.x, label.y);
    },
  };
  for (const [where, begin] of Object.entries(WAYS)) {
    test(`in the ${where} follows its transition, and is given back if that goes`, async ({ page, folder }) => {
      folder.write(withA({ transitions: [MINE] }));
      await selectRow(page, "A/0");
      await begin(page);
      await typeAtEnd(page);
      folder.write(withA({ transitions: [THEIRS, MINE] }));
      await expect(noticeOf(page)).toContainText("reloaded");
      await page.keyboard.press("Enter");
      await expect
        .poll(() => stateIn(folder.read(GUARD)).transitions)
        .toEqual([THEIRS, { to: "B", when: "hp < 1234" }]);

      await settled(page);
      await begin(page);
      await typeAtEnd(page);
      folder.write(withA({ transitions: [THEIRS] }));
      await expect(noticeOf(page)).toContainText(/not applied.*hp < 1234234/s);
      await saved(page);
      expect(stateIn(folder.read(GUARD)).transitions).toEqual([THEIRS]);
    });
  }

  for (const [list, mine, theirs] of [
    ["timers", { after: 1, do: "hp = 1" }, { every: 2, do: "hp = 9" }],
    ["listen", { event: "hit", do: "hp = 1" }, { event: "heal", do: "hp = 9" }],
  ] as const) {
    test(`follows its item in ${list}`, async ({ page, folder }) => {
      folder.write(withA({ [list]: [mine] }));
      await selectRow(page, "A");
      await page.locator(".cm-content", { hasText: "hp = 1" }).click();
      await typeAtEnd(page);
      folder.write(withA({ [list]: [theirs, mine] }, ["First"]));
      await expect(noticeOf(page)).toContainText("reloaded");
      await page.keyboard.press("Enter");
      await expect.poll(() => stateIn(folder.read(GUARD))[list]).toEqual([theirs, { ...mine, do: "hp = 1234" }]);
    });
  }

  test("follows a state that is renamed elsewhere", async ({ page, folder }) => {
    folder.write(withA({ canEnter: "hp > 1" }));
    await selectRow(page, "A");
    await typeIn(page, "Can start when");
    folder.write(withA({ id: "Z", canEnter: "hp > 1" }));
    await expect(noticeOf(page)).toContainText("reloaded");
    await page.keyboard.press("Enter");
    await expect.poll(() => stateIn(folder.read(GUARD))).toEqual({ id: "Z", canEnter: "hp > 1234" });
  });

  test("is saved by Save now, and kept when the page is reloaded", async ({ page, folder }) => {
    folder.write(withA({ canEnter: "hp > 1" }));
    await selectRow(page, "A");
    await typeIn(page, "Can start when");
    await page.keyboard.press("ControlOrMeta+S");
    await expect.poll(() => stateIn(folder.read(GUARD)).canEnter).toBe("hp > 1234");
    await saved(page);
    await page.keyboard.type("5");
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    await expect.poll(() => stateIn(folder.read(GUARD)).canEnter).toBe("hp > 12345");
  });
});

test("a tab follows a file that another tab renames, with its steps to undo", async ({ page, context, folder }) => {
  folder.write(LINKED);
  await open(page);
  await typeNote(page, "mine");
  const other = await context.newPage();
  await open(other);
  await fileAction(other, "guard", "Rename or move");
  await typeFileName(other, "town/sentry");
  await expect(titleOfGraph(page)).toHaveText("sentry");
  await expect.poll(() => folder.read("town/sentry.statewood.json")).toContain(`../${ATTACK}`);
  await saved(page);
  await expect(crumbsOf(page).last()).toHaveText("Swing");
  await undo(page);
  await expect.poll(() => folder.read("town/sentry.statewood.json")).not.toContain("mine");
  expect(folder.list()).toEqual([ATTACK, "town/sentry.statewood.json"]);
});

test.describe("a link follows a move that was made while it was away", () => {
  async function moveAttack(page: Page): Promise<void> {
    await entryOf(page, "attack").click();
    await fileAction(page, "attack", "Rename or move");
    await typeFileName(page, "moves/slash");
    await expect(titleOfGraph(page)).toHaveText("slash");
    await saved(page);
  }

  test("in a restored graph", async ({ page, folder }) => {
    folder.write(LINKED);
    await open(page);
    await fileAction(page, "guard", "Delete");
    await moveAttack(page);
    await expect.poll(folder.list).toEqual(["moves/slash.statewood.json"]);
    await page.reload();
    await entryOf(page, "Restore guard").click();
    await expect.poll(() => folder.read(GUARD)).toContain("moves/slash");
  });

  test("in a state that undo brings back", async ({ page, folder }) => {
    folder.write(LINKED);
    await open(page);
    await titleOf(page, "Fight").click({ position: { x: 2, y: 2 } });
    await page.keyboard.press("Delete");
    await moveAttack(page);
    await typeNote(page, "later");
    await entryOf(page, "guard").click();
    await undo(page);
    await expect.poll(() => folder.read(GUARD)).toContain("moves/slash");
  });
});

test("a move and a rename name the file that they could not read", async ({ page, folder }) => {
  folder.write({ ...LINKED, "boss.statewood.json": `<<<<<<< HEAD\n${JSON.stringify(LINKED[GUARD])}` });
  await open(page);
  await fileAction(page, "attack", "Rename or move");
  await typeFileName(page, "slash");
  await expect(noticeOf(page)).toContainText("boss.statewood.json cannot be read, so any links");
  await variableOf(page, "hp").press("F2");
  await page.keyboard.type("life");
  await page.keyboard.press("Enter");
  await expect(noticeOf(page)).toContainText("boss.statewood.json cannot be read, so any use");
});

test("undoing an extract removes its file, and redoing it brings that back", async ({ page, folder }) => {
  folder.write({ [GUARD]: graph([{ id: "Fight", next: "stay", children: [{ id: "Swing" }] }]) });
  await open(page);
  await titleOf(page, "Fight").click({ button: "right" });
  await page.getByRole("menuitem", { name: /Extract/ }).click();
  await expect.poll(folder.list).toEqual(["fight.statewood.json", GUARD]);
  await undo(page);
  await expect.poll(folder.list).toEqual([GUARD]);
  await page.keyboard.press("ControlOrMeta+Shift+Z");
  await expect.poll(() => folder.read("fight.statewood.json")).toContain("Swing");
});

test("undo after deleting a file brings that file back, and nothing else", async ({ page, folder }) => {
  folder.write({ ...LINKED, "wolf.statewood.json": graph(["Howl"]) });
  const wolf = folder.read("wolf.statewood.json");
  await open(page);
  await typeNote(page, "mine");
  for (const name of ["wolf", "guard"]) {
    await fileAction(page, name, "Delete");
    await expect.poll(folder.list).toHaveLength(2);
    await undo(page);
    await expect.poll(folder.list).toHaveLength(3);
  }
  await expect(titleOfGraph(page)).toHaveText("guard");
  await expect(filesOf(page).getByText("Recently deleted")).toBeHidden();
  expect([folder.read(GUARD), folder.read("wolf.statewood.json")]).toEqual([expect.stringContaining("mine"), wolf]);
});

test("a file that can no longer be read is a problem, and its old version is not exported", async ({
  page,
  folder,
}) => {
  folder.write(LINKED);
  await open(page);
  const good = folder.read(ATTACK);
  for (const [damaged, reason] of [
    [`<<<<<<< HEAD\n${good}`, /merge/],
    [good.replace(":", ""), /Line 2/],
  ] as const) {
    folder.write({ [ATTACK]: damaged });
    await expect(await rowsOf(page, "Problems")).toContainText([reason]);
    await fromMenu(page, "Export for the game");
    await expect(noticeOf(page)).toContainText(/Not exported.*attack.statewood.json" cannot be read/);
  }
  folder.write({ [ATTACK]: good, [GUARD]: "<<<<<<< HEAD\n{}" });
  await expect(bannerOf(page)).toContainText("can no longer be read");
  await fromMenu(page, "Export for the game");
  await expect(noticeOf(page)).toContainText(`Not exported: ${GUARD} can no longer be read`);
});

test("edits still go to the game after a watched graph's file is moved", async ({ page, folder, server }) => {
  const sentry = graph(["Idle"], { blackboard: { range: { type: "number", default: 8, const: true } } });
  folder.write({ [GUARD]: sentry });
  await open(page);
  const sentries = load(sentry as never).group();
  const agent = sentries.spawn();
  const attachment = attach({ sentries }, { name: "Castle", port: Number(new URL(server.url).port), control: true });
  const loop = setInterval(() => sentries.tick(1 / 60), 16);
  try {
    await page.getByRole("tab", { name: "Game" }).click();
    await page
      .getByRole("button", { name: /^sentries/ })
      .first()
      .click();
    const bar = page.getByRole("region", { name: "Watched agent" });
    await expect(bar).toContainText("Saved edits go to the game");
    await showFiles(page);
    await fileAction(page, "guard", "Rename or move");
    await typeFileName(page, "sentry");
    await setValue(page, "range", 30);
    await expect.poll(() => agent.blackboard.range).toBe(30);

    renameSync(join(folder.root, "sentry.statewood.json"), join(folder.root, "watch.statewood.json"));
    await expect(titleOfGraph(page)).toHaveText("watch");
    await setValue(page, "range", 40);
    await expect.poll(() => agent.blackboard.range).toBe(40);
    rmSync(join(folder.root, "watch.statewood.json"));
    await expect(bar).toContainText("No edits go to the game");
  } finally {
    clearInterval(loop);
    attachment.close();
  }
});

test("of several files opened at once, the good ones open and each refused one is named", async ({ page, folder }) => {
  await page.goto("/");
  await pick(page, {
    "broken.scxml": "<scxml><state",
    "door.mmd": "stateDiagram-v2\n[*] --> Shut",
    "empty.statewood.json": "",
    "cut.statewood.json": '{ "statewood": 1,',
    [GUARD]: graph(["Idle"]),
  });
  await expect(titleOfGraph(page)).toHaveText("guard");
  await expect(noticeOf(page)).toContainText(
    /broken.scxml: .*empty.statewood.json: .*empty.*cut.statewood.json: .*cut off/,
  );
  await expect.poll(folder.list).toEqual(["door.statewood.json", GUARD]);
});

test.describe(() => {
  test.use({ expectedErrors: /^(Failed to load resource|WebSocket connection).*\/api\// });

  test("unsaved edits and deleted files belong to the folder, whatever the port", async ({
    context,
    folder,
    server,
    command,
  }) => {
    folder.write({ [GUARD]: graph(["Idle"]), "wolf.statewood.json": graph(["Howl"]) });
    chmodSync(join(folder.root, GUARD), 0o444);
    let page = await context.newPage();
    await open(page);
    await fileAction(page, "wolf", "Delete");
    await addState(page, "Locked", await spot(page, 0.15, 0.85));
    await expect(bannerOf(page)).toContainText("read-only");
    await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes("unsaved")));
    await page.close();
    await server.stop();
    expect(folder.read(".statewood/.gitignore")).toBe("*\n");

    folder.write({ [`../other/${GUARD}`]: graph(["Idle"]) });
    await server.start(join(folder.root, "../other"));
    page = await context.newPage();
    await open(page);
    await saved(page);
    await expect(boxOf(page, "Locked")).not.toBeAttached();
    await expect(entryOf(page, "Restore wolf")).toBeHidden();

    chmodSync(join(folder.root, GUARD), 0o644);
    const elsewhere = await serve(command, [folder.root, "--port", "0"]);
    try {
      await page.goto(elsewhere.url);
      await showFiles(page);
      await entryOf(page, "Restore wolf").click();
      await expect.poll(() => folder.read(GUARD) + folder.read("wolf.statewood.json")).toMatch(/Locked.*Howl/s);
      await page.close();
    } finally {
      await elsewhere.kill();
    }
  });

  test("a deletion that the disk refuses is taken back, with the reason", async ({ page, folder }) => {
    folder.write(LINKED);
    chmodSync(join(folder.root, ATTACK), 0o444);
    await open(page);
    await fileAction(page, "attack", "Delete");
    await expect(noticeOf(page)).toContainText(/Could not delete.*read-only/);
    await expect(entryOf(page, "attack")).toBeVisible();
    await expect(entryOf(page, "Restore parts/attack")).toBeHidden();
  });
});

test("a folder is renamed, moved, deleted and restored, each as one step", async ({ page, folder }) => {
  folder.write({
    ...LINKED,
    "parts/dodge.statewood.json": graph(["Roll"]),
    "town/baker.statewood.json": graph(["Bake"]),
  });
  mkdirSync(join(folder.root, "empty"));
  const [paths, guard] = [folder.list(), folder.read(GUARD)];
  await open(page);
  await goInto(page, "Fight");
  await fileAction(page, "parts", "Rename or move");
  await expect(filesOf(page).getByRole("textbox", { name: "Folder name" })).toBeFocused();
  await page.keyboard.type("招式");
  await page.keyboard.press("Enter");
  await expect.poll(() => folder.read(GUARD)).toContain("招式/attack");
  await expect(boxOf(page, "Swing")).toBeVisible();
  expect(["parts", "empty"].map((name) => existsSync(join(folder.root, name)))).toEqual([false, true]);
  await undo(page);
  await expect.poll(() => [folder.list(), folder.read(GUARD)]).toEqual([paths, guard]);

  await entryOf(page, "parts").dragTo(entryOf(page, "town"));
  await expect.poll(() => folder.read(GUARD)).toContain("town/parts/attack");
  await fileAction(page, "town", "Delete");
  await expect.poll(folder.list).toEqual([GUARD]);
  await page.reload();
  await entryOf(page, "Restore town/").click();
  await expect.poll(folder.list).toHaveLength(4);
  await expect(crumbsOf(page).last()).toHaveText("Swing");
});

test("a carried copy of a linked graph says that it is one, and can give way to the file", async ({ page, folder }) => {
  folder.write({ ...LINKED, [GUARD]: { ...LINKED[GUARD], graphs: { [ATTACK]: graph(["Carried"]) } } });
  await open(page);
  await goInto(page, "Fight");
  await expect(boxOf(page, "Carried")).toBeVisible();
  await expect(bannerOf(page)).toContainText(`carries its own copy of ${ATTACK}`);
  await button(page, "Use the file instead").click();
  await expect(boxOf(page, "Swing")).toBeAttached();
  await expect(bannerOf(page)).toBeHidden();
  await expect.poll(() => folder.read(GUARD)).not.toContain("Carried");
});
