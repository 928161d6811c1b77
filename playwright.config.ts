import { existsSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./scripts/find-browser.ts";

// With a build and a port of its own, a run can go on beside another.
const site = process.env.STATEWOOD_SITE ?? "dist/editor";
const port = Number(process.env.STATEWOOD_PORT ?? 4179);
const url = `http://127.0.0.1:${port}/`;

if (!existsSync(join(site, "index.html"))) throw new Error(`There is no built editor in ${site}. Run "npm run build".`);

export default defineConfig({
  testDir: "e2e",
  outputDir: `test-results/${port}`,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    baseURL: url,
    viewport: { width: 1280, height: 720 },
    locale: "en-US",
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS },
  },
  webServer: {
    command: `node node_modules/vite/bin/vite.js preview --outDir "${site}" --host 127.0.0.1 --port ${port} --strictPort`,
    url,
  },
});
