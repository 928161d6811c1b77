// The browser tests that need a game engine too. A missing engine fails them.
import { defineConfig } from "@playwright/test";
import config from "./playwright.config.ts";

export default defineConfig({
  ...config,
  testDir: "engines",
  testMatch: "*.spec.ts",
  timeout: 300_000,
  projects: config.projects!.slice(0, 1),
});
