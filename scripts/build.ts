// Builds the three things that the package ships: the library with its types, the command line and the editor.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build as bundle } from "esbuild";
import { build as buildEditor } from "vite";
import { bundleCli } from "./bundle-cli.ts";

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

await bundleCli("dist/cli.js");

await buildEditor({ logLevel: "warn" });
