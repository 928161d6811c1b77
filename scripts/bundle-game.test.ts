import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, tokenizer } from "acorn";
import { afterAll, beforeAll, expect, test } from "vitest";
import { load } from "../src/runtime/index.ts";
import { playTick, randomGame } from "../src/runtime/testing/random-game.ts";
import { randomGraph } from "../src/runtime/testing/random-graph.ts";
import { bundleGame, installLibrary } from "./bundle-game.ts";

const LOAD = 'export { load } from "statewood"';
const PRECOMPILED = 'export { loadPrecompiled } from "statewood/precompiled"';

const game = mkdtempSync(join(tmpdir(), "statewood-game-"));
beforeAll(() => installLibrary(game), 60_000);
afterAll(() => rmSync(game, { recursive: true }));

/** Top-level values, other than a bit of arithmetic, that nothing reads. A bundler keeps those made by a call or a spread. */
function deadWeight(code) {
  const options = { ecmaVersion: "latest", sourceType: "module" };
  const names = Array.from(tokenizer(code, options), ({ value }) => value);
  return parse(code, options)
    .body.flatMap((statement) => statement.declarations ?? [])
    .filter(({ init }) => init?.type !== "BinaryExpression")
    .filter(({ id }) => names.indexOf(id.name) === names.lastIndexOf(id.name))
    .map(({ start, end }) => code.slice(start, end));
}

test.each([LOAD, PRECOMPILED])("%s brings nothing that it does not read", (contents) => {
  expect(deadWeight(bundleGame(contents, game))).toEqual([]);
});

test("only a game that imports swap ships it", () => {
  // The table of phrases names it once, and only swap's own check names it again.
  const uses = (contents) => bundleGame(contents, game).split('"agent-or-group"').length - 2;
  expect(uses('export { load, swap } from "statewood"')).toBe(1);
  expect(uses(LOAD)).toBe(0);
});

test("only a game that loads graph files ships their shape", () => {
  expect(bundleGame(LOAD, game)).toContain("update-first");
  expect(bundleGame(PRECOMPILED, game)).not.toContain("update-first");
});

function play(loadWith, seed, interpret) {
  const journal = [];
  const loaded = loadWith(randomGraph(seed), { ...randomGame(journal, seed % 2 ? 0.15 : 0), interpret });
  let agent = loaded.spawn({ seed });
  for (let turn = 0; turn < 30; turn++) {
    playTick(agent, seed, turn);
    if (turn === 20) agent = loaded.restore(agent.snapshot(), { trace: (entry) => journal.push(entry) });
  }
  return JSON.stringify([loaded.interpreted, journal, agent.snapshot()]);
}

test("a game's minified bundle runs, traces and restores as the source does", async () => {
  const file = join(game, "game.mjs");
  writeFileSync(file, bundleGame(LOAD, game));
  const bundled = await import(file);
  for (let seed = 0; seed < 40; seed++) {
    for (const interpret of [false, true])
      expect(play(bundled.load, seed, interpret), `seed ${seed}`).toBe(play(load, seed, interpret));
  }
});
