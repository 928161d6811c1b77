import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { compile } from "../../compiler/plan/compile.ts";
import { load } from "../../runtime/index.ts";
import { loadPrecompiled } from "../../runtime/precompiled.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../runtime/testing/random-graph.ts";
import { SKIRMISH, skirmishGame } from "../../runtime/testing/skirmish.ts";
import { toModule } from "./module.ts";

vi.setConfig({ testTimeout: 120_000 });

function exported(graph, options) {
  const text = toModule(compile(graph, options).plan);
  const body = text
    .replace(/^import .*$/m, "")
    .replace("export function", "function")
    .replace("export default", "return");
  return { text, load: new Function("loadPrecompiled", `"use strict";${body}`)(loadPrecompiled) };
}

function play(loadWith, seed) {
  const journal = [];
  const loaded = loadWith(randomGame(journal, seed % 2 ? 0.15 : 0));
  let agent = loaded.spawn({ seed });
  for (let turn = 0; turn < 30; turn++) {
    playTick(agent, seed, turn);
    if (turn === 15) agent = loaded.restore(agent.snapshot(), { trace: seed % 3 ? undefined : () => {} });
  }
  return [journal, agent.snapshot()];
}

test("a module runs as the interpreter does, and can be traced and restored", () => {
  for (let seed = 0; seed < 150; seed++) {
    const graph = randomGraph(seed, versionFor(seed));
    const expected = play((game) => load(graph, { ...game, interpret: true }), seed);
    expect(play(exported(graph).load, seed), `seed ${seed}`).toEqual(expected);
  }
});

test("every case runs the same generated, exported and interpreted", () => {
  const links = (path) => readFileSync(`conformance/cases/${path}`, "utf8");
  for (const name of readdirSync("conformance/cases")) {
    const { plan } = compile(links(name), { links });
    const host = Object.fromEntries(
      plan.hosts.map((each) => [
        each.name,
        (ctx) =>
          ({
            number: ctx.agent.ticks % 9,
            string: "",
            vector: [1, 2],
            task: ctx.agent.ticks % 3 ? "running" : "success",
          })[each.returns?.kind ?? each.returns] ?? ctx.agent.ticks % 5 > 1,
      ]),
    );
    const ways = [
      (options) => load(links(name), options),
      (options) => load(links(name), { ...options, interpret: true }),
      exported(links(name), { links }).load,
    ];
    const [generated, interpreted, module] = ways.map((way) => {
      const journal = [];
      const loaded = way({ links, host, previews: true, onLog: (text) => journal.push(text) });
      const agent = loaded.spawn();
      for (let tick = 0; tick < 200; tick++) journal.push(agent.tick(0.1) ?? agent.path);
      return { interpreted: loaded.interpreted, run: [journal, agent.snapshot()] };
    });
    expect([generated, module], name).toEqual(Array(2).fill({ interpreted: false, run: interpreted.run }));
  }
});

test("a module reads fields from the game, and from its objects when there is none", () => {
  const { load: loadModule } = exported({
    statewood: 2,
    types: { Actor: { fields: { hp: "number", foe: "Actor" } } },
    owner: "Actor",
    objects: { self: { foe: "wolf" }, wolf: { hp: 3 } },
    root: { id: "Root", enter: "log(self.foe.hp)" },
  });
  const lines = [];
  const onLog = (line) => lines.push(line);
  loadModule({ onLog, fields: { Actor: { hp: (actor) => actor.health } } }).spawn({ owner: { foe: { health: 7 } } });
  loadModule({ onLog, previews: true }).spawn();
  expect(lines).toEqual(["7", "3"]);
});

test("no name or string in a graph becomes code", () => {
  const traps = [
    "*/globalThis.hit=1/*",
    '"+(globalThis.hit=1)+"',
    '\\";globalThis.hit=1;//',
    "`$\u007bglobalThis.hit=1}`",
    "</script>",
    "\u2028globalThis.hit=1",
    "}{;",
    "$&",
    "__proto__",
    "t0",
  ];
  for (const trap of traps) {
    const id = trap.replaceAll("/", "|");
    const text = JSON.stringify(trap);
    const graph = {
      statewood: 1,
      name: trap,
      blackboard: { run: { type: "string", default: trap }, support: { type: "number" } },
      root: {
        id: "Root",
        children: [
          {
            id,
            note: trap,
            update: `support++; log(${text}, run); raise(${text})`,
            transitions: [{ event: trap, to: "End", when: `run == ${text}` }],
          },
          { id: "End", enter: "log(event.name)", tree: { id: `${id} `, kind: "wait", seconds: 9 } },
        ],
      },
    };
    const module = exported(graph);
    for (const way of [(options) => load(graph, options), module.load]) {
      const lines = [];
      const agent = way({ onLog: (line) => lines.push(line) }).spawn();
      agent.tick(1);
      agent.tick(1);
      expect([lines, agent.leaves, globalThis.hit]).toEqual([[`${trap} ${trap}`, trap], ["End"], undefined]);
    }
    expect(module.text).not.toContain("</script");
  }
});

test("a module from another version asks to be exported again", () => {
  expect(() => loadPrecompiled({ version: 0 })).toThrow("Export it again");
});

test("a graph with a delay and tags is exported with its code, and runs as it does when loaded", () => {
  const graph = JSON.parse(readFileSync("conformance/cases/delay.statewood.json", "utf8"));
  const module = exported(graph);
  for (const loaded of [module.load(), load(graph)]) {
    const agent = loaded.spawn();
    agent.send("noise");
    for (let ticks = 0; ticks < 3; ticks++) agent.tick(1);
    expect([loaded.interpreted, agent.leaves, agent.hasTag("armed")]).toEqual([false, ["Alert"], true]);
  }
});

test("a module with objects, a map, a query and a claim runs as its graph does, and is restored in mid-fight", () => {
  const fight = (loadWith, isRestored) => {
    const { options, owners, struck } = skirmishGame();
    let group = loadWith(options).group();
    const agents = owners.map((owner) => group.spawn({ owner }));
    for (let tick = 0; tick < 9; tick++) {
      group.tick(1);
      if (tick > 0 || !isRestored) continue;
      const foes = options.host.foes();
      const saves = agents.map((agent) => JSON.stringify(agent.snapshot({ saveRef: (foe) => foes.indexOf(foe) })));
      group = loadWith(options).group();
      for (const [at, saved] of saves.entries())
        agents[at] = group.restore(JSON.parse(saved), { owner: owners[at], restoreRef: (id) => foes[id] });
    }
    return [struck, agents.map(({ blackboard }) => ({ ...blackboard }))];
  };
  const expected = fight((options) => load(SKIRMISH, options), false);
  expect(expected[0]).toHaveLength(7);
  expect(fight(exported(SKIRMISH).load, true)).toEqual(expected);
});

test("a module runs bound code and previews as the interpreter does, on code of its own", () => {
  for (let seed = 0; seed < 40; seed++) {
    const graph = randomGraph(seed, versionFor(seed));
    const nodes = compile(graph).plan.nodes.filter(({ kind }, at) => /state|action/.test(kind) && (at + seed) % 2);
    const [interpreted, built] = [(game) => load(graph, { ...game, interpret: true }), exported(graph).load].map(
      (loadWith, isBuilt) =>
        play((game) => {
          const hook =
            (name, answer) =>
            (...args) => {
              const ctx = args.pop();
              game.onLog(`${name} ${ctx.node} ${args}`);
              return answer?.(ctx.agent.ticks);
            };
          const code = {
            canEnter: hook("canEnter", (ticks) => ticks % 5 !== 3),
            canExit: hook("canExit", (ticks) => ticks % 7 !== 2),
            enter: hook("enter"),
            exit: hook("exit"),
            update: hook("update", (ticks) => (ticks % 4 ? "running" : "success")),
          };
          const bind = Object.fromEntries(nodes.map(({ id }) => [id, code]));
          const loaded = loadWith({ ...game, bind, previews: true, host: { ...game.host, gauge: undefined } });
          expect(loaded.interpreted).toBe(!isBuilt);
          return loaded;
        }, seed),
    );
    expect(built, `seed ${seed}`).toEqual(interpreted);
  }
});
