import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { load } from "../runtime/index.ts";
import { SKIRMISH, skirmishGame } from "../runtime/testing/skirmish.ts";
import statewood from "./plugin.ts";

vi.setConfig({ testTimeout: 120_000 });

const graph = (root, keys) => JSON.stringify({ statewood: 1, ...keys, root });
const startWorker = (path) => `new Worker(new URL("${path}", import.meta.url), { type: "module" });`;
const PLAY = 'import load from "./guard.statewood.json";\npostMessage(load().spawn().leaves.join());';

/** Builds a game from `main.js`, and gives the text of the script whose name starts with `wanted`. */
async function built(files, wanted, config) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "statewood vite-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  await build({
    root,
    configFile: false,
    logLevel: "silent",
    build: { rollupOptions: { input: join(root, "main.js") } },
    resolve: {
      alias: {
        "statewood/precompiled": resolve("src/runtime/precompiled.ts"),
        statewood: resolve("src/runtime/index.ts"),
      },
    },
    ...config,
  });
  const assets = join(root, "dist/assets");
  return readFileSync(
    join(
      assets,
      readdirSync(assets).find((name) => name.startsWith(wanted)),
    ),
    "utf8",
  );
}

function postedBy(script) {
  const posted = [];
  runInNewContext(script, { postMessage: (message) => posted.push(message) });
  return posted;
}

test("a graph is a module in a worker's worker too, with the plugin's options and the game's own plugins", async () => {
  const files = {
    "main.js": startWorker("./outer.js"),
    "outer.js": startWorker("./brain.js"),
    "brain.js": `${PLAY}\npostMessage("WHOSE");`,
    "guard.statewood.json": Buffer.from(graph({ id: "Café" }), "latin1"),
  };
  const own = { name: "own", transform: (code) => code.replace("WHOSE", "the game's") };
  const config = { plugins: [statewood({ encoding: "windows-1252" })], worker: { plugins: () => [own] } };
  expect(postedBy(await built(files, "brain", config))).toEqual(["Café", "the game's"]);
});

test.each([true, false])("with precompile: %s, a build holds no note or disabled content", async (precompile) => {
  const children = [
    { id: "Cut", disabled: true, enter: "log('SECRET')" },
    { id: "Look", note: "SECRET" },
  ];
  const files = {
    "main.js": startWorker("./brain.js"),
    "brain.js": PLAY,
    "guard.statewood.json": `// SECRET\n${graph({ id: "Guard", link: "search.statewood.json", silence: { a: "SECRET" } })}`,
    "search.statewood.json": graph({ id: "Search", children }, { note: "SECRET" }),
  };
  const script = await built(files, "brain", { plugins: [statewood({ precompile })] });
  expect(script).not.toContain("SECRET");
  expect(postedBy(script)).toEqual(["Guard/Look"]);
});

function fight(loadWith, { options, owners, struck }) {
  const group = loadWith(options).group();
  const agents = owners.map((owner) => group.spawn({ owner }));
  for (let tick = 0; tick < 9; tick++) group.tick(1);
  return JSON.stringify([struck, agents.map(({ blackboard }) => [blackboard.hate, blackboard.blows])]);
}

test.each([true, false])(
  "with precompile: %s, objects, maps, queries and claims run as when loaded",
  async (precompile) => {
    const files = {
      "main.js": startWorker("./brain.js"),
      "brain.js": `import load from "./guard.statewood.json";\npostMessage((${fight})(load, (${skirmishGame})()));`,
      "guard.statewood.json": JSON.stringify(SKIRMISH),
    };
    const game = skirmishGame();
    const expected = fight((options) => load(SKIRMISH, options), game);
    expect(game.struck).toHaveLength(7);
    expect(postedBy(await built(files, "brain", { plugins: [statewood({ precompile })] }))).toEqual([expected]);
  },
);
