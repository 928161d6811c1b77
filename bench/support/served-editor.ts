// The built editor in Chromium, serving a folder.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { bundleCliBeside } from "../../scripts/bundle-cli.ts";
import { BROWSER_FLAGS, findBrowser } from "../../scripts/find-browser.ts";
import { serve } from "../../src/cli/testing/serve.ts";

export const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";

export async function timed(page: Page, work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  await page.evaluate(PAINTED);
  return performance.now() - started;
}

export interface Served {
  page: Page;
  url: string;
  folder: string;
  /** The bundled command line. */
  command: string;
}

/** Measures once for each size, in a new page on a new folder. `filesOf` gives each file's text by its name. */
export async function inServedEditor<Result>(
  sizes: readonly number[],
  filesOf: (size: number) => Iterable<readonly [string, string]>,
  measure: (served: Served, size: number) => Promise<Result>,
): Promise<Result[]> {
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  const site = process.env.STATEWOOD_SITE ?? join(home, "site");
  if (!process.env.STATEWOOD_SITE)
    execFileSync(process.execPath, ["node_modules/vite/bin/vite.js", "build", "--outDir", site, "--logLevel", "error"]);
  const command = await bundleCliBeside(site);
  const browser = await chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
  const results: Result[] = [];
  try {
    for (const size of sizes) {
      const folder = mkdtempSync(join(home, "graphs-"));
      for (const [name, text] of filesOf(size)) writeFileSync(join(folder, name), text);
      const { url, kill } = await serve(command, [folder, "--port", process.env.STATEWOOD_PORT ?? "0"]);
      const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, reducedMotion: "reduce" });
      page.setDefaultTimeout(120_000);
      results.push(await measure({ page, url, folder, command }, size).finally(() => page.close().then(kill)));
    }
  } finally {
    await browser.close();
    for (const folder of [home, dirname(command)]) rmSync(folder, { recursive: true });
  }
  return results;
}
