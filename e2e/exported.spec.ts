// A game runs an export, which lacks the notes and what is disabled, and the editor still knows whose it is.
import { attach } from "../src/live/node.ts";
import { keepTrace, load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { crumbsOf, drop, exported, noticeOf, titleOfGraph } from "./gestures/app.ts";
import { boxOf } from "./gestures/canvas.ts";

const SENTRY = {
  statewood: 1,
  note: "SECRET",
  host: { near: { params: { range: "number" }, returns: "boolean", note: "SECRET" } },
  root: {
    id: "Root",
    children: [
      {
        id: "Patrol",
        silence: { "dead-end": "SECRET" },
        transitions: [
          { to: "Betray", do: "log('SECRET')" },
          { to: "Fight", when: "near(2)", note: "SECRET" },
        ],
      },
      { id: "Betray", disabled: true, enter: "log('SECRET')" },
      { id: "Fight" },
    ],
  },
};
/** It has the same name and root, so only its content tells it from the sentry. */
const OTHER = { statewood: 1, root: { id: "Root" } };

test("a trace and a live agent of an export are shown on the designer's file", async ({ page, folder, server }) => {
  folder.write({ "other.statewood.json": OTHER, "sentry.statewood.json": SENTRY });
  await page.goto("/#file=sentry.statewood.json");
  const json = await exported(page, "Export for the game");
  expect(json).not.toContain("SECRET");

  const sentries = load(json, { host: { near: () => true } }).group();
  const trace = keepTrace(sentries.spawn());
  sentries.tick(1 / 60);
  await drop(page, { "bug.trace.json": trace.write() });
  await expect(noticeOf(page)).toContainText("Opened a trace");
  await expect(crumbsOf(page).last()).toHaveText("Fight");
  await expect(titleOfGraph(page)).toHaveText("sentry");

  await page.goto("/#file=other.statewood.json");
  await expect(titleOfGraph(page)).toHaveText("other");
  const attachment = attach({ sentries }, { name: "Castle", control: true, port: Number(new URL(server.url).port) });
  const loop = setInterval(() => sentries.tick(1 / 60), 16);
  try {
    await page.getByRole("tab", { name: "Game" }).click();
    await page
      .getByRole("button", { name: /^sentries/ })
      .last()
      .click();
    await expect(titleOfGraph(page)).toHaveText("sentry");
    const bar = page.getByRole("region", { name: "Watched agent" });
    await expect(bar).toContainText("Live.");
    await expect(bar).not.toContainText("another version");
  } finally {
    clearInterval(loop);
    attachment.close();
  }

  await test.step("without the designer's file, the export itself is shown", async () => {
    await page.goto("/#file=other.statewood.json");
    await expect(titleOfGraph(page)).toHaveText("other");
    await drop(page, { "bug.trace.json": trace.write() });
    await expect(titleOfGraph(page)).toHaveText("bug");
    await expect(boxOf(page, "Patrol")).toBeVisible();
    await expect(crumbsOf(page).last()).toHaveText("Fight");
  });
});
