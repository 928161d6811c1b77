import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build as bundle, type Plugin } from "esbuild";
import { FOR_NODE, WITH_REQUIRE } from "./bundle-cli.ts";
import { inputsOf } from "./notices.ts";
import { forOlderPlatforms } from "./older-platforms.ts";

/** Node's entry point adds a WebSocket to the usual one, and must not bring a second engine with it. */
const onTopOfLive: Plugin = {
  name: "on-top-of-live",
  setup: (build) => build.onResolve({ filter: /^\.\/index\.ts$/ }, () => ({ path: "./live.js", external: true })),
};

export const LIVE_FOR_NODE = {
  ...FOR_NODE,
  entryPoints: { "live-node": "src/live/node.ts" },
  plugins: [onTopOfLive],
} satisfies BuildOptions;

/** The package's entry points for games. They share one copy of the engine. Returns the files that went into each. */
export async function bundleLibrary(outdir: string): Promise<Record<string, string[]>> {
  const { metafile } = await bundle({
    entryPoints: {
      index: "src/runtime/index.ts",
      precompiled: "src/runtime/precompiled.ts",
      live: "src/live/index.ts",
      formats: "src/formats/index.ts",
    },
    outdir,
    chunkNames: "chunk-[hash]",
    splitting: true,
    // `statewood/formats` runs in Node too, so it cannot count on a browser's decoders.
    alias: { "@exodus/bytes/encoding-browser.js": "@exodus/bytes/encoding.js" },
    bundle: true,
    format: "esm",
    target: "es2022",
    // A game's bundler would not put the values of constants in their places once they are in a chunk.
    minifySyntax: true,
    metafile: true,
  });
  for (const [path, { inputs }] of Object.entries(metafile.outputs)) {
    const isForGames = Object.keys(inputs).some((input) => /^src\/(compiler|runtime|common|live)\//.test(input));
    if (isForGames) writeFileSync(path, forOlderPlatforms(readFileSync(path, "utf8")));
  }
  const live = await bundle({ ...LIVE_FOR_NODE, outdir, banner: { js: WITH_REQUIRE } });
  const vite = await bundle({
    ...FOR_NODE,
    entryPoints: ["src/vite/plugin.ts"],
    outfile: join(outdir, "vite.js"),
    minify: true,
  });
  return {
    statewood: inputsOf(metafile, "index.js"),
    "statewood/precompiled": inputsOf(metafile, "precompiled.js"),
    "statewood/live": inputsOf(metafile, "live.js"),
    "statewood/live, in Node": inputsOf(live.metafile, "live-node.js"),
    "statewood/formats": inputsOf(metafile, "formats.js"),
    "statewood/vite": inputsOf(vite.metafile, "vite.js"),
  };
}
