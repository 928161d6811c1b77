// The measurements that isolate.ts runs.
import { type Graph, load } from "../../src/runtime/index.ts";
import { choosing } from "../workloads/choosing.ts";
import { eventful } from "../workloads/events.ts";
import { EXAMPLES } from "../workloads/examples.ts";
import { flat } from "../workloads/flat.ts";
import { nested } from "../workloads/nested.ts";
import { regions } from "../workloads/regions.ts";
import { selecting } from "../workloads/selecting.ts";
import { tiny } from "../workloads/tiny.ts";
import { instantTree, taskTree } from "../workloads/trees.ts";
import { type Contender, DT, loadWorkload, many, statewood, type Workload } from "../workloads/workload.ts";
import { fairRace, median, race } from "./race.ts";
import type { Row } from "./table.ts";

export const WORKLOADS = [flat, nested, regions, selecting, instantTree, taskTree, eventful, tiny, choosing];
const CROWD = 10_000;

/** Nanoseconds an agent-tick, by contender. */
export function ticks(index: number): Row[] {
  const workload = WORKLOADS[index]!;
  const ours = {
    generated: statewood(workload),
    hosted: statewood(workload, { through: "host" }),
    previews: statewood(workload, { through: "previews" }),
    bound: statewood(workload, { through: "bind" }),
    alone: statewood(workload, { oneByOne: true }),
    interpreter: statewood(workload, { interpret: true }),
  };
  return [fairRace({ hand: workload.byHand, ...ours, ...workload.peers }, workload === choosing ? CROWD / 10 : CROWD)];
}

export function example(index: number): Row[] {
  const { byHand, drawn } = EXAMPLES[index]!;
  return [fairRace({ hand: byHand, generated: drawn(false), alone: drawn(true) }, CROWD)];
}

export function crowdSize(count: number): Row[] {
  const { hand, generated } = fairRace({ hand: flat.byHand, generated: statewood(flat) }, count);
  return [
    { case: `${count.toLocaleString("en")} soldiers`, "statewood, ns": generated!, "× by hand": generated! / hand! },
  ];
}

/** The soldier, beside states that he never reaches. */
function padded(states: number): Workload {
  const { root } = flat.graph;
  const idle = many(states, (index) => ({
    id: `Idle ${index}`,
    update: `work += ${index}`,
    transitions: [
      { to: `Idle ${(index + 1) % states}`, when: `hp > ${index}` },
      { to: "Patrol", after: 2 },
    ],
  }));
  return { ...flat, graph: { ...flat.graph, root: { ...root, children: [...root.children!, ...idle] } } };
}

function split(contenders: Contender[]): Contender {
  return (count) => {
    const crowds = contenders.map((contender) => contender(count / contenders.length));
    return { tick: () => crowds.forEach((crowd) => void crowd.tick()), checksum: () => 0 };
  };
}

export function graphSize(): Row[] {
  const { hand, ...ours } = race(
    {
      hand: flat.byHand,
      "in a graph of 1,000 states": statewood(padded(997)),
      "in twenty different graphs": split(many(20, (index) => statewood(padded(index + 1)))),
      "in squads of twenty": statewood(flat, { squads: 20 }),
    },
    CROWD,
  );
  return Object.entries(ours).map(([name, time]) => ({
    case: `10,000 soldiers ${name}`,
    "statewood, ns": time,
    "× by hand": time / hand!,
  }));
}

function milliseconds(work: () => unknown): number {
  return median(
    many(7, () => {
      const start = performance.now();
      work();
      return performance.now() - start;
    }),
  );
}

export function starting(): Row[] {
  const text = JSON.stringify({ statewood: 1, ...padded(997).graph } satisfies Graph);
  const parsing = milliseconds(() => JSON.parse(text));
  const loading = (interpret: boolean): Row => {
    const ms = milliseconds(() => load(text, { interpret }).spawn());
    return {
      case: `loading 1,000 states and spawning one agent${interpret ? ", interpreted" : ""}`,
      ms,
      against: `${(ms / parsing).toFixed(0)}× JSON.parse`,
    };
  };
  const ours = milliseconds(() => statewood(flat)(CROWD));
  const against = Object.entries(flat.peers!).map(
    ([name, peer]) => `${(ours / milliseconds(() => peer(CROWD))).toFixed(2)}× ${name}`,
  );
  const alone = milliseconds(() => load(text));
  const loadOnly = { case: "loading 1,000 states", ms: alone, against: `${(alone / parsing).toFixed(0)}× JSON.parse` };
  return [
    loadOnly,
    loading(false),
    loading(true),
    { case: "spawning 10,000 soldiers", ms: ours, against: against.join("; ") },
  ];
}

function bytesInUse(): number {
  gc!();
  gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function memory(): Row[] {
  const count = 100_000;
  const kept: unknown[] = [];
  const bytesEach = (make: () => unknown): number => {
    const before = bytesInUse();
    kept.push(make());
    return (bytesInUse() - before) / count;
  };
  const spawned = (blackboard?: (index: number) => Record<string, number>): unknown => {
    const group = loadWorkload(flat).group();
    for (let index = 0; index < count; index++) group.spawn({ blackboard: blackboard?.(index) });
    group.tick(DT);
    return group;
  };
  return [
    { case: "a soldier", bytes: bytesEach(spawned) },
    { case: "a soldier spawned with five values of his own", bytes: bytesEach(() => spawned(flat.values)) },
    { case: "a soldier by hand", bytes: bytesEach(() => flat.byHand(count)) },
    { case: "a soldier in yuka", bytes: bytesEach(() => flat.peers!.yuka!(count)) },
  ];
}

export function garbage(index: number): Row[] {
  const workload = WORKLOADS[index]!;
  const crowd = statewood(workload, { through: "host" })(1000);
  for (let tick = 0; tick < 3000; tick++) crowd.tick();
  // Few enough ticks that no collection comes between the two readings.
  const made = median(
    many(9, () => {
      gc!();
      const before = process.memoryUsage().heapUsed;
      for (let tick = 0; tick < 100; tick++) crowd.tick();
      return process.memoryUsage().heapUsed - before;
    }),
  );
  const agent = loadWorkload(workload).spawn({ owner: { work: 0, progress: 0 }, blackboard: workload.values(0) });
  const after = (count: number): number => {
    for (let tick = 0; tick < count; tick++) {
      const name = workload.event?.(0, tick);
      if (name) agent.send(name);
      agent.tick(DT);
    }
    return bytesInUse();
  };
  const warm = after(1_000_000);
  return [
    {
      AI: workload.name,
      "garbage an agent-tick, bytes": made / 100_000,
      "growth over a million ticks, kB": (after(1_000_000) - warm) / 1000,
    },
  ];
}
