// Builds the three things that the package ships: the library with its types, the command line and the editor.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build as bundle } from "esbuild";
import { build as buildEditor } from "vite";

rmSync("dist", { recursive: true, force: true });

await bundle({
  entryPoints: ["src/runtime/index.ts"],
  outfile: "dist/index.js",
  bundle: true,
  format: "esm",
  target: "es2022",
});
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "src/runtime/tsconfig.json"], {
  stdio: "inherit",
});

await bundle({
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // jsonc-parser's CommonJS build cannot be bundled.
  mainFields: ["module", "main"],
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: '#!/usr/bin/env node\nimport { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);',
  },
});

await buildEditor({ logLevel: "warn" });
