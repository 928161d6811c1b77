// Builds the three things that the package ships: the library with its types, the command line and the editor.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build as buildEditor } from "vite";
import { bundleCli } from "./bundle-cli.ts";
import { bundleLibrary } from "./bundle-library.ts";

rmSync("dist", { recursive: true, force: true });

await bundleLibrary("dist");
for (const project of ["src/runtime", "src/live", "src/formats"]) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", project], { stdio: "inherit" });
}

await bundleCli("dist/cli.js");

await buildEditor({ logLevel: "warn" });
