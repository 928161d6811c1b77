// The tests that need a game engine. A missing engine fails them.
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{conformance,engines,src}/**/*.engine.test.ts"],
    // An engine's warnings count as errors.
    env: { STATEWOOD_STRICT: "1" },
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
