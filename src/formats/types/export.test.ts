import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { exportGraph } from "../registry.ts";

const GUARD = {
  statewood: 1,
  blackboard: {
    hp: { type: "number", note: "Health. */ oops();\n@ts-ignore" },
    血量: { type: "flag" },
    speed: { type: "number", const: true },
    home: { type: "vector" },
    route: { type: "vector[]" },
    constructor: { type: "string" },
  },
  events: { hit: { payload: { damage: "number", from: "vector", by: "ref" } } },
  host: {
    canSee: { params: { range: "number" }, returns: "boolean" },
    spot: { returns: "vector", note: "站在哪里。" },
    play: { params: { class: "string" } },
    moveTo: { params: { point: "vector" }, returns: "task" },
  },
  variants: { tough: { values: { hp: 9 } } },
  graphs: {
    "swing.json": {
      statewood: 1,
      events: { parried: { note: "From the link." } },
      root: { id: "Swing", children: [{ id: "Windup" }] },
    },
  },
  root: {
    id: "Root",
    children: [
      { id: "Patrol", tree: { id: "Pause", kind: "wait", seconds: 1 }, transitions: [{ to: "Heavy", event: "noise" }] },
      { id: "Heavy", link: "swing.json" },
      { id: 'say "*\\" `x`\n' },
    ],
  },
};

const HUNTER = {
  statewood: 2,
  types: {
    Actor: { note: "Someone.", fields: { hp: "number", at: "vector", foe: "Actor" } },
    Agent: { fields: { 成员: "Actor[]" } },
  },
  owner: "Actor",
  blackboard: { target: { type: "Actor" }, hate: { type: "map<Actor, number>" }, boss: { type: "Agent" } },
  events: { hit: { payload: { by: "Actor" } } },
  host: { foes: { params: { of: "Actor" }, returns: "Actor[]" }, nearest: { returns: "Actor" } },
  root: { id: "Root" },
};

const BAT = {
  statewood: 2,
  uses: ["game"],
  graphs: { game: { statewood: 2, host: { bite: {}, fly: { params: { height: "number" }, returns: "task" } } } },
  root: { id: "Root", enter: "bite()" },
};

const RIGHT = `
import loadBat from "./bat.js";
import loadIdle from "./idle.js";
loadBat({ host: { bite() {} } });
loadBat({ host: { bite() {}, fly: (_, height) => height.toFixed() } });
loadIdle();
loadIdle({ host: { bite: (ctx) => ctx.dt } });
import type * as Hunter from "./hunter.d.ts";
import loadHunter from "./hunter.js";
const wolf: Hunter.Actor = { hp: 1, at: { x: 1, y: 2 }, foe: null };
const hunter = loadHunter({ host: { foes: (_, of) => (of ? [of] : []), nearest: () => [wolf].find((each) => each.hp) } }).spawn();
hunter.send("hit", { by: hunter.blackboard.boss?.成员[0]?.foe });
class Monster { health = 1; roar() {} }
const loadMonsters = loadHunter<Monster, { Actor: Monster; Agent: string }>;
loadMonsters({ previews: true, fields: { Actor: { hp: (o) => o.health } } }).spawn().blackboard.target?.roar();
const none = { foes: () => [], nearest: () => null };
loadHunter({ host: none }).spawn({ owner: wolf }).owner.hp.toFixed();
class Wolf { hp = 1; at = new DOMPoint(); foe?: Wolf }
loadHunter<Wolf, { Actor: Wolf; Agent: string }>({ host: none, fields: { Agent: { 成员: () => [] } } }).spawn({ owner: new Wolf() });
const pack = load(defineGraph("Pack").type("Actor", { hp: "number", pals: "Actor[]" }).variable("foe", "Actor").variable("hate", "map<Actor, number>").variable("things", "ref[]").event("hit", { payload: { by: "Actor" } }).build().graph);
pack.spawn({ blackboard: { hate: new Map([[{ hp: 1, pals: [] }, 1]]), things: [wolf] } }).blackboard.foe?.pals[0]?.hp.toFixed();
defineGraph<Monster, { Actor: Monster }>("Own").type("Actor", { hp: "number" }).variable("foe", "Actor").root((root) => root.enter((ctx) => ctx.blackboard.foe?.roar()));
import { defineGraph, load, swap } from "statewood";
import type { Agent, Host, Load } from "./guard.d.ts";
import loadModule from "./guard.js";
import loadImported from "./guard.statewood.json";
import type * as Bare from "./bare.d.ts";
interface Sprite { sees(range: number): boolean }
const host: Host<Sprite> = {
  canSee: (ctx, range) => ctx.owner.sees(range) && ctx.blackboard.hp > 0,
  spot: () => new DOMPoint(),
  play: (ctx, clip) => { ctx.raise("noise"); clip.toUpperCase(); },
  moveTo: { start: (ctx, [x]) => ctx.signal.aborted || x.toFixed(), update: () => "running" },
};
const loadGuard = load as Load<Sprite>;
const guard = loadGuard("{}", { host, variant: "tough", bind: { Patrol: {} } });
loadGuard("{}", { previews: true, host: { moveTo: async (ctx, point) => point[0] + ctx.taskTime } });
(load as Bare.Load)("{}").spawn().isActive("Only");
const agent: Agent<Sprite> = guard.spawn({ blackboard: { speed: 2 }, start: "Heavy/Windup" });
agent.blackboard.血量 = agent.isActive("Pause") && agent.leaves[0] === "Patrol";
agent.send("hit", { damage: 2 });
agent.send("noise.loud");
agent.send("hit", { from: [1, 2], by: agent });
agent.blackboard.home = { x: 1, y: agent.blackboard.home[2] };
agent.blackboard.route = [[1, 2], new DOMPoint(), ...agent.blackboard.route];
guard.spawn({ blackboard: { home: [1, 2], route: [{ x: 1, y: 2 }] } });
defineGraph("Built").variable("home", "vector", { default: [1, 2] });
const fromModules: Agent<Sprite>[] = [loadModule({ host }).spawn(), loadImported<Sprite>({ previews: true }).spawn()];
agent.tick(fromModules.length);
swap(agent, guard);
swap(guard.group(), load("{}"));
swap(load("{}").spawn(), guard);
for (const member of guard.group()) member.goTo("Patrol");
load("{}").spawn().blackboard.anything = load("{}").spawn().isActive("anything");
`;

const WRONG = [
  "loadBat({ host: {} });",
  "loadIdle({ host: { fly: (_, height) => height.length } });",
  "loadHunter({ host: none }).spawn({ owner: { z: 1 } });",
  "loadMonsters({ host: none });",
  "loadMonsters({ host: none, fields: { Actor: { hp: () => 1 }, Agent: { 成员: () => [] } } });",
  "pack.spawn().blackboard.foe?.pals[0]?.hpp;",
  'pack.spawn().send("hit", { by: { hp: 1 } });',
  "pack.spawn({ blackboard: { hate: new Map([[1, 1]]) } });",
  "hunter.blackboard.target.hp;",
  "hunter.blackboard.target?.health;",
  "loadHunter({ previews: true, host: { nearest: () => new Monster() } });",
  "loadMonsters({ previews: true, fields: { Actor: { hpp: () => 1 } } });",
  'loadMonsters({ previews: true, fields: { Actor: { hp: () => "full" } } });',
  'defineGraph("Built").type("Actor", {}).variable("foes", "Actor[]").variable("foe", "Actr");',
  'agent.isActive("Patorl");',
  'agent.goTo("Pause");',
  'agent.leaves[0] === "Dead";',
  "agent.blackboard.hpp;",
  'agent.blackboard.hp = "full";',
  "agent.blackboard.speed = 3;",
  "agent.blackboard.home = [1];",
  "agent.blackboard.home.x;",
  'agent.send("hit", { from: { x: 1 } });',
  "loadModule({ host }).spawn().owner.hears;",
  'loadModule({ host, variant: "tough" });',
  'loadImported({ host }).spawn().goTo("Nowhere");',
  "loadImported();",
  'agent.send("hitt");',
  'agent.send("hit", { damge: 2 });',
  'agent.send("noise", { damage: 2 });',
  'guard.group().send("hitt");',
  'for (const member of guard.group()) member.goTo("Nowhere");',
  "guard.spawn({ blackboard: { mana: 1 } });",
  'loadGuard("{}");',
  'loadGuard("{}", { host: { canSee: host.canSee } });',
  'loadGuard("{}", { host: { ...host, canSea: () => true } });',
  'loadGuard("{}", { host: { ...host, canSee: () => 1 } });',
  'loadGuard("{}", { host: { ...host, play: (ctx) => ctx.blackboard.hpp } });',
  'loadGuard("{}", { host: { ...host, moveTo: { update: () => "done" } } });',
  'loadGuard("{}", { host, variant: "weak" });',
  'loadGuard("{}", { host, bind: { Patorl: {} } });',
];

test("the compiler accepts the graph's names, and each wrong one is an error", { timeout: 60_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "statewood-types-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const compilerOptions = {
    types: [],
    allowArbitraryExtensions: true,
    resolveJsonModule: false,
    skipLibCheck: false,
    paths: { statewood: [resolve("src/runtime/index.ts")] },
  };
  const { text: declarations } = await exportGraph(GUARD, "types");
  const files = {
    "guard.d.ts": declarations,
    "guard.statewood.d.json.ts": declarations,
    "hunter.d.ts": (await exportGraph(HUNTER, "types")).text,
    "bat.d.ts": (await exportGraph(BAT, "types")).text,
    "idle.d.ts": (await exportGraph({ ...BAT, root: { id: "Root" } }, "types")).text,
    "bare.d.ts": (await exportGraph({ statewood: 1, root: { id: "Only" } }, "types")).text,
    "game.ts": RIGHT + WRONG.join("\n"),
    "tsconfig.json": JSON.stringify({ extends: resolve("tsconfig.json"), compilerOptions, include: ["*.ts"] }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { stdout } = spawnSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  const lines = files["game.ts"].split("\n");
  const failing = Array.from(stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm), ([error, file, line]) =>
    file === "game.ts" ? lines[Number(line) - 1] : error,
  );
  expect([...new Set(failing)], stdout).toEqual(WRONG);
});

test("notes become doc comments, and stay text", async () => {
  const { text } = await exportGraph(GUARD, "types");
  expect(text).toContain("  /** Health. *\\/ oops();\n   * \\@ts-ignore */\n  hp: number;");
  expect(text).toContain("  /** 站在哪里。 */\n  spot: ");
  expect(text).toContain("  /** From the link. */\n  parried: ");
});
