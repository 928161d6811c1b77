// WeChat mini games and Cocos Creator, as far as they can be simulated: the packed library in a realm that lacks things.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createContext, runInContext, runInNewContext } from "node:vm";
import Babel from "@babel/standalone";
import { tokenizer } from "acorn";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildGraph } from "../src/build/build.ts";
import { javascript } from "../src/build/targets/javascript.ts";
import { saveText } from "../src/cli/disk.ts";
import { compile } from "../src/compiler/plan/compile.ts";
import * as source from "../src/runtime/index.ts";
import { playTick, randomGame } from "../src/runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../src/runtime/testing/random-graph.ts";
import { installLibrary } from "./bundle-game.ts";
import { forOlderPlatforms } from "./older-platforms.ts";

/** All that ECMAScript added after 2020 and Node 20 has. A new realm has no AbortController to begin with. */
const AS_ES2020 = `
for (const prototype of [Array.prototype, String.prototype, Object.getPrototypeOf(Int8Array.prototype)])
  for (const name of "at replaceAll findLast findLastIndex toSorted toReversed toSpliced with isWellFormed".split(" "))
    delete prototype[name];
for (const name of ["WeakRef", "FinalizationRegistry", "AggregateError", "Intl"]) delete globalThis[name];
delete Object.hasOwn, delete Object.groupBy, delete Map.groupBy, delete Promise.any;
RegExp = new Proxy(RegExp, {
  construct(Native, [pattern, flags]) {
    if (/\\\\p\\{/i.test(pattern)) throw new SyntaxError("Invalid property name");
    return new Native(pattern, flags);
  },
});`;

const game = mkdtempSync(join(tmpdir(), "statewood-game-"));
const graphOf = (seed) => randomGraph(seed, versionFor(seed));
const BUILT_SEEDS = [1, 2, 3];
let bundle = "";

beforeAll(async () => {
  await installLibrary(game);
  for (const seed of BUILT_SEEDS) {
    const { files } = buildGraph(
      { path: `${seed}.statewood.json`, graph: graphOf(seed), links: {} },
      "",
      javascript,
      {},
    );
    for (const [path, text] of files) saveText(join(game, path), text);
  }
  const built = BUILT_SEEDS.map((seed) => `export { load as built${seed} } from "./${seed}.js";`);
  const contents = `export * from "statewood"; export { attach } from "statewood/live"; ${built.join("")}`;
  const stdin = { contents, resolveDir: game };
  bundle = buildSync({ stdin, bundle: true, globalName: "statewood", write: false }).outputFiles[0].text;
}, 60_000);
afterAll(() => rmSync(game, { recursive: true }));

function inOlderRealm(code, setUp = "") {
  // The game in these tests runs outside the realm, so its errors have to be errors in there.
  const realm = createContext({ Error });
  runInContext(AS_ES2020 + setUp, realm);
  return runInContext(`${code};statewood`, realm);
}

function play(library, seed, load = (options) => library.load(JSON.stringify(graphOf(seed)), options), more = {}) {
  const journal = [];
  const loaded = load({ ...randomGame(journal, seed % 2 ? 0.15 : 0), ...more });
  let agent = loaded.group().spawn({ seed });
  const kept = seed % 3 ? undefined : library.keepTrace(agent);
  for (let turn = 0; turn < 30; turn++) {
    playTick(agent, seed, turn);
    if (turn === 15) agent = loaded.restore(agent.snapshot(), { trace: (entry) => journal.push(entry) });
    if (turn === 22) library.swap(agent, loaded);
  }
  return JSON.stringify([journal, agent.snapshot(), kept && JSON.parse(kept.write()).pieces]);
}

describe.each([
  ["as it is packed", () => bundle],
  [
    "after Babel's loose mode",
    () =>
      Babel.transform(bundle, {
        presets: [["env", { loose: true, modules: false }]],
        compact: true,
        sourceType: "script",
      }).code,
  ],
])("with only ES2020, and no classes of Unicode, the library %s", (_, compiled) => {
  let library: typeof source;
  beforeAll(() => {
    library = inOlderRealm(`"use strict";${compiled()}`);
  }, 120_000);

  test("plays, saves, swaps and records random graphs as the source does", () => {
    for (let seed = 0; seed < 24; seed++) {
      const expected = play(source, seed);
      for (const interpret of [false, true])
        expect(play(library, seed, undefined, { interpret }), `${seed}`).toBe(expected);
      if (BUILT_SEEDS.includes(seed)) expect(play(library, seed, library[`built${seed}`])).toBe(expected);
    }
  });

  test("runs every case in every variant, in a squad", () => {
    const links = (path) => readFileSync(`conformance/cases/${path}`, "utf8");
    const run = ({ load, createSquad }, name, variant) => {
      const log = [];
      const options = { links, variant, previews: true, onError: ({ message }) => log.push(message) };
      const agent = load(links(name), { ...options, onLog: (text) => log.push(text) }).spawn({ squad: createSquad() });
      for (let tick = 0; tick < 20; tick++) agent.tick(0.3);
      return JSON.stringify([log, agent.path, agent.snapshot()]);
    };
    for (const name of readdirSync("conformance/cases"))
      for (const variant of [undefined, ...compile(links(name), { links }).variants])
        expect(run(library, name, variant), name).toBe(run(source, name, variant));
  });

  test("builds, mounts and explains a mistake, with names in Chinese", () => {
    const built = library
      .defineGraph("守卫")
      .variable("血量", "number", { default: 3 })
      .state("巡逻 1", (state) => state.to("逃跑", { when: (ctx) => ctx.blackboard.血量 < 2 }))
      .state("逃跑")
      .build();
    const agent = library.load(built.graph, built).spawn();
    library.mount(agent, "逃跑", { id: "躲藏", enter: "血量 = 9" });
    agent.blackboard.血量 = 1;
    agent.tick(1);
    expect([agent.path, agent.blackboard.血量]).toEqual(["逃跑 › 躲藏", 9]);
    const typo = { statewood: 2, blackboard: { health: { type: "number" } }, root: { id: "Root", enter: "helth = 1" } };
    expect(() => library.load(typo)).toThrow('Did you mean "health"?');
  });

  test("aborts a task's signal, and keeps the cause of an error", () => {
    const heard = [];
    const thrown = new Error("lost");
    const walk = ({ signal }) => {
      signal.addEventListener("abort", () => heard.push(signal.aborted, signal.reason.name));
      return new Promise(() => {});
    };
    const trip = () => {
      throw thrown;
    };
    const graph = {
      statewood: 2,
      host: { walk: { returns: "task" }, trip: {} },
      root: { id: "Root", task: "walk()", update: "trip()" },
    };
    const onError = (error) => heard.push(error instanceof library.AgentError, error.cause);
    const agent = library.load(graph, { host: { walk, trip }, onError }).spawn();
    agent.tick(1);
    agent.stop();
    expect(heard).toEqual([true, thrown, true, "AbortError"]);
  });
});

// The generator has one.
test("no regular expression is written with a class of Unicode, which would stop the whole file from loading", () => {
  const patterns = Array.from(tokenizer(bundle, { ecmaVersion: "latest" }), ({ value }) => value?.pattern ?? "");
  expect(patterns.filter((pattern) => /\\p\{|\(\?<[=!]/i.test(pattern))).toEqual([]);
});

function playsWithStub(body) {
  const library = inOlderRealm(bundle, `Function = function () ${body};`);
  expect(library.load({ statewood: 2, root: { id: "Root" } }).interpreted).toBe(true);
  for (let seed = 0; seed < 5; seed++) expect(play(library, seed)).toBe(play(source, seed));
}

test("where Function throws, graphs run on the interpreter", () => playsWithStub("{ throw new TypeError(); }"));

// `load` does not yet notice such a stub.
test.each(["{}", "{ return function () {}; }", "{ return function () { return {}; }; }"])(
  "where Function is the stub %s, graphs run on the interpreter",
  playsWithStub,
);

test("a built module needs no Function", () => {
  const library = inOlderRealm(bundle, "Function = function () {};");
  for (const seed of BUILT_SEEDS) expect(play(library, seed, library[`built${seed}`])).toBe(play(source, seed));
});

test.each([
  "[...new Set([1, 2]), ...[[3]].at(-1), Math.max(...(0, new Set([4])))]",
  "[[[1, 2]].at(-1).at(-2), null?.a.at(-1), [5]?.at(-1), { at: (key) => key }.at('x')]",
  "['a.b.'.replaceAll('.', '$&$&'), 'a\\\\]'.replaceAll('\\\\]', '-'), 'aa'.replaceAll(/a/g, 'b')]",
  "(() => { const [a, , b] = (function* () { for (let n = 0; ; ) yield n++; })(); return [a, b]; })()",
  "[Object.hasOwn({ a: 1 }, 'a'), Object.hasOwn(Object.create(null), 'a'), { ...{ b: 1 } }]",
])("rewriting keeps the meaning of %s", (code) => {
  const [before, after] = [code, `${AS_ES2020};${forOlderPlatforms(`${code};`)}`].map((each) => runInNewContext(each));
  expect(JSON.stringify(after)).toBe(JSON.stringify(before));
});
