// A table that is imported and built, a .NET program that runs it, `statewood edit`, and the editor in a browser.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "../../../e2e/fixtures.ts";
import { button, crumbsOf, noticeOf, setValue, step, tickOf } from "../../../e2e/gestures/app.ts";
import { titleOf } from "../../../e2e/gestures/canvas.ts";
import { sourcesIn } from "../../../src/conformance/engines/csharp.ts";
import { compileCsharp, findDotnet, findSdk } from "../../../src/conformance/engines/dotnet.ts";
import { follow, inFolder } from "./project.ts";

const [FILE, SAMPLE] = ["patrol.statewood.json", resolve("engines/csharp/samples/patrol")];

test.use({ panels: "debug", expectedErrors: /^(Failed to load resource|WebSocket connection).*\/api\// });

function startGame(program: string, url: string) {
  const child = spawn(findDotnet(), [program, new URL(url).port]);
  const exited = once(child, "exit");
  const game = {
    errors: "",
    facts: {} as { state: string; ticks: number; alarms: number; patience: number; isPaused: number },
    movePlayer: (place: number) => child.stdin.write(`${place}\n`),
    async stop() {
      child.kill("SIGKILL");
      await exited;
    },
  };
  child.stderr.on("data", (text) => (game.errors += text));
  createInterface(child.stdout).on("line", (line) => {
    const [state, ticks, alarms, patience, isPaused] = JSON.parse(line);
    game.facts = { state, ticks, alarms, patience, isPaused };
  });
  return game;
}

test("a table runs in .NET, is restored, and is explained, steered and tuned", ({ page, folder, server, command }, {
  outputDir,
}) =>
  inFolder(async (project) => {
    folder.write({ "patrol.txt": readFileSync(join(SAMPLE, "patrol.txt")) });
    follow(command, folder.root, [`import patrol.txt --triggers host -o ${FILE}`]);
    const graph = JSON.parse(folder.read(FILE));
    graph.blackboard = { alarms: { type: "number" }, patience: { type: "number", default: 1000, const: true } };
    graph.root.children[2].transitions.push({ to: "Rest", when: "stateTime > patience" });
    graph.root.children.push({ id: "Rest" });
    folder.write({ [FILE]: graph });
    follow(command, folder.root, [`build . --for csharp -o ${project}`]);
    const output = join(project, "game.exe");
    const sources = [...sourcesIn(project), join(SAMPLE, "Sentry.cs"), join(import.meta.dirname, "steered/Program.cs")];
    await compileCsharp(await findSdk(), { sources, output });

    await page.goto("/");
    const game = startGame(output, server.url);
    const bar = page.getByRole("region", { name: "Watched agent" });
    try {
      await page.getByRole("tab", { name: "Game" }).click();
      await page.getByRole("button", { name: /^Sentry/ }).click({ timeout: 60_000 });
      await expect(bar).toContainText("Live.");
      await expect(crumbsOf(page).last()).toHaveText("Patrol");
      expect(game.facts.alarms).toBe(2);

      await test.step("a breakpoint pauses the game, and Why has the game's own answer", async () => {
        await titleOf(page, "Chase").click();
        await page.keyboard.press("b");
        game.movePlayer(5);
        await expect(bar).toContainText("The game is paused.");
        await expect(page.getByRole("region", { name: "Why" })).toContainText(/condition was true.*SeesPlayer\(\)/s);
        await expect.poll(() => game.facts.isPaused).toBe(1);
        await page.screenshot({ path: join(outputDir, "why.png") });
        await page.keyboard.press("b");
      });

      await test.step("a value reaches it, and a step is one tick", async () => {
        await setValue(page, "alarms", 12);
        await expect.poll(() => game.facts.alarms).toBe(12);
        const before = game.facts.ticks;
        await expect.poll(() => tickOf(page)).toBe(before);
        await step(page);
        await expect.poll(() => [game.facts.ticks, game.facts.isPaused]).toEqual([before + 1, 1]);
        await button(page, "Back to live").click();
        await expect.poll(() => game.facts.state).toBe("Attack");
      });

      await test.step("tuning reaches it, and the editor follows the tuned run", async () => {
        await setValue(page, "patience", 0.5);
        await expect.poll(() => game.facts).toMatchObject({ state: "Rest", patience: 0.5, alarms: 12 });
        await expect(crumbsOf(page).last()).toHaveText("Rest");
        await expect(bar).not.toContainText("another version");
        await expect(page.getByText(/diverged/i)).toHaveCount(0);
      });

      await test.step("after an edit of its shape, the editor says that it needs building again", async () => {
        graph.root.children.push({ id: "Sleep" });
        folder.write({ [FILE]: graph });
        await expect(noticeOf(page)).toContainText(/Corridor could not take the edit.*needs building again/s);
        await expect(bar).toContainText("another version");
        expect(game.facts.patience).toBe(0.5);
        await page.screenshot({ path: join(outputDir, "edited.png") });
      });

      await test.step("a paused game says once that the editor has gone, and runs on", async () => {
        await button(page, "Pause").click();
        await expect.poll(() => game.facts.isPaused).toBe(1);
        await server.stop();
        await expect.poll(() => game.facts.isPaused).toBe(0);
        await page.waitForTimeout(2500);
        await expect(bar).toContainText("server cannot be reached");
        await server.start();
        await expect(bar).toContainText("another version");
        await expect.poll(() => tickOf(page)).toBeGreaterThan(game.facts.ticks);
        expect(game.errors.trim()).toBe(
          "statewood: The editor has gone. The game runs on, and connects again when it is back.",
        );
      });
    } finally {
      await game.stop();
    }
  }));
