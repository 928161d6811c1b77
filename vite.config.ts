import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { manual } from "./scripts/docs/site.ts";
import { TARGETS } from "./src/build/registry.ts";
import { readLibrary } from "./src/cli/build/library.ts";

const libraries = Object.fromEntries(TARGETS.map((target) => [target.name, [...readLibrary(target, ".")]]));

export default defineConfig({
  base: "./",
  define: { ENGINE_LIBRARIES: JSON.stringify(libraries) },
  plugins: [react(), manual()],
  // The layout engine is one large file, which is fetched only for a graph that needs arranging.
  build: {
    outDir: "dist/editor",
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  worker: { format: "es" },
});
