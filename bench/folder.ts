// Whether work on a whole folder of graphs that share one file grows in step with the folder.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { inServedEditor, PAINTED, type Served, timed } from "./support/served-editor.ts";
import { printTable } from "./support/table.ts";

const SIZES = [50, 500];
const SHARED = "game.statewood.json";
const KEY_GAP_MS = 150;
const POLL_MS = 10;
const REST_MS = 2000;

function twenty<T>(stem: string, declare: (at: number) => T): Record<string, T> {
  return Object.fromEntries(Array.from({ length: 20 }, (_, at) => [stem + at, declare(at)]));
}

/** The text of each file, by name. */
function folderOf(count: number): Map<string, string> {
  const game = {
    statewood: 2,
    blackboard: { hp: { type: "number", default: 100 }, ...twenty("range", (at) => ({ type: "number", default: at })) },
    events: { hit: { payload: [{ name: "damage", type: "number" }] } },
    host: twenty("sees", () => ({ params: [{ name: "within", type: "number" }], returns: "boolean" })),
    conditions: twenty("near", (at) => `hp > 0 and sees${at}(range${at})`),
  };
  const enemies = Array.from({ length: count }, (_, at): [string, object] => [
    `enemy${at}.statewood.json`,
    {
      statewood: 2,
      uses: [SHARED],
      blackboard: { hp: { type: "number", default: at + 1 } },
      root: {
        id: "Enemy",
        listen: [{ event: "hit", do: "hp -= event.damage" }],
        children: [
          { id: "Idle", transitions: [{ to: "Chase", when: `near${at % 20}` }] },
          { id: "Chase", transitions: [{ to: "Rest", when: "hp < 10" }] },
          { id: "Rest", update: "hp += dt", transitions: [{ to: "Idle", after: 2 }] },
        ],
      },
    },
  ]);
  return new Map([[SHARED, game] as const, ...enemies].map(([name, file]) => [name, JSON.stringify(file)]));
}

/** The longest that the page could not answer while some work went on. */
async function longestPause(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`{
    let last = performance.now();
    window.longest = 0;
    window.pulse = setInterval(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    });
  }`);
  await work();
  return page.evaluate<number>("clearInterval(pulse), longest");
}

/** From the moment that the page has the file's new bytes, to the frame that shows what they break. */
async function sharedEdit({ page, folder }: Served): Promise<Record<string, number>> {
  const path = join(folder, SHARED);
  const before = readFileSync(path, "utf8");
  await page.evaluate("performance.clearResourceTimings()");
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
  const showing = page.waitForFunction(
    `document.querySelector("[role=tab] [data-severity=error]") &&
    ${PAINTED}.then(() => performance.now())`,
    undefined,
    { polling: POLL_MS },
  );
  writeFileSync(path, before.replaceAll('"near', '"close'));
  const fetched = `performance.getEntriesByType("resource").find(({ name }) => name.includes("${SHARED}")).responseEnd`;
  const shownAt = await showing;
  const { metrics } = await cdp.send("Performance.getMetrics");
  const shown = Number(await shownAt.jsonValue()) - (await page.evaluate<number>(fetched));
  let others = 0;
  const pause = await longestPause(page, async () => {
    others = await timed(page, () => page.waitForSelector(".file-errors"));
  });
  writeFileSync(path, before);
  await page.waitForSelector(".file-errors", { state: "detached" });
  return {
    "an edit to the shared file, until the open graph shows it": shown,
    "the page's processor time for that": 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value,
    "then, until the other graphs are checked": others,
    "the page's longest pause meanwhile": pause,
  };
}

async function renaming({ page, folder }: Served): Promise<Record<string, number>> {
  await page.locator(`.file-entry[title="${SHARED}"]`).click();
  await page.locator(".shared-page").getByText("hp", { exact: true }).first().click();
  await page.locator(".shared-page").getByRole("textbox", { name: "Name" }).last().selectText();
  await page.waitForTimeout(REST_MS);
  const typing = await longestPause(page, () => page.keyboard.type("hitPoints", { delay: KEY_GAP_MS }));
  const rename = await timed(page, () => page.keyboard.press("Enter"));
  await page.waitForSelector(".storage-status[data-status=pending]");
  const saving = await timed(page, () => page.waitForSelector(".storage-status[data-status=stored]"));
  if (!readFileSync(join(folder, "enemy49.statewood.json"), "utf8").includes("hitPoints < 10"))
    throw new Error("The rename did not reach the graphs.");
  return {
    "typing a shared variable's new name, the longest pause": typing,
    "the rename": rename,
    "then, until every file is saved": saving,
  };
}

async function measure(served: Served): Promise<Record<string, number>> {
  const { page, url, folder, command } = served;
  const check = await timed(page, async () => {
    const { status, stderr } = spawnSync(process.execPath, [command, "check", folder]);
    if (status !== 0) throw new Error(`${stderr}`);
  });
  const opening = await timed(page, async () => {
    await page.goto(`${url}#file=enemy0.statewood.json`);
    await page.waitForSelector("[data-box]");
  });
  await page.click("[role=tab][data-tab-id=files]");
  await page.getByRole("button", { name: "Pause", exact: true }).click();
  await page.waitForTimeout(REST_MS);
  return {
    "statewood check, from start to exit": check,
    "opening the folder, to a graph on screen": opening,
    ...(await sharedEdit(served)),
    ...(await renaming(served)),
  };
}

export async function run(): Promise<void> {
  const [small, large] = await inServedEditor(SIZES, folderOf, measure);
  printTable(
    Object.keys(small!).map((name) => ({
      milliseconds: name,
      "50 graphs": small![name]!,
      "500 graphs": large![name]!,
      "500 ÷ 50": large![name]! / small![name]!,
    })),
  );
}
