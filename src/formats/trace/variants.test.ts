import { expect, test } from "vitest";
import { playTicks } from "../../analysis/replay/player.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { keepTrace, load } from "../../runtime/index.ts";
import { readTrace } from "./read.ts";

const GRAPH: Graph = { statewood: 1, root: { id: "Root", link: "mind.json" }, variants: { Hard: {}, Elite: {} } };
const MIND: Graph = {
  statewood: 1,
  root: {
    id: "Mind",
    children: [
      { id: "Flee", update: "log('flee')" },
      { id: "Fight", update: "log('fight')" },
    ],
  },
};
const HARD = { Hard: { disabled: ["Flee"] } };

function traceOf(mind: Graph, variant: VariantChoice): string {
  const agent = load(GRAPH, { variant, links: { "mind.json": mind }, onLog: () => {} }).spawn();
  const kept = keepTrace(agent);
  agent.tick(1);
  return kept.write();
}

function logOf(trace: string): string[] {
  const entries = [...playTicks(readTrace(trace).recording!, 0, 9)].flatMap((played) => played.entries);
  return entries.flatMap((entry) => (entry.type === "log" ? entry.text : []));
}

test.each<[VariantChoice]>([["Hard"], [["Elite", "Hard"]]])(
  "a run as %j replays with the linked graph's variant",
  (variant) => {
    expect(logOf(traceOf({ ...MIND, variants: HARD }, variant))).toEqual(["fight"]);
  },
);

test("a trace of release 1.0, which ignored a linked graph's variants, replays as it ran", () => {
  const trace = JSON.parse(traceOf(MIND, "Hard"));
  trace.graphs[0].graph.graphs["mind.json"].variants = HARD;
  expect(logOf(JSON.stringify(trace))).toEqual(["flee"]);
});
