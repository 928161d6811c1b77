// The built editor in Chromium, on nested graphs with two transitions a state and a saved layout.
import type { Page } from "@playwright/test";
import { largeGraph } from "../src/editor/authoring/canvas/testing/graphs.ts";
import { writeGraph } from "../src/formats/statewood/write.ts";
import { inServedEditor, PAINTED, timed } from "./support/served-editor.ts";
import { printTable } from "./support/table.ts";

const SIZES = (process.env.STATEWOOD_STATES ?? "20,1000,10000").split(",").map(Number);
/** This size is measured a second time, with code shown in place of sentences. */
const COMPARED = SIZES[1] ?? SIZES[0]!;
const MOVES = 60;
const KEY_GAP_MS = 120;

/** The mean time between frames while some work goes on. */
async function frameTime(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`{
    const times = (window.frameTimes = []);
    const note = (time) => window.frameTimes === times && times.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  }`);
  await work();
  const times = await page.evaluate<number[]>("{ const times = window.frameTimes; window.frameTimes = null; times }");
  return (times.at(-1)! - times[0]!) / (times.length - 1);
}

async function sweep(page: Page, x: number, y: number, button: "left" | "middle"): Promise<number> {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  const time = await frameTime(page, async () => {
    for (let move = 1; move <= MOVES; move++) {
      const angle = (2 * Math.PI * move) / MOVES;
      await page.mouse.move(x + 120 * Math.sin(angle), y + 60 - 60 * Math.cos(angle));
    }
  });
  await page.waitForSelector(button === "left" ? ".carried" : ".react-flow__pane.dragging", {
    state: "attached",
    timeout: 5000,
  });
  await page.mouse.up({ button });
  return time;
}

async function play(page: Page): Promise<number> {
  await page.keyboard.press("Space");
  const time = await frameTime(page, () => page.waitForTimeout(2000));
  await page.keyboard.press("Space");
  return time;
}

/** From each key to the frame after it, sorted. */
async function keystrokes(page: Page, field: string, text: string): Promise<number[]> {
  await page.getByRole("textbox", { name: field, exact: true }).click();
  await page.waitForTimeout(500);
  await page.evaluate(`{
    window.delays = [];
    window.onkeydown = ({ timeStamp }) => void ${PAINTED}.then(() => delays.push(performance.now() - timeStamp));
  }`);
  await page.keyboard.type(text, { delay: KEY_GAP_MS });
  await page.focus(".canvas");
  return (await page.evaluate<number[]>("delays")).sort((a, b) => a - b);
}

const median = (sorted: number[]): number => sorted[sorted.length >> 1]!;
const settled = (page: Page): Promise<unknown> => page.waitForSelector(".canvas[aria-busy=false]");

async function measure(page: Page, url: string, states: number, showsCode: boolean): Promise<Record<string, number>> {
  const times: Record<string, number> = {};
  const wording = JSON.stringify({ state: { showsCode }, version: 1 });
  await page.addInitScript(`localStorage["statewood.wording"] = ${JSON.stringify(wording)}`);
  times["cold start, to a small graph on screen"] = await timed(page, async () => {
    await page.goto(url);
    await page.waitForSelector("[data-box]");
  });
  await settled(page);
  await page.click("[role=tab][data-tab-id=files]");
  const file = await page.waitForSelector(`text=large-${states}`);
  const { x, y } = (await file.boundingBox())!;
  times.open = await timed(page, async () => {
    await page.mouse.click(x + 10, y + 5);
    await page.waitForFunction(
      `document.title.includes("large") && document.querySelector("[data-box=G1], .canvas-layer .sketch-cards")`,
    );
  });
  times["then, to route every arrow"] = await timed(page, () => settled(page));
  await page.click("[role=tab][data-tab-id=outline]");
  await page.focus(".canvas");
  times["frame: pan, fitted"] = await sweep(page, 800, 300, "middle");
  times["frame: play, fitted"] = await play(page);

  await page.keyboard.press("0");
  await page.click("[data-row=S0_0]");
  await page.waitForTimeout(1000);
  await page.focus(".canvas");
  const card = (await page.locator("[data-box=S0_0] .card-name").boundingBox())!;
  times["frame: pan at 100%"] = await sweep(page, card.x, card.y, "middle");
  times["frame: drag at 100%"] = await sweep(page, card.x + 10, card.y + 8, "left");
  times["frame: play at 100%"] = await play(page);
  times["one edit: move a state"] = await timed(page, () => page.keyboard.press("ArrowDown"));

  if (!showsCode) await page.getByRole("button", { name: "Type “On enter” as code" }).click();
  await page.getByRole("button", { name: "Label and note" }).click();
  await page.waitForTimeout(1500);
  for (const [field, text] of [
    ["On enter", "hp += 1; hp -= 12345"],
    ["Note", "walks round the yard"],
  ] as const) {
    const delays = await keystrokes(page, field, text);
    times[`keystroke in ${field}, median`] = median(delays);
    times[`keystroke in ${field}, worst`] = delays.at(-1)!;
  }
  return times;
}

export async function run(): Promise<void> {
  let measured = 0;
  const results = await inServedEditor(
    [...SIZES, COMPARED],
    (states) => [
      ["first.statewood.json", writeGraph(largeGraph(10))],
      [`large-${states}.statewood.json`, writeGraph(largeGraph(states))],
    ],
    ({ page, url }, states) => measure(page, url, states, measured++ === SIZES.length),
  );
  const withCode = results.pop()!;
  printTable(
    Object.keys(results[0]!).map((name) => {
      const times = results.map((result) => result[name]!);
      const ratios = times.slice(1).map((time, index) => [`${SIZES[index + 1]} ÷ ${SIZES[0]}`, time / times[0]!]);
      const columns = times.map((time, index) => [`${SIZES[index]} states`, time]);
      const sentences = [`sentences ÷ code, at ${COMPARED}`, times[SIZES.indexOf(COMPARED)]! / withCode[name]!];
      return { milliseconds: name, ...Object.fromEntries([...columns, ...ratios, sentences]) };
    }),
  );
}
