// Whether what a game piles onto agents costs time in step with its number, and what a mount costs.
import { seekTo } from "../src/analysis/replay/player.ts";
import { type Agent, load, mount } from "../src/runtime/index.ts";
import { Recorder } from "../src/runtime/recording/recorder.ts";
import { printTable } from "./support/table.ts";

const SIZES = [15_000, 60_000] as const;
const ROUNDS = 5;

const LISTENING = {
  statewood: 2,
  host: { plan: {} },
  root: { id: "Root", enter: "plan()", listen: [{ event: "noise", do: "log(1)" }] },
};

const COUNTING = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", pack: "Actor[]" } } },
  owner: "Actor",
  blackboard: { total: { type: "number" } },
  root: { id: "Root", update: "total = sum(e in self.pack, e.hp)" },
};

function counter(count: number): Agent {
  return load(COUNTING).spawn({ owner: { pack: Array.from({ length: count }, (_, hp) => ({ hp })) } });
}

const COLLECTIONS = {
  numbers: { type: "number[]" },
  kept: { type: "number[]" },
  hate: { type: "map<ref, number>" },
  known: { type: "map<ref, number>", shared: true },
  foes: { type: "ref[]" },
};

/** One tick of statements, with that many `numbers` and `foes`. */
function ticking(update: string): (count: number) => void {
  const graph = load({ statewood: 2, blackboard: COLLECTIONS, root: { id: "Root", update } });
  return (count) => {
    const numbers = Array.from({ length: count }, (_, at) => at);
    graph.spawn({ blackboard: { numbers, foes: numbers.map((id) => ({ id })) } }).tick(1);
  };
}

const JOBS: Record<string, (count: number) => void> = {
  "appending to a list in a loop": ticking("for (n in numbers) { kept = append(kept, n + length(kept)) }"),
  "adding to a map, then emptying it key by key": ticking(
    "for (e in foes) { hate[e] += 1 }; for (e in hate) { hate = without(hate, e) }",
  ),
  "adding to a shared map": ticking("for (e in foes) { known[e] += 1 }"),
  "fields read in one tick": (count) => counter(count).tick(1),
  "fields read in one tick, recorded and replayed": (count) => {
    const agent = counter(count);
    const { recording } = new Recorder(agent);
    agent.tick(1);
    seekTo(recording, 1);
  },
  "adding and removing listeners": (count) => {
    const agent = load(LISTENING, { previews: true }).spawn();
    for (const end of Array.from({ length: count }, () => agent.onChange(() => undefined))) end();
  },
  "delayed calls, one due in each tick": (count) => {
    const agent = load(LISTENING, {
      host: {
        plan(ctx) {
          for (let due = count; due > 0; due--) ctx.after(due, () => undefined);
        },
      },
    }).spawn();
    for (let tick = 0; tick < count; tick++) agent.tick(1);
  },
  "events for a paused agent": (count) => {
    const agent = load(LISTENING, { previews: true }).spawn();
    agent.pause();
    for (let sent = 0; sent < count; sent++) for (const name of ["noise", "footstep"]) agent.send(name);
    agent.resume();
    agent.tick(1);
  },
};

function milliseconds(job: () => void): number {
  const start = performance.now();
  job();
  return performance.now() - start;
}

const fastest = (job: () => void): number => Math.min(...Array.from({ length: ROUNDS }, () => milliseconds(job)));

function mounting(): Record<string, string | number> {
  const children = Array.from({ length: 100 }, (_, at) => ({
    id: `S${at}`,
    transitions: [{ to: `S${(at + 1) % 100}`, when: `time > ${at}` }],
  }));
  const graph = { statewood: 2, root: { id: "Root", children } };
  const group = load(graph).group();
  const agents = Array.from({ length: 1000 }, () => group.spawn());
  const each =
    milliseconds(() => {
      for (const agent of agents) mount(agent, "Root", { id: "Stunned" });
    }) / agents.length;
  return {
    case: "one mount on each of 1,000 agents of 100 states",
    "µs an agent": each * 1000,
    "% of a load": (100 * each) / fastest(() => load(graph)),
  };
}

export function run(): void {
  printTable(
    Object.entries(JOBS).map(([name, job]) => {
      const [small, large] = SIZES.map((count) => fastest(() => job(count))) as [number, number];
      return { case: name, "15,000, ms": small, "60,000, ms": large, "times, for 4 times as many": large / small };
    }),
  );
  printTable([mounting()]);
}
