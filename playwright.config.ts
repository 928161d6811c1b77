import { resolve } from "node:path";
import { defineConfig, type Project } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser, findFirefox } from "./scripts/find-browser.ts";

// With a build and a port of its own, a run can go on beside another.
const outputDir = `test-results/${process.env.STATEWOOD_PORT ?? "all"}`;
const firefox = findFirefox();

/** The main flow, in Firefox as it is released: the channel drives it by WebDriver BiDi. */
const inFirefox: Project = {
  name: "firefox",
  testMatch: "draw-run-export.spec.ts",
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath: firefox, downloadsPath: resolve(outputDir, "downloads") },
  },
};

export default defineConfig({
  testDir: "e2e",
  outputDir,
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS } } },
    ...(firefox ? [inFirefox] : []),
  ],
});
