// Runs the browser tests against the built editor, installing a browser if there is none. Arguments go to Playwright.
import { spawnSync } from "node:child_process";
import { ensureBrowser, PLAYWRIGHT_CLI } from "./find-browser.ts";

try {
  const browser = ensureBrowser();
  console.log(`Testing in ${browser}`);
  const { status } = spawnSync(process.execPath, [PLAYWRIGHT_CLI, "test", ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, STATEWOOD_BROWSER: browser },
  });
  process.exitCode = status ?? 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
