// Writes each frozen file that is missing, with today's code. It never replaces one: `npx tsx compat/freeze.js`.
import { existsSync, writeFileSync } from "node:fs";
import { compile } from "../src/compiler/plan/compile.ts";
import { exportGraph } from "../src/formats/index.ts";
import { toModule } from "../src/formats/javascript/module.ts";
import { forGame } from "../src/formats/statewood/game.ts";
import { writeGraph } from "../src/formats/statewood/write.ts";
import { keepTrace, load } from "../src/runtime/index.ts";
import { RUNS, refs, SPAWN } from "./1.0/game.js";
import { frozen, playOn, read } from "./frozen.js";

/** Chosen to catch tasks, trees, history, clocks and waiting events at work. */
const SNAPSHOT_TICKS = [0, 14, 44, 62, 101, 134, 141, 186, 231];

const links = (name) => JSON.parse(read(name));
const graph = links("sentry.statewood.json");

function freeze(name, text) {
  if (existsSync(frozen(name))) return;
  writeFileSync(frozen(name), text);
  console.log(`Wrote ${name}`);
}

freeze("sentry.game.json", writeGraph(forGame(graph, links)));
freeze("sentry.module.js", toModule(compile(graph, { links }).plan));
freeze("sentry.types.d.ts", (await exportGraph(graph, "types", { links })).text);

for (const [name, options] of Object.entries(RUNS)) {
  const snapshots = [];
  let trace;
  const lines = playOn(
    (more) => load(graph, { ...options, ...more, links }),
    (loaded) => loaded.spawn(SPAWN),
    (agent) => {
      trace ??= keepTrace(agent);
      if (SNAPSHOT_TICKS.includes(agent.ticks)) snapshots.push(JSON.stringify(agent.snapshot(refs)));
    },
  );
  freeze(`${name}.run.txt`, `${lines.join("\n")}\n`);
  freeze(`${name}.snapshots.jsonl`, `${snapshots.join("\n")}\n`);
  freeze(`${name}.trace.json`, trace.write());
}
