// What the library adds to a game's download: the built package, as the game's own bundler would take it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleGame, installLibrary } from "../scripts/bundle-game.ts";
import { printTable, type Row } from "./support/table.ts";

const LIMIT_KB = 80;

const gzippedKb = (code: string): number => gzipSync(code, { level: 9 }).length / 1000;

function row(name: string, code: string): Row {
  return {
    "a bundle of": name,
    "minified, kB": Buffer.byteLength(code) / 1000,
    "gzipped, kB": gzippedKb(code).toFixed(1),
  };
}

export async function run(): Promise<void> {
  const game = mkdtempSync(join(tmpdir(), "statewood-size-"));
  try {
    await installLibrary(game);
    const load = bundleGame('export { load } from "statewood"', game);
    printTable([
      row("load", load),
      row(
        "what an exported module imports",
        bundleGame('export { loadPrecompiled } from "statewood/precompiled"', game),
      ),
      row("XState's createActor and setup", bundleGame('export { createActor, setup } from "xstate"', process.cwd())),
      row("mistreevous", bundleGame('export { BehaviourTree } from "mistreevous"', process.cwd())),
    ]);
    if (gzippedKb(load) < LIMIT_KB) return;
    console.error(`A bundle of load has to be under ${LIMIT_KB} kB gzipped.`);
    process.exitCode = 1;
  } finally {
    rmSync(game, { recursive: true });
  }
}
