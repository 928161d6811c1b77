// Makes docs/editor.png from the built editor: the opening example, stepped to a moment that shows its results.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { BROWSER_FLAGS, ensureBrowser } from "./find-browser.ts";

const TICKS = 510;

const server = await preview({
  build: { outDir: process.env.STATEWOOD_SITE ?? "dist/editor" },
  preview: { host: "127.0.0.1", port: Number(process.env.STATEWOOD_PORT ?? 4180) },
});
const browser = await chromium.launch({ executablePath: ensureBrowser(), args: BROWSER_FLAGS });
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 780 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await page.goto(server.resolvedUrls!.local[0]!);
  for (const name of ["Dismiss the hint", "Pause", "Reset the run"]) await page.getByRole("button", { name }).click();
  for (let tick = 0; tick < TICKS; tick++) await page.keyboard.press(".");
  await page.getByRole("navigation", { name: "Active path" }).getByText("Combat").click();
  await page.locator('[role="application"][aria-busy="false"]').waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/editor.png" });
} finally {
  await browser.close();
  await server.close();
}
