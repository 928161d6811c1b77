import { keepTrace, load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import {
  button,
  controlsOf,
  crumbsOf,
  downloadOf,
  drop,
  noticeOf,
  pick,
  setValue,
  startWith,
  step,
  tickOf,
} from "./gestures/app.ts";
import { labelOf, settled } from "./gestures/canvas.ts";
import { fillCode } from "./gestures/inspector.ts";

test.use({ panels: { open: ["timeline", "why"] } });

/** It is meant to flee at 3 health or less, and the author wrote `<`. */
const GUARD = {
  blackboard: { hp: { type: "number", default: 9, min: 0, max: 9 } },
  events: { hit: {} },
  host: { canSee: { returns: "boolean" } },
  root: {
    id: "Guard",
    listen: [{ event: "hit", do: "hp -= 3" }],
    children: [
      { id: "Patrol", transitions: [{ to: "Fight", when: "canSee()" }] },
      { id: "Fight", transitions: [{ to: "Flee", when: "hp < 3" }] },
      { id: "Flee" },
    ],
  },
};

const scrubberOf = (page) => page.getByRole("slider", { name: "Tick on show" });
const statusOf = (page) => page.getByRole("region", { name: "About the run" });
const healthOf = (page) => controlsOf(page).getByRole("textbox", { name: "hp", exact: true });

async function playFor(page, ticks) {
  const until = (await tickOf(page)) + ticks;
  await button(page, "Play").click();
  await expect.poll(() => tickOf(page), { intervals: [50] }).toBeGreaterThanOrEqual(until);
  await button(page, "Pause").click();
}

async function hit(page) {
  await button(page, "Send hit").click();
  await step(page);
  return tickOf(page);
}

async function dragAlong(page, from, to) {
  const { x, y, width } = await scrubberOf(page).boundingBox();
  await page.mouse.move(x + width * from, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width * to, y + 10, { steps: 8 });
  await page.mouse.up();
}

test("a designer scrubs back to a wrong turn, sees why, fixes it, replays it and keeps it as a test", async ({
  page,
}) => {
  await startWith(page, GUARD);
  await settled(page);
  await playFor(page, 20);
  await controlsOf(page).getByRole("radio", { name: "Yes" }).click();
  await playFor(page, 20);
  await hit(page);
  await playFor(page, 20);
  const wounded = await hit(page);
  await button(page, "Speed").click();
  await page.getByRole("menuitemradio", { name: "10×" }).click();
  await playFor(page, 600);
  const last = await tickOf(page);
  await expect(crumbsOf(page), "ten seconds on, it has still not fled").toHaveText(["Guard", "Fight"]);

  await test.step("scrub back", async () => {
    await dragAlong(page, 0.9, 0.005);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Patrol"]);
    await expect(healthOf(page)).toHaveValue("9");
    await dragAlong(page, 0.1, 0.8);
    await button(page, "What last wrote hp").click();
    await page.getByRole("menuitem", { name: `Set to 3 by Guard at tick ${wounded}` }).click();
    await expect(page.getByRole("timer")).toContainText(`tick ${wounded} `);
    await expect(healthOf(page)).toHaveValue("3");
  });

  await test.step("see why", async () => {
    await labelOf(page, "Fight").click();
    const why = page.getByRole("region", { name: "Why" });
    await expect(why.locator(".why-answer")).toContainText("false");
    await expect(why.locator(".check").first()).toHaveText(/hp\s*3\s*<\s*3/);
  });

  await test.step("fix the graph, and see the same inputs give the right result", async () => {
    await fillCode(page, "When", "hp <= 3");
    await expect(statusOf(page)).toContainText(`First difference at tick ${wounded}Before FightNow Flee`);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Flee"]);
    await scrubberOf(page).press("ArrowLeft");
    await expect(crumbsOf(page)).toHaveText(["Guard", "Fight"]);
    await scrubberOf(page).press("End");
    await expect(page.getByRole("timer")).toContainText(`tick ${last} `);
    await expect(crumbsOf(page)).toHaveText(["Guard", "Flee"]);
  });

  await test.step("keep that as a test, which the old graph fails", async () => {
    await page.getByRole("tab", { name: "Scenarios" }).click();
    await button(page, "Keep this run as a scenario").first().click();
    await expect(page.locator(".scenario-row")).toHaveAttribute("data-verdict", "passed");
    await labelOf(page, "Fight").click();
    await fillCode(page, "When", "hp < 3");
    await expect(page.locator(".scenario-row")).toHaveAttribute("data-verdict", "failed");
  });
});

test("the timeline is stepped by keyboard, plots a variable, and carries on from the past", async ({ page }) => {
  await startWith(page, GUARD);
  for (let ticks = 0; ticks < 3; ticks++) await step(page);
  await controlsOf(page).getByRole("radio", { name: "Yes" }).click();
  await page.getByRole("button", { name: "Go to the next change" }).click();
  await expect(page.getByRole("timer")).toContainText("tick 4 ");
  for (let hits = 0; hits < 3; hits++) await hit(page);
  await button(page, "Plot a variable").click();
  await page.getByRole("menuitemradio", { name: "hp" }).click();
  const plotted = page.getByRole("tabpanel", { name: "Timeline" }).getByRole("status");
  await expect(plotted).toHaveText("0");

  await scrubberOf(page).press("PageUp");
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 4 of 7: Fight");
  await scrubberOf(page).press("ArrowLeft");
  await expect(controlsOf(page).getByRole("radio", { name: "Yes" })).not.toBeChecked();
  await page.keyboard.press(".");
  await page.keyboard.press(".");
  await expect(plotted, "stepping in the past replays the recorded hit").toHaveText("6");

  await setValue(page, "hp", 8);
  await expect(statusOf(page)).toContainText("Carried on from tick 5");
  await step(page);
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 6 of 6: Fight");
  await expect(plotted).toHaveText("8");
  await button(page, "Go back to the earlier run").click();
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 6 of 7: Fight");
  await expect(plotted).toHaveText("3");
});

function traceOfGame() {
  let tick = 0;
  const agent = load({ statewood: 1, ...GUARD }, { host: { canSee: () => tick >= 700 } }).spawn();
  const kept = keepTrace(agent, { seconds: 10 });
  for (tick = 1; tick <= 1200; tick++) {
    if (tick % 100 === 0 && tick > 900) agent.send("hit");
    agent.tick(1 / 60);
  }
  return kept.write();
}

test("a game's trace is opened, replayed with an edit and saved again, and a cut one shows what it can", async ({
  page,
  folder,
}) => {
  const trace = traceOfGame();
  await page.goto("/");
  await expect(scrubberOf(page)).toBeVisible();
  await drop(page, { "bug.trace.json": trace });
  await expect(noticeOf(page)).toContainText("Opened a trace of 960 ticks");
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 1200 of 1200: Flee");
  await expect(page.getByText("Earlier part dropped")).toBeVisible();

  await settled(page);
  await expect(page.locator(".storage-status")).toHaveAttribute("data-status", "draft");
  expect(folder.list(), "looking at a trace writes nothing").toEqual([]);
  await labelOf(page, "Fight").click();
  await fillCode(page, "When", "hp < 9 && !canSee()");
  await expect.poll(folder.list).toEqual(["bug.statewood.json"]);
  await expect(statusOf(page)).toContainText("First difference at tick 1000");
  await expect(button(page, "Preview used"), "the game was not asked that in Fight").toBeVisible();

  const saved = await downloadOf(page, () => button(page, "Save the run as a trace").click());
  await pick(page, { [saved.name]: saved.bytes });
  await expect(statusOf(page)).toContainText("The recording ends here");
  await scrubberOf(page).press("PageUp");
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 1000 of 1200: Flee");

  await drop(page, { "cut.trace.json": trace.slice(0, trace.indexOf('["send"')) });
  await expect(noticeOf(page)).toContainText("The trace is damaged. Ticks 240 to 998 could be read.");
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 998 of 998: Fight");
});

test("an active state's context shows its values at any step, and what last wrote them", async ({ page }) => {
  const children = [
    { id: "Fight", context: { combo: 0 }, update: "combo++", transitions: [{ to: "Rest", when: "combo >= 3" }] },
    { id: "Rest" },
  ];
  await startWith(page, { root: { id: "Root", children } });
  const context = controlsOf(page).getByRole("region", { name: "Context" });
  const value = context.locator(".numeric");
  await expect(value).toHaveText("0");
  for (let tick = 0; tick < 3; tick++) await step(page);
  await expect(context).toBeHidden();
  await button(page, "Step back one tick").click();
  await expect(value).toHaveText("2");
  await button(page, "What last wrote combo").click();
  await page.getByRole("menuitem", { name: "Set to 2 by Fight at tick 2" }).click();
  await page.getByRole("tab", { name: "Breakpoints" }).click();
  await page.getByRole("button", { name: "Fight: combo++" }).click();
  await expect(value).toHaveText("1");
  await page.getByRole("button", { name: "combo became 2" }).click();
  await expect(value).toHaveText("2");
});

test("where a replay diverges from the game, the timeline says so, and Why waits for the next keyframe", async ({
  page,
}) => {
  const trace = JSON.parse(traceOfGame());
  // The answer in which the guard sees its foe, in tick 700, is lost.
  const { inputs } = trace.pieces.find(({ tick }) => tick === 480);
  inputs.splice(
    inputs.findIndex((row) => row[0] === "answer" && row[5] === true),
    1,
  );
  await page.goto("/");
  await expect(scrubberOf(page)).toBeVisible();
  await drop(page, { "bug.trace.json": JSON.stringify(trace) });
  await statusOf(page).getByRole("button", { name: "Diverges at tick 700" }).click();
  await page.getByRole("treeitem", { name: "Fight" }).first().click();
  const why = page.getByRole("region", { name: "Why" });
  await expect(why).toContainText("The graph asks canSee, and the recording has no answer.");
  await expect(why).toContainText("ticks 689 to 720");
  await expect(why.locator(".reason")).toHaveCount(0);
  await expect(page.locator('[data-activity="leaf"]')).toHaveCount(0);

  await why.getByRole("button", { name: "Pick up at tick 721" }).click();
  await expect(scrubberOf(page)).toHaveAttribute("aria-valuetext", "tick 721 of 1200: Fight");
  await expect(page.locator('[data-activity="leaf"]').first()).toBeVisible();
  await expect(why.locator(".reason").first()).toBeVisible();
});
