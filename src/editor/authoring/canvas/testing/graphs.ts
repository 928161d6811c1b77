import { readdirSync, readFileSync } from "node:fs";
import type { Graph, State } from "../../../../compiler/graph/types.ts";

export const caseGraph = (name: string): Graph => JSON.parse(readFileSync(`conformance/cases/${name}`, "utf8"));

/** The graphs of cases/, by file name. */
export function caseGraphs(): [string, Graph][] {
  return readdirSync("conformance/cases").map((name) => [name, caseGraph(name)]);
}

/** Parents of ten states each, with a saved layout and two transitions a state. */
export function largeGraph(states: number): Graph {
  const layout: NonNullable<Graph["layout"]> = {};
  const count = states / 10;
  const columns = Math.ceil(Math.sqrt(count));
  const children = Array.from({ length: count }, (_, group): State => {
    layout[`G${group}`] = { x: (group % columns) * 1100, y: Math.floor(group / columns) * 600 };
    const members = Array.from({ length: 9 }, (_, place): State => {
      layout[`S${group}_${place}`] = { x: 40 + (place % 3) * 310, y: 70 + Math.floor(place / 3) * 140 };
      const transitions = [
        { to: `S${group}_${(place + 1) % 9}`, after: 0.5 },
        { to: `S${group}_${(place + 3) % 9}`, when: `hp < ${place}` },
      ];
      return { id: `S${group}_${place}`, transitions };
    });
    const transitions = [1, columns].map((step) => ({ to: `G${(group + step) % count}`, after: 4 + step }));
    return { id: `G${group}`, children: members, transitions };
  });
  return { statewood: 1, blackboard: { hp: { type: "number", default: 10 } }, root: { id: "Root", children }, layout };
}
