// The editor attached to a game that runs in this process, on Node's entry point.
import { attach } from "../src/live/node.ts";
import { load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, controlsOf, crumbsOf, noticeOf, setValue, step, tickOf, titleOfGraph } from "./gestures/app.ts";
import { titleOf } from "./gestures/canvas.ts";

test.use({ panels: { open: ["timeline", "why"] } });

const SENTRY = {
  statewood: 1,
  name: "Sentry",
  blackboard: { alarms: { type: "number" }, range: { type: "number", default: 8, const: true } },
  events: { bell: {} },
  host: { distance: { returns: "number" } },
  root: {
    id: "Root",
    listen: [{ event: "bell", do: "alarms += 1" }],
    children: [
      { id: "Patrol", transitions: [{ to: "Fight", when: "distance() < range" }] },
      { id: "Fight", transitions: [{ to: "Patrol", when: "distance() >= range" }] },
    ],
  },
};

const stops = [];
test.afterEach(() => {
  for (const stop of stops.splice(0)) stop();
});

function startGame(server, options, count = 3) {
  const sentries = load(SENTRY, { host: { distance: (ctx) => ctx.owner.distance } }).group();
  const agents = Array.from({ length: count }, () => sentries.spawn({ owner: { distance: 20 } }));
  const attachment = attach({ sentries }, { name: "Castle", port: Number(new URL(server.url).port), ...options });
  const loop = setInterval(() => sentries.tick(1 / 60), 16);
  const stop = () => {
    clearInterval(loop);
    attachment.close();
  };
  stops.push(stop);
  return { agents, stop };
}

const barOf = (page) => page.getByRole("region", { name: "Watched agent" });

async function watch(page, name) {
  await page.getByRole("tab", { name: "Game" }).click();
  await page.getByRole("button", { name }).first().click();
}

test.describe(() => {
  test.use({ expectedErrors: /^(Failed to load resource|WebSocket connection).*\/api\// });

  test("an agent is watched, steered and edited, and found again after either side restarts", async ({
    page,
    folder,
    server,
  }) => {
    folder.write({ "a.statewood.json": { statewood: 1, root: { id: "Other" } }, "sentry.statewood.json": SENTRY });
    await page.goto("/");
    const game = startGame(server, { control: true });
    const [first, second] = game.agents;
    await watch(page, /^sentries #2/);
    await expect(titleOfGraph(page)).toHaveText("Sentry");
    await expect(barOf(page)).toContainText("Live.");

    await test.step("a breakpoint shows its own tick, with the game's answer as the reason", async () => {
      await titleOf(page, "Fight").click();
      await page.keyboard.press("b");
      second.owner.distance = 6.5;
      await expect(barOf(page)).toContainText("The game is paused.");
      await expect(page.getByRole("region", { name: "Why" })).toContainText("6.5");
      await expect.poll(() => first.paused).toBe(true);
      expect(await tickOf(page)).toBe(second.ticks - second.stateTicks());
      await page.keyboard.press("b");
    });

    await test.step("values and events reach it, and a step is one tick for everyone", async () => {
      await setValue(page, "alarms", 4);
      await expect.poll(() => second.blackboard.alarms).toBe(4);
      await button(page, "Send bell").click();
      const before = second.ticks;
      await expect.poll(() => tickOf(page)).toBe(before);
      await step(page);
      await expect(controlsOf(page).getByRole("textbox", { name: "alarms", exact: true })).toHaveValue("5");
      expect(game.agents.map(({ ticks }) => ticks)).toEqual([before + 1, before + 1, before + 1]);
      expect(await tickOf(page)).toBe(before + 1);
      await button(page, "Back to live").click();
    });

    await test.step("a saved edit reaches every agent, and one that the game cannot run is explained", async () => {
      await setValue(page, "range", 30);
      await expect.poll(() => first.leaves).toEqual(["Fight"]);
      const { host, root } = SENTRY;
      const shouting = { ...SENTRY, host: { ...host, shout: {} }, root: { ...root, update: "shout()" } };
      folder.write({ "sentry.statewood.json": shouting });
      await expect(noticeOf(page)).toContainText(/Castle could not take the edit.*shout/);
      await expect(barOf(page)).toContainText("another version");
      expect(first.blackboard.range).toBe(30);
      folder.write({ "sentry.statewood.json": SENTRY });
      await expect.poll(() => first.leaves).toEqual(["Patrol"]);
    });

    await test.step("a paused game runs on when the server stops", async () => {
      await button(page, "Pause").click();
      await expect.poll(() => first.paused).toBe(true);
      await server.stop();
      await expect.poll(() => first.paused).toBe(false);
      await expect(barOf(page)).toContainText("server cannot be reached");
      await server.start();
      await expect(barOf(page)).toContainText("Live.");
    });

    await test.step("the run of a game that has gone stays on show until it is back", async () => {
      game.stop();
      await expect(barOf(page)).toContainText("The game is not connected.");
      await expect(crumbsOf(page).last()).toHaveText("Fight");
      startGame(server, { control: true });
      await expect(crumbsOf(page).last()).toHaveText("Patrol");
      await expect(barOf(page)).toContainText("Live.");
      await button(page, "Stop watching").click();
      await expect(controlsOf(page)).toContainText("Game answers");
    });
  });
});

test("a game that only allows watching runs on, and brings a graph that the folder lacks", async ({
  page,
  folder,
  server,
}) => {
  const { agents } = startGame(server, {}, 1000);
  await page.goto("/");
  await button(page, "Show its agents").click();
  await page.getByRole("textbox", { name: "Find an agent" }).fill("#987");
  await watch(page, /^sentries #987/);
  await expect(titleOfGraph(page)).toHaveText("Sentry");
  await expect(barOf(page)).toContainText("only allows watching");
  await expect(button(page, "Send bell")).toBeDisabled();
  // Nothing is kept of the ticks before the watching began, so nothing has been dropped.
  await expect(page.locator(".timeline-corner")).toBeEmpty();

  await button(page, "Pause").click();
  await expect(barOf(page)).toContainText("The game runs on.");
  const shown = await tickOf(page);
  agents[986].owner.distance = 1;
  await expect(page.getByRole("button", { name: /^sentries #987/ })).toContainText("Fight");
  expect(await tickOf(page)).toBe(shown);
  await button(page, "Back to live").click();
  await expect(crumbsOf(page).last()).toHaveText("Fight");

  await test.step("its inputs can be replayed on an edit, which leaves the game alone", async () => {
    expect(folder.list()).toEqual([]);
    await setValue(page, "range", 30);
    await button(page, "Replay with the edits").click();
    await expect(page.getByRole("region", { name: "About the run" })).toContainText("First difference");
    await expect(barOf(page)).toBeHidden();
    expect(agents[0].leaves).toEqual(["Patrol"]);
  });
});
