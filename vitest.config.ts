import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["src/**/*.test.{ts,tsx}", "scripts/**/*.test.ts", "conformance/**/*.test.ts", "compat/*.test.ts"],
    testTimeout: 60_000,
    maxWorkers: "100%",
  },
});
