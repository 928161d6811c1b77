import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build as bundle } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { saveText } from "../../cli/disk.ts";
import { buildGraph } from "../build.ts";
import { javascript } from "./javascript.ts";

const home = mkdtempSync(join(tmpdir(), "statewood-"));
afterAll(() => rmSync(home, { recursive: true }));

const ODD = ["base", "Elite", "elite", "class", "con", '"; throw 1; //\u2028</script>', "老兵"];
const graph = {
  statewood: 2,
  blackboard: { hp: { type: "number", default: -1 } },
  variants: Object.fromEntries(ODD.map((name, hp) => [name, { values: { hp } }])),
  root: {
    id: "Root",
    note: "SECRET",
    children: [{ id: "Idle", transitions: [{ after: 1, to: "Walk" }] }, { id: "Walk" }],
  },
};
const filesFor = (options) =>
  buildGraph({ path: "a/my guard#1.statewood.json", graph, links: {} }, "", javascript, options).files;

function saved(options) {
  const folder = mkdtempSync(join(home, "out-"));
  for (const [path, text] of filesFor(options)) saveText(join(folder, path), text);
  return folder;
}

async function built(options) {
  const folder = saved(options);
  const contents = 'export * from "statewood"; export { load } from "./a/my guard#1.js";';
  await bundle({
    stdin: { contents, resolveDir: folder },
    alias: { "statewood/precompiled": "./src/runtime/precompiled.ts", statewood: "./src/runtime/index.ts" },
    bundle: true,
    format: "esm",
    outfile: join(folder, "game.mjs"),
  });
  return import(pathToFileURL(join(folder, "game.mjs")).href);
}

test("load takes any variant, however it is named, and says which cannot be had", async () => {
  const { load } = await built({ release: true });
  expect([undefined, ...ODD].map((variant) => load({ variant }).spawn().blackboard.hp)).toEqual([-1, ...ODD.keys()]);
  expect(load().interpreted).toBe(false);
  expect(() => load({ variant: "Elit" })).toThrow(/unknown variant "Elit". Did you mean/);
  expect(() => load({ variant: ["Elite", "老兵"] })).toThrow('"extends": ["Elite","老兵"]');
});

test("only a debug build records, and neither mounts", async () => {
  const debug = await built({});
  const agent = debug.load({ variant: "老兵" }).spawn();
  const kept = debug.keepTrace(agent);
  for (let tick = 0; tick < 3; tick++) agent.tick(1);
  expect(JSON.parse(kept.write()).graphs[0]).toMatchObject({ variant: "老兵", graph: { root: { id: "Root" } } });
  expect(() => debug.mount(agent, "Root", { id: "More" })).toThrow("cannot mount");
  const release = await built({ release: true });
  expect(() => release.keepTrace(release.load().spawn())).toThrow("without --release");
});

test("an import means the same as a URL and as a path", () => {
  expect(filesFor({}).get("a/my guard#1.js")).toContain('from "./my guard_1.code/base.js"');
});

test("no build has the designers' notes", () => {
  expect([...filesFor({}).values()].join()).not.toContain("SECRET");
});

test("the types know the variants", () => {
  const folder = saved({});
  const use = `import load from "./a/my guard#1.js";
const hp: number = load({ variant: "老兵" }).spawn().blackboard.hp;
load();
// @ts-expect-error
load({ variant: "Nobody" });`;
  writeFileSync(join(folder, "use.ts"), use);
  const compilerOptions = { types: [], paths: { statewood: [resolve("src/runtime/index.ts")] } };
  const config = { extends: resolve("tsconfig.json"), compilerOptions, include: ["use.ts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const { stdout, status } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], {
    encoding: "utf8",
  });
  expect([stdout, status]).toEqual(["", 0]);
}, 60_000);
