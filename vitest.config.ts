import { defaultExclude, defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.{ts,tsx}", "scripts/**/*.test.ts", "conformance/**/*.test.ts", "compat/*.test.ts"],
    exclude: [...defaultExclude, "**/*.engine.test.ts"],
    testTimeout: process.env.STATEWOOD_SOAK ? 0 : 120_000,
    maxWorkers: "100%",
  },
});
