import { describe, expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { moveNode, removeNode, renameNode } from "../../compiler/editing/edit.ts";
import { nodeIds } from "../../compiler/graph/nodes.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { load, swap } from "../index.ts";
import { Dice } from "../testing/dice.ts";
import { playTick, randomGame } from "../testing/random-game.ts";
import { randomGraph, statesIn, versionFor } from "../testing/random-graph.ts";

const TICKS = 40;
const share = (count) => cases(count / 5, count);
const seeds = (count) => Array.from({ length: share(count) }, (_, seed) => seed);
const throwing = (seed) => (seed % 2 ? 0.15 : 0);

function faultInConfiguration(plan, agent) {
  const active = plan.states.filter((state) => agent.isActive(state.id));
  if (agent.status !== "running") return active.length > 0 ? "active after the end" : undefined;
  if (!active.includes(plan.root)) return "the root is not active";
  return active.find((state) => {
    const children = state.children.filter((child) => active.includes(child)).length;
    const wanted = state.parallel ? state.children.length : Math.min(1, state.children.length);
    return (state.parent && !active.includes(state.parent)) || (children !== wanted && (state.parent || children > 0));
  })?.id;
}

/** Follows entries and tasks in a trace, and notes each that is opened twice or closed without being open. */
function ledger() {
  const open = new Set();
  const faults = [];
  const note = (name, opens) => {
    // An edit renames by adding an "r", and a swap carries the node on under its new id.
    const key = name.replace(/(?<=\d)r+/g, "");
    if (open.has(key) === opens) faults.push(`${key} ${opens ? "opened" : "closed"} twice`);
    if (opens) open.add(key);
    else open.delete(key);
  };
  const trace = (entry) => {
    if (entry.type === "task") note(`task ${entry.node}`, entry.status === "started");
    if (entry.type === "statements" && (entry.hook === "enter" || entry.hook === "exit"))
      note(entry.node, entry.hook === "enter");
  };
  return { open, faults, trace };
}

function play(seed, { options, between } = {}) {
  const journal = [];
  const graph = load(randomGraph(seed, versionFor(seed)), randomGame(journal, throwing(seed)));
  let agent = graph.spawn({ seed, ...options });
  for (let turn = 0; turn < TICKS; turn++) {
    agent = between?.(agent, graph, journal) ?? agent;
    playTick(agent, seed, turn);
    journal.push(agent.path);
  }
  return { journal, last: agent.snapshot() };
}

describe("over random graphs, half of them with a game that throws", () => {
  test("the configuration is always valid, and each entry and task is closed exactly once", () => {
    let entries = 0;
    for (const seed of seeds(300)) {
      const graph = randomGraph(seed, versionFor(seed));
      const { plan } = compile(graph);
      const { open, faults, trace } = ledger();
      const journal = [];
      const agent = load(graph, randomGame(journal, throwing(seed))).spawn({ seed, trace });
      const dice = new Dice(seed);
      for (let turn = 0; turn < TICKS; turn++) {
        playTick(agent, seed, turn);
        if (dice.chance(0.1)) agent.goTo(dice.pick(plan.states).id, { force: dice.chance(0.5) });
        expect(faultInConfiguration(plan, agent), `seed ${seed}, turn ${turn}`).toBeUndefined();
      }
      agent.stop();
      expect([...faults, ...open], `seed ${seed}`).toEqual([]);
      entries += journal.filter((line) => line.startsWith("+")).length;
    }
    expect(entries).toBeGreaterThan(share(300) * TICKS * 0.5);
  });

  test("tracing changes nothing", () => {
    for (const seed of seeds(150)) expect(play(seed, { options: { trace() {} } }), `seed ${seed}`).toEqual(play(seed));
  });

  test("an agent restored from JSON before every tick runs as the original does", () => {
    const between = (agent, graph) => {
      const restored = graph.restore(JSON.parse(JSON.stringify(agent.snapshot())));
      expect(restored.mismatches).toEqual([]);
      return restored;
    };
    for (const seed of seeds(150)) expect(play(seed, { between }), `seed ${seed}`).toEqual(play(seed));
  });

  test("swapping in the same graph before every tick changes nothing", () => {
    for (const seed of seeds(100)) {
      let copies = null;
      const between = (agent, _graph, journal) => {
        copies ??= [0, 1].map(() => load(randomGraph(seed, versionFor(seed)), randomGame(journal, throwing(seed))));
        // With the root alone, a swap tries to enter something at once.
        if (agent.paths[0]?.length !== 1) swap(agent, copies.reverse()[0]);
      };
      expect(play(seed, { between }), `seed ${seed}`).toEqual(play(seed));
    }
  });

  test("edits under a running agent, and under its snapshots, leave it valid and exit each state once", () => {
    let swaps = 0;
    for (const seed of seeds(150)) {
      const dice = new Dice(seed);
      const game = randomGame([], throwing(seed));
      const { open, faults, trace } = ledger();
      let graph = randomGraph(seed, versionFor(seed));
      const agent = load(graph, game).spawn({ seed, trace });
      for (let turn = 0; turn < TICKS; turn++) {
        playTick(agent, seed, turn);
        const edited = turn % 4 === 0 && randomEdit(graph, dice);
        const plan = edited && compile(edited).plan;
        if (!plan) continue;
        graph = edited;
        const loaded = load(graph, game);
        const restored = loaded.restore(agent.snapshot());
        swap(agent, loaded);
        swaps++;
        expect(
          [agent, restored].map((each) => faultInConfiguration(plan, each)),
          `seed ${seed}`,
        ).toEqual([undefined, undefined]);
      }
      agent.stop();
      expect([...faults, ...open], `seed ${seed}`).toEqual([]);
    }
    expect(swaps).toBeGreaterThan(share(400));
  });
});

function randomEdit(graph, dice) {
  const states = statesIn(graph.root).slice(1);
  if (states.length < 2) return undefined;
  const [state, other] = [dice.pick(states), dice.pick(states)];
  const node = dice.pick([...nodeIds(graph.root)].slice(1));
  if (dice.chance(0.3)) return removeNode(graph, node);
  if (dice.chance(0.3)) return renameNode(graph, node, `${node}r`);
  return nodeIds(state).has(other.id) ? undefined : moveNode(graph, state.id, other.id);
}
