// The example game, installed and started as its README says, played, and debugged from the editor.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { bundleCli } from "../scripts/bundle-cli.ts";
import { bundleLibrary } from "../scripts/bundle-library.ts";
import { expect, SITE, test } from "./fixtures.ts";
import { button, controlsOf, crumbsOf, setValue, step, titleOfGraph } from "./gestures/app.ts";
import { settled, titleOf } from "./gestures/canvas.ts";

test.use({ panels: { open: ["timeline", "why"] } });

let project = "";

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "statewood-dungeon-"));
  const isMade = (path) => ["node_modules", "graphs", "public", "dist"].includes(basename(path));
  cpSync("examples/dungeon", project, { recursive: true, filter: (path) => !isMade(path) });
  const installed = join(project, "node_modules/statewood");
  mkdirSync(installed, { recursive: true });
  cpSync("package.json", join(installed, "package.json"));
  await Promise.all([bundleLibrary(join(installed, "dist")), bundleCli(join(installed, "dist/cli.js"))]);
  symlinkSync(resolve(SITE), join(installed, "dist/editor"), "junction");
  for (const name of ["phaser", "vite"])
    symlinkSync(resolve("node_modules", name), join(project, "node_modules", name), "junction");
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the game is played, and its guard is debugged while it runs", async ({ page: editor, context }) => {
  test.slow();
  const port = process.env.STATEWOOD_PORT ? Number(process.env.STATEWOOD_PORT) + 4 : 0;
  const started = spawn(process.execPath, ["run.js", "start", "--port", `${port && port + 1}`], {
    cwd: project,
    env: { ...process.env, PORT: `${port}` },
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    let printed = "";
    started.stdout.on("data", (text) => {
      printed += text;
    });
    await expect.poll(() => printed, { timeout: 30_000 }).toContain("side by side");
    const [gameUrl, editorUrl] = /Play at (\S+) and debug at (\S+)/.exec(printed).slice(1);
    const game = await context.newPage();
    await game.goto(gameUrl);
    const guard = game.getByRole("listitem", { name: "Gate guard" });
    const walkTo = async (column, row) => {
      const { width } = await game.locator("canvas").boundingBox();
      await game.locator("canvas").click({ position: { x: (column * width) / 32, y: (row * width) / 32 } });
    };
    const breakOn = async (state) => {
      await titleOf(editor, state).click();
      await editor.keyboard.press("b");
    };
    await expect(guard).toHaveText("Patrol", { timeout: 30_000 });

    await editor.goto(editorUrl);
    await button(editor, "Show its agents").click();
    await editor.getByRole("button", { name: /^Gate guard/ }).click();
    await expect(titleOfGraph(editor)).toHaveText("Dungeon guard");
    const bar = editor.getByRole("region", { name: "Watched agent" });
    await expect(bar).toContainText("Live.");

    await test.step("a breakpoint stops the whole game, and the editor says why the guard attacks", async () => {
      await breakOn("Attack");
      await walkTo(12, 12.5);
      await expect(game.getByRole("status")).toHaveText("Paused by the editor", { timeout: 30_000 });
      await expect(crumbsOf(editor).last()).toHaveText("Attack");
      await expect(editor.getByRole("region", { name: "Why" })).toContainText(/Chase → Attack.*distanceTo/);
      await editor.keyboard.press("b");
    });

    await test.step("a value that is set reaches the game in its next step", async () => {
      await setValue(editor, "hp", 0);
      // The game stops a little after the breakpoint's tick, when the guard may have had to give chase again.
      await expect(guard).toHaveText(/Attack|Chase|Search/);
      await step(editor);
      await expect(guard).toHaveText("Down");
      await expect(crumbsOf(editor).last()).toHaveText("Down");
      await button(editor, "Back to live").click();
    });

    await test.step("after a restart the new guard is watched; it strikes, and the player strikes back", async () => {
      await game.keyboard.press("r");
      await expect(crumbsOf(editor).last()).toHaveText("Patrol");
      await breakOn("Down");
      await walkTo(12, 12.5);
      const health = () => game.getByRole("meter").evaluate((meter) => meter.value);
      await expect.poll(health, { timeout: 30_000 }).toBeLessThan(100);
      await game.keyboard.down("Space");
      await expect(guard).toHaveText("Down");
      await game.keyboard.up("Space");
      await expect(controlsOf(editor).getByRole("textbox", { name: "hp", exact: true })).toHaveValue("0");
    });

    await test.step("the boss wakes, and summons a minion in its second phase", async () => {
      await game.keyboard.press("r");
      await expect(guard).toHaveText("Patrol");
      await editor.getByRole("button", { name: /^Boss/ }).click();
      await expect(titleOfGraph(editor)).toHaveText("Boss");
      await expect(bar).toContainText("Live.");
      await setValue(editor, "hp", 100);
      await settled(editor);
      await breakOn("Summon");
      await walkTo(22, 13);
      await expect(bar).toContainText("The game is paused.", { timeout: 30_000 });
      await expect(game.getByRole("listitem", { name: "Minion" })).toBeVisible();
      await expect(editor.getByRole("button", { name: /^Minion/ })).toBeVisible();
      await setValue(editor, "hp", 0);
      await button(editor, "Back to live").click();
      await expect(game.getByRole("status")).toContainText("The boss is defeated");
    });
  } finally {
    await Promise.all(context.pages().map((page) => page.goto("about:blank")));
    started.kill();
    await once(started, "close");
  }
});

test("a release build has the engine and the graphs, and nothing of the attachment", () => {
  execFileSync(process.execPath, ["run.js", "build"], { cwd: project, stdio: "pipe" });
  const assets = join(project, "dist/assets");
  const code = readdirSync(assets).map((name) => readFileSync(join(assets, name), "utf8"));
  expect(code.some((text) => text.includes("statewoodSnapshot"))).toBe(true);
  expect(code.some((text) => text.includes("ws://"))).toBe(false);
  expect(readdirSync(join(project, "dist"))).toEqual(expect.arrayContaining(["boss.json", "dungeon-guard.json"]));
});
