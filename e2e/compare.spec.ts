import { execFileSync } from "node:child_process";
import { mergeGraphs } from "../src/analysis/merge/merge.ts";
import { edited, SENTRY } from "../src/analysis/merge/testing/sentry.ts";
import { insertNode, removeNode, renameNode } from "../src/compiler/editing/edit.ts";
import { findNode } from "../src/compiler/graph/nodes.ts";
import { expect, test } from "./fixtures.ts";
import { button, fromMenu, noticeOf, pick } from "./gestures/app.ts";
import { canvasOf, settled } from "./gestures/canvas.ts";
import { fieldOf, fillCode } from "./gestures/inspector.ts";
import { conflicted, WATCH } from "./graphs/night-watch.ts";

const FILE = "watch.statewood.json";
const rowsOf = (page) => page.getByRole("list", { name: "Changes" }).getByRole("listitem");
const marksOf = (page, kind) => canvasOf(page).locator(`.change-mark[data-change="${kind}"]`);

test("differences from a file or the last commit are listed and drawn, and follow edits", async ({ page, folder }) => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], {
      cwd: folder.root,
    });
  const changed = edited((_, node) => (node("Chase").transitions[0].when = "hp > 2"), WATCH);
  folder.write({
    [FILE]: insertNode(removeNode(renameNode(changed, "Look", "Scan"), "Down"), "Patrol", { id: "Nap" }),
  });
  await page.goto("/");
  await settled(page);
  await fromMenu(page, "Compare with the last commit");
  await expect(noticeOf(page)).toContainText("Git has no commit of this file");

  await pick(page, { "old.statewood.json": WATCH }, () => fromMenu(page, "Compare with a file…"));
  await expect(rowsOf(page)).toHaveText([
    /Renamed.*Look.*Scan/,
    /Removed.*Guard › transition 1.*→ Down/,
    /Added.*Nap.*in Patrol/,
    /Changed.*Chase › transition 1 › When.*inReach.*hp > 2/,
    /Removed.*Down.*in Guard/,
  ]);
  await expect(marksOf(page, "removed")).toHaveText("Down");
  for (const kind of ["added", "renamed"]) await expect(marksOf(page, kind)).toHaveCount(1);

  git("init", "-q");
  git("add", FILE);
  git("commit", "-qm", "Start");
  await rowsOf(page).filter({ hasText: "hp > 2" }).getByRole("button").click();
  await expect(fieldOf(page, "When")).toBeFocused();
  await fromMenu(page, "Compare with the last commit");
  await expect(page.getByText("Both versions say the same.")).toBeVisible();
  await fillCode(page, "When", "hp > 3");
  await expect(rowsOf(page)).toHaveText([/hp > 2.*hp > 3/]);
  await expect(marksOf(page, "changed")).toHaveCount(1);

  await button(page, "Stop comparing").click();
  await expect(marksOf(page, "changed")).toHaveCount(0);
  await expect(page.getByRole("tab", { name: "Changes" })).toHaveCount(0);
});

test("a merge's conflicts are chosen one by one or all at once, and undone", async ({ page, folder }) => {
  const saved = () => JSON.parse(folder.read(FILE));
  folder.write({ [FILE]: conflicted() });
  await page.goto("/");
  await expect(rowsOf(page)).toHaveText([/Both sides changed it/, /We removed it/]);
  await expect(marksOf(page, "conflict")).toHaveCount(2);

  await button(page, "Take all of ours").click();
  await expect.poll(() => findNode(saved(), "Down")).toBeUndefined();
  await button(page, "Undo").click();

  await button(page, "Theirs inReach and canSee()").press("Enter");
  await expect(rowsOf(page)).toHaveCount(1);
  await button(page, "Theirs Keep it").click();
  await expect(button(page, "0 problems")).toBeVisible();
  const theirs = edited((_, node) => {
    node("Chase").transitions[0].when = "inReach and canSee()";
    node("Down").exit = "log('up again')";
  }, WATCH);
  await expect.poll(saved).toEqual(theirs);
});

test("two new states with one id can both stay, and a call for older parameters is marked as dealt with", async ({
  page,
  folder,
}) => {
  const ours = edited((graph, node) => {
    graph.events.hit.payload = { push: "number", damage: "number" };
    node("Root").children.push({ id: "State", enter: "hp++" });
  });
  const theirs = edited((_, node) => node("Combat").children.push({ id: "State", enter: "raise('hit', 3)" }));
  folder.write({ [FILE]: mergeGraphs({ base: SENTRY, ours, theirs }).graph });
  await page.goto("/");
  await expect(rowsOf(page)).toHaveText([
    /Each side added its own “State”/,
    /for hit\(damage\), which is now hit\(push, damage\)/,
  ]);

  await button(page, "Keep both").click();
  await button(page, "Mark as dealt with").click();
  await expect.poll(() => folder.read(FILE)).not.toContain("mergeConflicts");
  const saved = JSON.parse(folder.read(FILE));
  expect(["State", "State 2"].map((id) => findNode(saved, id).enter)).toEqual(["hp++", "raise('hit', 3)"]);
});
