import { join } from "node:path";
import { build as bundle, type Plugin } from "esbuild";
import { WITH_REQUIRE } from "./bundle-cli.ts";

/** Node's entry point adds a WebSocket to the usual one, and must not bring a second engine with it. */
const onTopOfLive: Plugin = {
  name: "on-top-of-live",
  setup: (build) => build.onResolve({ filter: /^\.\/index\.ts$/ }, () => ({ path: "./live.js", external: true })),
};

/** The package's entry points for games. They share one copy of the engine. */
export async function bundleLibrary(outdir: string): Promise<void> {
  await bundle({
    entryPoints: {
      index: "src/runtime/index.ts",
      precompiled: "src/runtime/precompiled.ts",
      live: "src/live/index.ts",
      formats: "src/formats/index.ts",
    },
    outdir,
    chunkNames: "chunk-[hash]",
    splitting: true,
    bundle: true,
    format: "esm",
    target: "es2022",
  });
  await bundle({
    entryPoints: ["src/live/node.ts"],
    outfile: join(outdir, "live-node.js"),
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    banner: { js: WITH_REQUIRE },
    plugins: [onTopOfLive],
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
