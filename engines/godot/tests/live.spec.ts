// The demo in Godot, `statewood edit` over its graphs, and the editor in a browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../../../e2e/fixtures.ts";
import { button, crumbsOf, setValue, step, tickOf, titleOfGraph } from "../../../e2e/gestures/app.ts";
import { titleOf } from "../../../e2e/gestures/canvas.ts";
import { findGodot } from "../../../src/conformance/engines/godot-project.ts";
import { copyDemo } from "./demo.ts";
import { inFolder } from "./project.ts";

const GUARD = "dungeon-guard.statewood.json";

test.use({ panels: "debug", expectedErrors: /^(Failed to load resource|WebSocket connection).*\/api\// });

/** The dungeon, steered and observed through two files. */
function startGame(project: string, url: string) {
  const child = spawn(findGodot(), ["--headless", "--path", project, "--script", "steered.gd"], {
    env: { ...process.env, STATEWOOD_PORT: new URL(url).port },
  });
  const exited = once(child, "exit");
  const game = {
    log: "",
    facts: {} as Record<string, unknown>,
    movePlayer: (x: number, y: number) => writeFileSync(join(project, "player.json"), JSON.stringify([x, y])),
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
  child.stderr.on("data", (text) => (game.log += text));
  child.stdout.on("data", (text) => {
    game.log += String(text).replace(/^facts .*\n/gm, "");
    const latest = String(text)
      .match(/(?<=^facts ).*(?=\n)/gm)
      ?.at(-1);
    if (latest) game.facts = JSON.parse(latest);
  });
  return game;
}

test("a guard in Godot is listed, explained, steered and edited", ({ page, folder, server, command }, { outputDir }) =>
  inFolder(async (project) => {
    await copyDemo(project, command);
    writeFileSync(join(project, "steered.gd"), readFileSync(join(import.meta.dirname, "steered.gd")));
    folder.write({ [GUARD]: readFileSync(join(project, "graphs", GUARD)) });
    await page.goto("/");
    const game = startGame(project, server.url);
    const bar = page.getByRole("region", { name: "Watched agent" });
    try {
      await page.getByRole("tab", { name: "Game" }).click();
      await page
        .getByRole("button", { name: /^Guard/ })
        .first()
        .click({ timeout: 60_000 });
      await expect(titleOfGraph(page)).toHaveText("Dungeon guard");
      await expect(bar).toContainText("Live.");
      await expect(crumbsOf(page).last()).toHaveText("Patrol");

      await test.step("a breakpoint pauses the game, and Why has the game's own answer", async () => {
        await titleOf(page, "Chase").click();
        await page.keyboard.press("b");
        game.movePlayer(60, 0);
        await expect(bar).toContainText("The game is paused.");
        await expect(page.getByRole("region", { name: "Why" })).toContainText("seesPlayer");
        await expect.poll(() => game.facts.isPaused).toBe(true);
        await page.screenshot({ path: join(outputDir, "why.png") });
        await page.keyboard.press("b");
      });

      await test.step("a value reaches it, and a step is one tick", async () => {
        await setValue(page, "hp", 12);
        await expect.poll(() => game.facts.hp).toBe(12);
        const before = game.facts.ticks as number;
        await expect.poll(() => tickOf(page)).toBe(before);
        await step(page);
        await expect.poll(() => [game.facts.ticks, game.facts.isPaused]).toEqual([before + 1, true]);
        await button(page, "Back to live").click();
        await expect.poll(() => game.facts.path).toBe("Attack");
      });

      await test.step("a saved edit reaches it within two seconds, and it keeps its state", async () => {
        const graph = JSON.parse(folder.read(GUARD));
        graph.blackboard.swings = { type: "number", default: 5 };
        graph.blackboard.damage.default = 0;
        const { time, patrols } = game.facts;
        const saved = Date.now();
        folder.write({ [GUARD]: graph });
        await expect.poll(() => game.facts.damage, { intervals: [20] }).toBe(0);
        const milliseconds = Date.now() - saved;
        console.log(`The edit took ${milliseconds} ms.`);
        expect(milliseconds).toBeLessThan(2000);
        expect(game.facts).toMatchObject({ path: "Attack", hp: 12, patrols });
        expect(game.facts.time).toBeGreaterThan(time as number);
        await expect(bar).toContainText("Live.");
        await expect(bar).not.toContainText("another version");
      });

      await test.step("a renamed state is followed", async () => {
        const text = folder.read(GUARD).replaceAll('"Attack"', '"Swing"');
        folder.write({ [GUARD]: text.replace('"id": "Swing"', '"id": "Swing", "formerly": ["Attack"]') });
        await expect(crumbsOf(page).last()).toHaveText("Swing");
        expect(game.facts.patrols).toBe(0);
        await page.screenshot({ path: join(outputDir, "edited.png") });
      });

      await test.step("a paused game says once that the editor has gone, and runs on", async () => {
        await button(page, "Pause").click();
        await expect.poll(() => game.facts.isPaused).toBe(true);
        await server.stop();
        await expect.poll(() => game.facts.isPaused).toBe(false);
        await page.waitForTimeout(2500);
        await server.start();
        await expect(bar).toContainText("Live.");
        expect(game.log.split("\n").filter((line) => line && !line.startsWith("Godot Engine"))).toEqual([
          "statewood: the editor has gone. The game runs on, and connects again when it is back.",
        ]);
      });
    } finally {
      await game.stop();
      if (existsSync(outputDir)) writeFileSync(join(outputDir, "godot.log"), game.log);
    }
  }));
