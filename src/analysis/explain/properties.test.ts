import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Arena } from "../../arena/arena.ts";
import { castFor, example } from "../../arena/testing/play.ts";
import { cases } from "../../common/testing/soak.ts";
import { createSquad, load } from "../../runtime/index.ts";
import { Dice } from "../../runtime/testing/dice.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph, versionFor } from "../../runtime/testing/random-graph.ts";
import { momentOf, sourcesOf } from "./moment.ts";
import { audit } from "./testing/audit.ts";
import { TraceIndex } from "./trace-index.ts";

const EXAMPLES = readdirSync("public/examples").flatMap((file) => /^(.*)\.statewood\.json$/.exec(file)?.[1] ?? []);
const SEEDS = cases(80, 600);

/** Takes an agent's trace, and keeps one example of each kind of fault in the answers about it. */
function auditor(faults: Map<string, string>, seen: Set<string>, label: string) {
  const traceIndex = new TraceIndex();
  const ticks = new Map();
  const unread = [];
  return {
    listener(entry) {
      unread.push(entry);
      // The clock of an agent that is reset starts again.
      if (entry.type === "enter" && entry.cause.kind === "spawn" && !entry.via) ticks.clear();
      if (!ticks.has(entry.tick)) ticks.set(entry.tick, []);
      ticks.get(entry.tick).push(entry);
    },
    hasMoved: (agent) => ticks.get(agent.ticks)?.some(({ type }) => type === "exit"),
    check(agent) {
      traceIndex.add(sourcesOf(agent), unread.splice(0));
      for (const fault of audit(momentOf(agent, traceIndex), ticks, seen)) {
        if (!faults.has(fault.split(":")[0])) faults.set(fault.split(":")[0], `${fault} of ${label}`);
      }
    },
  };
}

/** An example without a scene is moved along by the variables and events that it declares. */
function playAlone(graph, { listener, check }): void {
  const agent = load(graph, { previews: true }).spawn({ seed: 1, trace: listener });
  const dice = new Dice(1);
  for (let tick = 0; tick < 300; tick++, agent.tick(0.1)) {
    const [name, { type, min = 0, max = 100, const: isConst }] = dice.pick(Object.entries(graph.blackboard));
    if (type === "number" && !isConst) agent.blackboard[name] = dice.between(min, max);
    if (type === "boolean" && !isConst) agent.blackboard[name] = dice.chance(0.5);
    if (graph.events && dice.chance(0.2)) agent.send(dice.pick(Object.keys(graph.events)));
    check(agent);
  }
}

function playInArena(graph, auditorOf): void {
  const cast = castFor(graph);
  for (const id of cast.parts.keys()) {
    const who = cast.scene.characters!.find((each) => each.id === id)!.reserve ? `${id} 1` : id;
    const { listener, check, hasMoved } = auditorOf(who);
    const arena = new Arena(cast, { trace: { who, listener } });
    for (let tick = 0; tick < 2400; tick++, arena.tick()) {
      const agent = arena.actors.get(who)?.agent;
      if (agent && (tick % 37 === 0 || hasMoved(agent))) check(agent);
    }
  }
}

describe("every answer is true, and ends at a value or an input", { timeout: 120_000 }, () => {
  test.each(EXAMPLES)("in %s, for each character of its arena", (name) => {
    const faults = new Map();
    const seen = new Set<string>();
    const graph = example(name);
    if (graph.scene) playInArena(graph, (who) => auditor(faults, seen, who));
    else playAlone(graph, auditor(faults, seen, name));
    expect([...faults.values()]).toEqual([]);
    expect(seen.size).toBeGreaterThan(8);
  });

  test("in random graphs", () => {
    const faults = new Map();
    const seen = new Set<string>();
    for (let seed = 0; seed < SEEDS; seed++) {
      const { listener, check } = auditor(faults, seen, `seed ${seed}`);
      const options = { previews: true, ...randomGame([], seed % 2 ? 0.15 : 0) };
      const [loaded, squad] = [load(randomGraph(seed, versionFor(seed)), options), createSquad()];
      const rival = versionFor(seed) === 2 && loaded.spawn({ seed: seed + 1, squad, owner: "wolf" });
      const agent = loaded.spawn({ seed, squad, owner: "bear", trace: listener });
      for (let turn = 0; turn < 25; playTick(agent, seed, turn++)) {
        check(agent);
        if (rival) playTick(rival, seed + 1, turn);
      }
    }
    expect([...faults.values()]).toEqual([]);
    expect(seen.size).toBeGreaterThan(95);
  });
});
