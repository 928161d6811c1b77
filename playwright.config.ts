import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./scripts/find-browser.ts";

export default defineConfig({
  testDir: "e2e",
  // With a build and a port of its own, a run can go on beside another.
  outputDir: `test-results/${process.env.STATEWOOD_PORT ?? "all"}`,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS },
  },
});
