// What it costs a game of 10,000 agents to have one of them watched.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { attach } from "../src/live/node.ts";
import type { Group } from "../src/runtime/index.ts";
import { median } from "./support/race.ts";
import { printTable, type Row } from "./support/table.ts";
import { flat } from "./workloads/flat.ts";
import { DT, loadWorkload, many } from "./workloads/workload.ts";

const AGENTS = 10_000;
const ROUNDS = 9;
const FRAMES = 45;
/** Long enough to connect and be watched. */
const SETTLING_FRAMES = 15;
const MOST_SLOWING = 1.2;

/** Ticks the group at 60 Hz. Gives its tick, and all that the process did, in µs a frame. */
async function play(group: Group, frames: number): Promise<{ tick: number; processor: number }> {
  const times: number[] = [];
  const before = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve, 16));
    const start = performance.now();
    group.tick(DT);
    times.push((performance.now() - start) * 1000);
  }
  const { user, system } = process.cpuUsage(before);
  return { tick: median(times), processor: (user + system) / frames };
}

/** One group is measured alone and attached in turn, since two groups differ by more than the effect. */
export async function run(): Promise<void> {
  const editor = fork(join(import.meta.dirname, "support/live-editor.ts"));
  const [port] = await once(editor, "message");
  const ticksReceived = async (): Promise<number> => {
    editor.send(true);
    return (await once(editor, "message"))[0];
  };
  const group = loadWorkload(flat).group();
  many(AGENTS, (index) => group.spawn({ blackboard: flat.values(index) }));
  await play(group, 4 * FRAMES);
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const alone = await play(group, FRAMES);
    const attachment = attach({ soldiers: group }, { port });
    await play(group, SETTLING_FRAMES);
    const earlier = await ticksReceived();
    const attached = await play(group, FRAMES);
    if ((await ticksReceived()) - earlier < FRAMES - 10) throw new Error("The editor did not receive the run.");
    attachment.close();
    rounds.push({ alone, attached, ratio: attached.tick / alone.tick });
  }
  editor.disconnect();
  const ratios = rounds.map(({ ratio }) => ratio);
  const row: Row = {
    "tick alone, µs": median(rounds.map(({ alone }) => alone.tick)),
    "with one watched and 200 listed": median(rounds.map(({ attached }) => attached.tick)),
    ratio: median(ratios).toFixed(2),
    "over the rounds": `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`,
    "processor time added, with sending, µs a frame": median(
      rounds.map(({ alone, attached }) => attached.processor - alone.processor),
    ),
  };
  printTable([row]);
  if (median(ratios) <= MOST_SLOWING) return;
  console.error("The tick is over 20% slower.");
  process.exitCode = 1;
}
