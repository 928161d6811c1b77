import { mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { type BuildOptions, build as bundle } from "esbuild";
import { TARGETS } from "../src/build/registry.ts";
import { readLibrary } from "../src/cli/build/library.ts";
import { saveText } from "../src/cli/disk.ts";
import { inputsOf } from "./notices.ts";

/** Bundled CommonJS packages call require() for Node's own modules. Some import `createRequire` under its own name. */
export const WITH_REQUIRE =
  'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);';

export const FOR_NODE = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // jsonc-parser's CommonJS build cannot be bundled.
  mainFields: ["module", "main"],
  metafile: true,
} satisfies BuildOptions;

/**
 * Bundles the command line into one file that needs nothing but Node, with the engines' libraries beside it.
 * Returns the files that went into it.
 */
export async function bundleCli(outfile: string): Promise<string[]> {
  const banner = { js: `#!/usr/bin/env node\n${WITH_REQUIRE}` };
  const { metafile } = await bundle({ ...FOR_NODE, entryPoints: ["src/cli/main.ts"], outfile, banner, minify: true });
  for (const library of TARGETS.flatMap((target) => [target.library ?? [], target.runner ?? []].flat()))
    for (const [path, text] of readLibrary({ library }, ".")) saveText(join(dirname(outfile), library, path), text);
  return inputsOf(metafile, basename(outfile));
}

/** The command in a new temporary folder, where it serves the editor that is built in `site`. */
export async function bundleCliBeside(site: string): Promise<string> {
  const home = mkdtempSync(join(tmpdir(), "statewood-"));
  symlinkSync(resolve(site), join(home, "editor"), "junction");
  await bundleCli(join(home, "cli.mjs"));
  return join(home, "cli.mjs");
}
