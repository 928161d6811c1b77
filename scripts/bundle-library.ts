import { join } from "node:path";
import { build as bundle } from "esbuild";

/** The package's entry points for games. They share one copy of the engine. */
export async function bundleLibrary(outdir: string): Promise<void> {
  await bundle({
    entryPoints: ["src/runtime/index.ts", "src/runtime/precompiled.ts"],
    outdir,
    chunkNames: "engine-[hash]",
    splitting: true,
    bundle: true,
    format: "esm",
    target: "es2022",
  });
  await bundle({
    entryPoints: ["src/vite/plugin.ts"],
    outfile: join(outdir, "vite.js"),
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    mainFields: ["module", "main"],
  });
}
