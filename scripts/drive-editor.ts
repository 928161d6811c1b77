// Drives the built editor in Chromium, for the scripts that take pictures of it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import sharp from "sharp";
import { serve } from "../src/cli/testing/serve.ts";
import { bundleCliBeside } from "./bundle-cli.ts";
import { BROWSER_FLAGS, ensureBrowser } from "./find-browser.ts";

/** Opens the editor over an empty folder. */
export async function withEditor(options: BrowserContextOptions, work: (page: Page) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "statewood-"));
  const command = await bundleCliBeside(process.env.STATEWOOD_SITE ?? "dist/editor");
  const server = await serve(command, [folder, "--port", process.env.STATEWOOD_PORT ?? "0"]);
  const browser = await chromium.launch({ executablePath: ensureBrowser(), args: BROWSER_FLAGS });
  try {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    await page.goto(server.url);
    await work(page);
  } finally {
    await browser.close();
    await server.kill();
    for (const made of [folder, dirname(command)]) rmSync(made, { recursive: true });
  }
}

export async function stepTicks(page: Page, count: number): Promise<void> {
  await page.evaluate((ticks) => {
    for (let done = 0; done < ticks; done++) window.dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
  }, count);
}

/** Takes a graph that is running to that tick of a new run. */
export async function pauseAt(page: Page, tick: number): Promise<void> {
  for (const name of ["Pause", "Reset the run"])
    await page.getByLabel(name, { exact: true }).and(page.locator("button")).click();
  await stepTicks(page, tick);
  await page.locator('[role="application"][aria-busy="false"]').waitFor();
  await page.mouse.move(0, 0);
}

/**
 * Saves screenshots of one size as `docs/pictures/NAME.webp`: an animation, if there are several.
 * All frames share one palette of 256 colours, which halves the file and keeps unchanged pixels equal between frames.
 */
export async function savePicture(name: string, frames: readonly { picture: Buffer; ms?: number }[]): Promise<void> {
  const large = { limitInputPixels: false };
  const pictures = frames.map(({ picture }) => picture);
  const strip = pictures.length > 1 ? sharp(pictures, { ...large, join: { across: 1 } }) : sharp(pictures[0]);
  const reduced = await strip.png({ palette: true, dither: 0, effort: 1 }).toBuffer();
  const { data, info } = await sharp(reduced, large).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  await sharp(data, { ...large, animated: true, raw: { ...info, pageHeight: info.height / frames.length } })
    .webp({ lossless: true, minSize: true, loop: 0, delay: frames.map(({ ms = 0 }) => ms) })
    .toFile(`docs/pictures/${name}.webp`);
}
