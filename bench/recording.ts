// What an hour of recording weighs, how soon any tick of it is reached, and what keeping a trace costs a game.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Overview } from "../src/analysis/replay/overview.ts";
import { seekTo } from "../src/analysis/replay/player.ts";
import { withEdition } from "../src/analysis/replay/splice.ts";
import { survey } from "../src/analysis/replay/survey.ts";
import { type Agent, type Graph, keepTrace, load, type State, type TraceEntry } from "../src/runtime/index.ts";
import { Recorder } from "../src/runtime/recording/recorder.ts";
import { PIECE_TICKS } from "../src/runtime/recording/recording.ts";
import { Dice } from "../src/runtime/testing/dice.ts";
import { median } from "./support/race.ts";
import { printTable } from "./support/table.ts";

const HOUR = 3600 * 60;
const MOST_MEGABYTES = 100;
const MOST_SEEK_MS = 100;

/** A root, seven groups and six states in each. Each tick has three outside writes and three calls of the game. */
function fiftyStates(): Graph {
  const group = (outer: number): State => ({
    id: `Group${outer}`,
    transitions: [
      { to: `Group${(outer + 1) % 7}`, when: "threat() > 0.997" },
      { to: "Group0", event: "hit" },
    ],
    children: Array.from({ length: 6 }, (_, inner) => ({
      id: `State${outer}_${inner}`,
      update: "energy += dt",
      task: "moveTo(goal)",
      transitions: [{ to: `State${outer}_${(inner + 1) % 6}`, when: "canSee(dist) && hp > 0.5" }],
    })),
  });
  const number = { type: "number" } as const;
  return {
    statewood: 1,
    blackboard: { hp: number, dist: number, energy: number, goal: { type: "vector" } },
    host: {
      threat: { returns: "number" },
      canSee: { params: { range: "number" }, returns: "boolean" },
      moveTo: { params: { point: "vector" }, returns: "task" },
    },
    root: { id: "Root", children: Array.from({ length: 7 }, (_, outer) => group(outer)) },
  };
}

function game(): { agent: Agent; tick(): void } {
  const dice = new Dice(1);
  const host = {
    threat: () => dice.next(),
    canSee: () => dice.chance(0.1),
    moveTo: { update: () => "running" as const },
  };
  const agent = load(fiftyStates(), { host }).spawn();
  const tick = (): void => {
    agent.blackboard.hp = dice.next();
    agent.blackboard.dist = dice.next() * 20;
    agent.blackboard.goal = [dice.next(), dice.next(), 0];
    if (dice.chance(0.005)) agent.send("hit");
    agent.tick(1 / 60);
  };
  return { agent, tick };
}

function megabytesInUse(): number {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  // The second collection frees the buffers of what the first found.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

function milliseconds(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function anHour(): void {
  const { agent, tick } = game();
  const before = megabytesInUse();
  const { recording } = new Recorder(agent);
  const overview = new Overview(recording);
  const entries: TraceEntry[] = [];
  agent.trace((entry) => entries.push(entry));
  for (let done = 0; done < HOUR; done++) {
    tick();
    overview.add({ ...recording.end, entries: entries.splice(0), agent });
  }
  const megabytes = megabytesInUse() - before;
  const dice = new Dice(2);
  const seeks = Array.from({ length: 300 }, () => milliseconds(() => seekTo(recording, dice.between(0, HOUR))));
  const slowest = Math.max(...seeks);
  const replay = milliseconds(() =>
    Array.from(survey(withEdition(recording, recording.pieces[0]!.edition), recording)),
  );
  printTable([
    {
      "an hour of 50 states": `${overview.changes.length} changes`,
      MB: megabytes.toFixed(1),
      "median seek, ms": median(seeks).toFixed(1),
      "slowest seek, ms": slowest.toFixed(1),
      "replay and compare, s": (replay / 1000).toFixed(1),
    },
  ]);
  if (megabytes > MOST_MEGABYTES || slowest > MOST_SEEK_MS) {
    console.error(`Past the budget of ${MOST_MEGABYTES} MB and ${MOST_SEEK_MS} ms.`);
    process.exitCode = 1;
  }
}

function keeping(): void {
  // A round has one keyframe, and is too short for another process to interrupt most of them.
  const ticks = PIECE_TICKS;
  const [plain, kept] = [game(), game()];
  keepTrace(kept.agent);
  const rounds = Array.from({ length: 3000 }, () =>
    [plain, kept].map(({ tick }) =>
      milliseconds(() => {
        for (let done = 0; done < ticks; done++) tick();
      }),
    ),
  );
  const [without, withTrace] = [0, 1].map((at) => (median(rounds.map((round) => round[at]!)) * 1000) / ticks) as [
    number,
    number,
  ];
  const before = megabytesInUse();
  const crowd = Array.from({ length: 50 }, game);
  const loaded = megabytesInUse() - before;
  const traces = crowd.map(({ agent }) => keepTrace(agent));
  for (const { tick } of crowd) for (let done = 0; done < 3600; done++) tick();
  printTable([
    {
      "keepTrace, µs a tick": withTrace.toFixed(2),
      "without, µs": without.toFixed(2),
      ratio: (withTrace / without).toFixed(1),
      "kB an agent": Math.round(((megabytesInUse() - before - loaded) * 1000) / traces.length),
    },
  ]);
}

export function run(): void {
  anHour();
  keeping();
}
