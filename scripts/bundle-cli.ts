import { mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build as bundle } from "esbuild";

/** Bundled CommonJS packages call require() for Node's own modules. */
export const WITH_REQUIRE =
  'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);';

/** Bundles the command line into one file that needs nothing but Node. */
export async function bundleCli(outfile: string): Promise<void> {
  await bundle({
    entryPoints: ["src/cli/main.ts"],
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    // jsonc-parser's CommonJS build cannot be bundled.
    mainFields: ["module", "main"],
    banner: { js: `#!/usr/bin/env node\n${WITH_REQUIRE}` },
  });
}

/** The command in a new temporary folder, where it serves the editor that is built in `site`. */
export async function bundleCliBeside(site: string): Promise<string> {
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  symlinkSync(resolve(site), join(home, "editor"), "junction");
  await bundleCli(join(home, "cli.mjs"));
  return join(home, "cli.mjs");
}
