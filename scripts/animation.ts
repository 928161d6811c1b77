// Makes the README's animation, in each language, from the built editor: a state is drawn, run and asked about.
// Each frame is a screenshot of a run that is stepped by hand, so a slow machine makes the same film.
import type { Locator, Page } from "@playwright/test";
import { borderOf, boxOf, type Point, pointOf, settled, titleOf } from "../e2e/gestures/canvas.ts";
import { TUTORIALS } from "../e2e/gestures/tutorial.ts";
import { LOCALES, type Locale } from "../src/editor/text/language.ts";
import { savePicture, stepTicks, withEditor } from "./drive-editor.ts";

/** Shortly before the guard of the opening example sees the player. */
const FIRST_TICK = 520;
const FRAME_MS = 50;
const TICKS_A_FRAME = 3;
const HEALTH = { en: "hp", "zh-CN": "生命值" };
const NEW_STATE = { en: "Flee", "zh-CN": "逃跑" };

/** A screenshot has no pointer. */
function drawPointer(): void {
  const pointer = document.body.appendChild(document.createElement("div"));
  pointer.style.cssText = "position:fixed;top:0;left:0;z-index:9999;pointer-events:none";
  pointer.innerHTML =
    '<svg width="22" height="24"><path d="M1 1v18l5-4 3 7 3-1-3-7h7z" stroke="white" stroke-width="1.5"/></svg>';
  addEventListener("pointermove", ({ x, y }) => pointer.style.setProperty("translate", `${x}px ${y}px`), true);
}

async function film(page: Page, locale: Locale): Promise<void> {
  const { text } = TUTORIALS[locale];
  const frames: { picture: Buffer; ms: number }[] = [];
  let at: Point = { x: 600, y: 420 };
  const shoot = async (ms = FRAME_MS): Promise<void> => void frames.push({ picture: await page.screenshot(), ms });
  const glide = async (to: Point, steps = 8): Promise<void> => {
    for (let step = 1; step <= steps; step++) {
      const part = (1 - Math.cos((Math.PI * step) / steps)) / 2;
      await page.mouse.move(at.x + (to.x - at.x) * part, at.y + (to.y - at.y) * part);
      await shoot();
    }
    at = to;
  };
  const drag = async (from: Point, to: Point): Promise<void> => {
    await glide(from);
    await page.mouse.down();
    await glide(to);
    await page.mouse.up();
  };
  const type = async (words: string): Promise<void> => {
    await shoot(300);
    for (const letter of words) {
      await page.keyboard.insertText(letter);
      await shoot(110);
    }
    await shoot(300);
    await page.keyboard.press("Enter");
    await settled(page);
    await shoot(500);
  };
  const run = async (frameCount: number): Promise<void> => {
    for (let frame = 0; frame < frameCount; frame++) {
      await stepTicks(page, TICKS_A_FRAME);
      await shoot();
    }
  };
  const button = (key: keyof typeof text): Locator => page.getByRole("button", { name: `${text[key]}`, exact: true });

  for (const key of ["app.dismissHint", "command.pause", "command.reset"] as const) await button(key).click();
  await stepTicks(page, FIRST_TICK);
  await settled(page);
  await page.evaluate(drawPointer);
  await page.mouse.move(at.x, at.y);
  await shoot(900);

  const state = NEW_STATE[locale];
  const chase = await pointOf(boxOf(page, "Chase"), 0.5, 0);
  const any = await pointOf(boxOf(page, "Guard/any"), 0.5, 0);
  await glide({ x: chase.x, y: any.y - 50 });
  await page.mouse.dblclick(at.x, at.y);
  await type(state);
  await drag(await borderOf(boxOf(page, "Chase")), await pointOf(titleOf(page, state)));
  await type(`${HEALTH[locale]} < 10`);
  await page.keyboard.press("Escape");
  await run(36);

  await glide(await pointOf(titleOf(page, state)));
  await page.mouse.click(at.x, at.y);
  await glide(await pointOf(page.getByRole("tab", { name: `${text["why.region"]}` })));
  await page.mouse.click(at.x, at.y);
  await shoot(3500);

  const slider = page.getByRole("slider", { name: HEALTH[locale] });
  await drag(await pointOf(slider, 0.92), await pointOf(slider, 0.25));
  await run(6);
  await shoot(3500);

  await savePicture(`editor.${locale}`, frames);
}

for (const locale of LOCALES)
  await withEditor({ locale, viewport: { width: 1360, height: 780 }, deviceScaleFactor: 1.25 }, (page) =>
    film(page, locale),
  );
