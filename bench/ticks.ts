// What a tick costs for 10,000 agents, against the same AI written by hand and in other libraries.
import { inChromium, inNode } from "./support/isolate.ts";
import { WORKLOADS } from "./support/suites.ts";
import { printTable, type Row } from "./support/table.ts";
import { EXAMPLES } from "./workloads/examples.ts";

/** Now and then an engine settles on slow code for one contender, so each is given its best of a few fresh starts. */
const STARTS = 3;

type Measure = typeof inNode | typeof inChromium;

async function bestTimes(call: string, measure: Measure): Promise<Record<string, number>> {
  const best: Record<string, number> = {};
  for (let start = 0; start < STARTS; start++) {
    const [times] = await measure(call);
    for (const [name, time] of Object.entries(times!)) best[name] = Math.min(best[name] ?? Infinity, Number(time));
  }
  return best;
}

function rowFor(name: string, times: Record<string, number>): Row {
  const { hand, generated, hosted, previews, bound, alone, interpreter, ...peers } = times;
  const ratio = (time: number | undefined, to = hand): string => (time ? (time / to!).toFixed(2) : "");
  const versus = Object.entries(peers).map(
    ([peer, time]) => `${peer} ${ratio(time, generated)}×, ${ratio(time, alone)}×`,
  );
  return {
    AI: name,
    "by hand, ns": hand!,
    "in a group": ratio(generated),
    "one by one": ratio(alone),
    "with host calls": ratio(hosted),
    "previews ÷ host": ratio(previews, hosted),
    "bind ÷ host": ratio(bound, hosted),
    interpreter: interpreter ? interpreter / hand! : "",
    "faster than: in a group, one by one": versus.join("; "),
  };
}

export async function run(): Promise<void> {
  for (const [name, measure] of [
    ["Node", inNode],
    ["Chromium", inChromium],
  ] as const) {
    const rows: Row[] = [];
    for (const [at, each] of WORKLOADS.entries())
      rows.push(rowFor(each.name, await bestTimes(`ticks(${at})`, measure)));
    for (const [at, each] of EXAMPLES.entries())
      rows.push(rowFor(each.name, await bestTimes(`example(${at})`, measure)));
    console.log(`${name}\n`);
    printTable(rows);
  }
}
