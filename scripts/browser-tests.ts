// Runs the browser tests against the built editor, installing a browser if there is none. Arguments go to Playwright.
import { spawnSync } from "node:child_process";
import { ensureBrowser, ensureFirefox, PLAYWRIGHT_CLI } from "./find-browser.ts";

try {
  const browser = ensureBrowser();
  const firefox = ensureFirefox();
  console.log(`Testing in ${browser}${firefox ? ` and ${firefox}` : ""}`);
  if (!firefox) console.warn("Firefox is NOT being tested. Put it on PATH, or set STATEWOOD_FIREFOX to its full path.");
  const { status } = spawnSync(process.execPath, [PLAYWRIGHT_CLI, "test", ...process.argv.slice(2)], {
    stdio: "inherit",
    env: { ...process.env, STATEWOOD_BROWSER: browser },
  });
  process.exitCode = status ?? 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
