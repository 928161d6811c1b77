// What the library adds to a game's download.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { printTable, type Row } from "./support/table.ts";

function measure(name: string, contents: string): Row {
  const resolveDir = join(import.meta.dirname, "..");
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const code = outputFiles[0]!.contents;
  return {
    "a bundle of": name,
    "minified, kB": code.length / 1000,
    "gzipped, kB": (gzipSync(code, { level: 9 }).length / 1000).toFixed(1),
  };
}

export function run(): void {
  printTable([
    measure("load", 'export { load } from "./src/runtime/index.ts"'),
    measure("what an exported module imports", 'export * from "./src/runtime/precompiled.ts"'),
    measure("XState's createActor and setup", 'export { createActor, setup } from "xstate"'),
    measure("mistreevous", 'export { BehaviourTree } from "mistreevous"'),
  ]);
}
