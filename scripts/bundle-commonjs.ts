// Node's own `require` loads the ES modules, so a program that both imports and requires has one engine. This copy is
// for loaders that cannot do that, such as Jest's and those of Node 21 to 22.11.
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build as bundle } from "esbuild";
import { LIVE_FOR_NODE } from "./bundle-library.ts";

/** Converts the library in `dist` file by file, so that its entry points still share their chunks. */
export async function bundleCommonJs(dist: string): Promise<void> {
  const outdir = join(dist, "cjs");
  const names = readdirSync(dist);
  await bundle({
    entryPoints: names
      .filter((name) => name.endsWith(".js") && name !== "live-node.js")
      .map((name) => join(dist, name)),
    outdir,
    format: "cjs",
    platform: "node",
    minifyWhitespace: true,
    supported: { "dynamic-import": false },
  });
  await bundle({ ...LIVE_FOR_NODE, outdir, format: "cjs" });
  for (const name of names) if (name.endsWith(".d.ts")) copyFileSync(join(dist, name), join(outdir, name));
  writeFileSync(join(outdir, "package.json"), `${JSON.stringify({ type: "commonjs", sideEffects: false })}\n`);
}
