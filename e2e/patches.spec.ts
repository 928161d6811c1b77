import { createSquad, keepTrace, load } from "../src/runtime/index.ts";
import { expect, test } from "./fixtures.ts";
import { button, drop, noticeOf, variableOf } from "./gestures/app.ts";
import { choose, settled, titleOf } from "./gestures/canvas.ts";
import { fieldOf, inspectorOf } from "./gestures/inspector.ts";

const guard = (flees = "hp < 3") => ({
  statewood: 1,
  blackboard: { hp: { type: "number", default: 9 } },
  root: {
    id: "Guard",
    children: [
      { id: "Fight", children: [{ id: "Aim" }, { id: "Strike" }], transitions: [{ to: "Flee", when: flees }] },
      { id: "Flee" },
    ],
  },
});
const FILE = "guard.statewood.json";

async function retype(field, name) {
  await field.fill(name);
  await field.press("Enter");
}

test("a save from before renames and an extract carries on, until the old names are forgotten", async ({
  page,
  folder,
}) => {
  const save = load(guard())
    .spawn({ start: "Strike", blackboard: { hp: 5 } })
    .snapshot();
  folder.write({ [FILE]: guard() });
  const onDisk = () => JSON.parse(folder.read(FILE));
  await page.goto("/");
  await settled(page);

  await titleOf(page, "Flee").click();
  for (const [name, formerly] of [
    ["Run", ["Flee"]],
    ["Flee", undefined],
    ["Run", ["Flee"]],
    ["Escape", ["Flee"]],
  ]) {
    await retype(fieldOf(page, "Name"), name);
    await expect.poll(() => onDisk().root.children[1]).toEqual({ id: name, formerly });
  }
  await expect(inspectorOf(page).getByRole("button", { name: "Forget the old name Flee" })).toBeVisible();
  await variableOf(page, "hp").click();
  await retype(inspectorOf(page).locator(".entry-body").getByRole("textbox", { name: "Name" }), "life");
  await expect.poll(() => onDisk().blackboard.life?.formerly).toEqual(["hp"]);
  await choose(page, titleOf(page, "Fight"), "Extract to a linked graph");
  await expect.poll(() => folder.read(FILE)).toContain("fight.statewood.json");
  await expect.poll(() => folder.read("fight.statewood.json")).toContain("formerly");

  const restored = load(folder.read(FILE), { links: folder.read }).restore(save);
  expect([restored.leaves, restored.blackboard.life, restored.mismatches]).toEqual([["Fight/Strike"], 5, []]);

  await button(page, "Command palette").click();
  await page.keyboard.type("Forget all old");
  await page.keyboard.press("Enter");
  await expect(noticeOf(page).last()).toContainText("Forgot the old names in 2 files");
  await expect.poll(() => folder.list().map(folder.read).join()).not.toContain("formerly");
});

test("a squad's trace switches member at one tick, and is replayed on the mended file", async ({ page, folder }) => {
  const [loaded, squad] = [load(guard()), createSquad()];
  const members = [loaded.spawn({ squad, owner: { name: "Ann" } })];
  const kept = keepTrace(squad);
  for (let tick = 1; tick <= 60; tick++) {
    if (tick === 11) members.push(loaded.spawn({ squad, owner: { name: "Bob" } }));
    if (tick === 30 || tick === 50) members[1].blackboard.hp = tick === 30 ? 3 : 0;
    for (const member of members) member.tick(1 / 60);
  }
  folder.write({ [FILE]: guard("hp <= 3") });
  await page.goto("/");
  await settled(page);
  await drop(page, { "bug.trace.json": kept.write() });
  const scrubber = page.getByRole("slider", { name: "Tick on show" });
  await expect(scrubber).toHaveAttribute("aria-valuetext", "tick 60 of 60: Aim");
  await scrubber.press("ArrowLeft");

  await button(page, "Member of the squad: Ann").click();
  await page.getByRole("menuitemradio", { name: /Bob/ }).click();
  await expect(scrubber).toHaveAttribute("aria-valuetext", "tick 59 of 60: Flee");

  await button(page, `Replay on ${FILE}`).click();
  await expect(page.getByRole("region", { name: "About the run" })).toContainText("First difference at tick 30");
  await expect(scrubber).toHaveAttribute("aria-valuetext", "tick 30 of 60: Flee");
  expect(folder.list()).toEqual([FILE]);
});

test("a renamed variable of a context keeps its value in a save", async ({ page, folder }) => {
  const graph = { statewood: 1, root: { id: "Guard", children: [{ id: "Fight", context: { n: 1 }, enter: "n = 4" }] } };
  folder.write({ [FILE]: graph });
  await page.goto("/");
  await settled(page);
  await titleOf(page, "Fight").click();
  await inspectorOf(page).locator("button", { hasText: /^n1$/ }).click();
  await retype(inspectorOf(page).locator(".entry-body").getByRole("textbox", { name: "Name" }), "swings");
  await expect(inspectorOf(page).getByRole("button", { name: "Forget the old name n" })).toBeVisible();
  await expect.poll(() => folder.read(FILE)).toContain("swings");
  expect(load(folder.read(FILE)).restore(load(graph).spawn().snapshot()).context("Fight").swings).toBe(4);
});

test("a replay says so when the trace began too late to compare the spawn", async ({ page, folder }) => {
  const agent = load(guard()).spawn();
  agent.tick(1 / 60);
  const kept = keepTrace(agent);
  agent.tick(1 / 60);
  folder.write({ [FILE]: guard("hp <= 3") });
  await page.goto("/");
  await settled(page);
  await drop(page, { "late.trace.json": kept.write() });
  await button(page, `Replay on ${FILE}`).click();
  await button(page, "Start not fully compared").hover();
  await expect(page.getByRole("tooltip")).toContainText("after the spawn");
});
