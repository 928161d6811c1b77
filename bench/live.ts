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
const FRAMES = 360;
const MOST_SLOWING = 1.1;

function crowd(): Group {
  const group = loadWorkload(flat).group();
  many(AGENTS, (index) => group.spawn({ blackboard: flat.values(index) }));
  return group;
}

/** Ticks the groups at 60 Hz, in changing order. Gives each one's tick, and all that the process did, in µs a frame. */
async function play(groups: readonly Group[]): Promise<{ ticks: number[]; processor: number }> {
  const times = groups.map((): number[] => []);
  const before = process.cpuUsage();
  for (let frame = 0; frame < FRAMES; frame++) {
    await new Promise((resolve) => setTimeout(resolve, 16));
    for (const at of frame % 2 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      groups[at]!.tick(DT);
      times[at]!.push((performance.now() - start) * 1000);
    }
  }
  const { user, system } = process.cpuUsage(before);
  return { ticks: times.map(median), processor: (user + system) / FRAMES };
}

export async function run(): Promise<void> {
  const editor = fork(join(import.meta.dirname, "support/live-editor.ts"));
  const [port] = await once(editor, "message");
  const tell = async (isListing: boolean): Promise<number> => {
    editor.send(isListing);
    return (await once(editor, "message"))[0];
  };
  const groups = [crowd(), crowd()];
  await play(groups);
  const idle = await play(groups);
  const attachment = attach({ soldiers: groups[1]! }, { port });
  await play(groups);
  const rows: Row[] = [];
  for (const isListing of [false, true]) {
    const earlier = await tell(isListing);
    const { ticks, processor } = await play(groups);
    const ratio = ticks[1]! / ticks[0]!;
    rows.push({
      "the editor": isListing ? "watches one, and lists 200" : "watches one",
      "tick alone, µs": ticks[0]!,
      "tick attached, µs": ticks[1]!,
      ratio: ratio.toFixed(2),
      "processor time added, with sending, µs a frame": processor - idle.processor,
    });
    if (ratio > MOST_SLOWING || (await tell(isListing)) - earlier < FRAMES - 10) process.exitCode = 1;
  }
  attachment.close();
  editor.disconnect();
  printTable(rows);
  if (process.exitCode) console.error("The tick is over 10% slower, or the editor did not receive the run.");
}
