// What a tick costs for 10,000 agents, against the same AI written by hand and in other libraries.
import { inChromium, inNode } from "./support/isolate.ts";
import { WORKLOADS } from "./support/suites.ts";
import { printTable, type Row } from "./support/table.ts";

export async function run(): Promise<void> {
  for (const [name, measure] of [
    ["Node", inNode],
    ["Chromium", inChromium],
  ] as const) {
    const rows: Row[] = [];
    for (const index of WORKLOADS.keys()) rows.push(...(await measure(`ticks(${index})`)));
    console.log(`${name}\n`);
    printTable(rows);
  }
}
