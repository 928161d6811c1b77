// Tidying never changes a run: each edit gives the same host calls, logs, blackboard, random draws and leaves, or refuses.

import { readdirSync } from "node:fs";
import Elk from "elkjs/lib/elk.bundled.js";
import { describe, expect, test } from "vitest";
import { mentionsIn } from "../analysis/names/mentions.ts";
import { namedKey } from "../analysis/names/names.ts";
import { rename, renameRefusal } from "../analysis/names/rename.ts";
import { playScenario } from "../analysis/scenarios/play.ts";
import { starterScene } from "../arena/scene.ts";
import { example } from "../arena/testing/play.ts";
import { cases, SOAK } from "../common/testing/soak.ts";
import { renameNode } from "../compiler/editing/edit.ts";
import { isTreeNode, walkNodes } from "../compiler/graph/nodes.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { changeLayout } from "../editor/authoring/canvas/geometry/layout.ts";
import { buildScene } from "../editor/authoring/canvas/geometry/scene.ts";
import { placeScene } from "../editor/authoring/canvas/placement/place.ts";
import { Dice } from "../runtime/testing/dice.ts";
import { randomGraph, statesIn, versionFor } from "../runtime/testing/random-graph.ts";
import { putBack } from "./cut.ts";
import { withGraph } from "./equivalence/chart.ts";
import { extract, extractable } from "./extract.ts";
import { group } from "./group.ts";
import { deleteNodes } from "./nodes.ts";
import { arenaRun, type Naming, randomRun } from "./testing/runs.ts";
import { variedGraph } from "./testing/varied-graph.ts";
import { deleteTransitions } from "./transitions.ts";
import { ungroup } from "./ungroup.ts";
import { onlyChild, unwrap, wrap } from "./wrap.ts";

const SEEDS = cases(40, 200);
const SHARED_KINDS = ["variable", "host", "event", "field"];
const NEW = "zzz";

interface Outcome extends Naming {
  file: Graph;
  refusal?: unknown;
}

/** The edits of one sort that can be made to a graph of a file, each under a name. */
type Edits = (file: Graph, graph: Graph) => [string, () => Outcome][];

const nodesOf = ({ root }: Graph) => [...walkNodes(root)].map(({ node }) => node);
const inFile = (file, graph, { graph: changed, refusal }): Outcome => ({
  file: withGraph(file, graph, changed),
  refusal,
});
const renamedFrom = (name: string): Naming => ({
  inGraph: (each) => (each === name ? NEW : each),
  restored: (line) => line.replaceAll(NEW, name),
});

function grouping(pick: (ids: string[]) => string[][]): Edits {
  return (file, graph) =>
    statesIn(graph.root)
      .flatMap(({ children = [] }) => pick(children.map(({ id }) => id)))
      .map((ids) => [`${ids}`, () => inFile(file, graph, group(file, graph, ids, NEW))]);
}

const neighbours = (ids: string[]): string[][] => ids.slice(1).map((id, at) => [ids[at], id]);

const EDITS: Record<string, Edits> = {
  "group neighbours": grouping(neighbours),
  "group others": grouping((ids) => [...ids.map((id) => [id]), ...(ids.length > 2 ? [ids, [ids[0], ids[2]]] : [])]),
  ungroup: (file, graph) =>
    statesIn(graph.root)
      .slice(1)
      .filter(({ children }) => children)
      .map(({ id }) => [id, () => inFile(file, graph, ungroup(file, graph, id))]),
  "group, then ungroup": (file, graph) =>
    statesIn(graph.root)
      .flatMap(({ children = [] }) => neighbours(children.map(({ id }) => id)))
      .map((ids) => [
        `${ids}`,
        () => {
          const grouped = group(file, graph, ids, NEW);
          const between = withGraph(file, graph, grouped.graph);
          return grouped.refusal
            ? inFile(file, graph, grouped)
            : inFile(between, grouped.graph, ungroup(between, grouped.graph, NEW));
        },
      ]),
  wrap: (file, graph) =>
    nodesOf(graph)
      .filter(isTreeNode)
      .map(({ id }, at) => {
        const keys = [
          { kind: "sequence" },
          { kind: "selector" },
          { kind: "parallel" },
          { kind: "guard", when: "true" },
        ][at % 4];
        return [id, () => inFile(file, graph, wrap(file, graph, id, { id: NEW, ...keys }))];
      }),
  unwrap: (file, graph) =>
    nodesOf(graph)
      .filter(({ id }) => onlyChild(graph, id))
      .map(({ id }) => [id, () => inFile(file, graph, unwrap(file, graph, id))]),
  extract: (file, graph) =>
    nodesOf(graph)
      .filter(({ id }) => extractable(graph, id) === id)
      .map((node) => [
        node.id,
        () => ({
          ...extract(file, graph, node.id),
          restored: (line) => (isTreeNode(node) ? line : line.replaceAll(`${node.id}/`, "")),
        }),
      ]),
  "rename a node": (file, graph) =>
    (file === graph ? nodesOf(file) : []).map(({ id }) => [
      id,
      () => ({ file: renameNode(file, id, NEW), restored: renamedFrom(id).restored }),
    ]),
  "rename a name": (file) => {
    const renamable = mentionsIn(file).filter(
      ({ named, declares }) => declares || (named.kind === "event" && !named.name.includes(".")),
    );
    return [
      ...new Map(renamable.filter(({ named }) => named.name !== "*").map(({ named }) => [namedKey(named), named])),
    ].map(([key, named]) => [
      key,
      () => ({
        file: rename(file, named, NEW),
        refusal: renameRefusal(file, named, NEW),
        ...([...SHARED_KINDS, "object"].includes(named.kind) && renamedFrom(named.name)),
      }),
    ]);
  },
  "cut and paste": (file, graph) => {
    const nodes = nodesOf(graph).slice(1);
    return nodes.map(({ id }, at) => [
      id,
      () => {
        // Every other cut takes a second node, and a transition of the root.
        const other = at % 2 === 0 ? [] : [nodes[(at * 7) % nodes.length].id];
        const after = deleteNodes(
          deleteTransitions(
            graph,
            other.map(() => ({ node: graph.root.id, index: 0 })),
          ),
          [id, ...other],
        );
        return { file: withGraph(file, graph, putBack(after, { before: graph, after })!) };
      },
    ]);
  },
};

/** The share of each sort that has to succeed, so that refusing does not pass for keeping the run. */
const FLOORS = [
  { sort: "group neighbours", examples: 34 / 43, random: 0.5 },
  { sort: "group others", examples: 0.7, random: 0.6 },
  // All but one of the examples' parents are there for their effect.
  { sort: "ungroup", examples: 1 / 18, random: 0.1 },
  { sort: "group, then ungroup", examples: 0.7, random: 0.5 },
  { sort: "wrap", examples: 1, random: 0.95 },
  // Each node of the examples that has one child is there for its effect.
  { sort: "unwrap", examples: 0, random: 0.2 },
  { sort: "extract", examples: 0.85, random: 0.55 },
  { sort: "rename a node", examples: 1, random: 1 },
  { sort: "rename a name", examples: 1, random: 1 },
  { sort: "cut and paste", examples: 1, random: 1 },
];

/** Makes some edits, and gives how many of them were not refused. */
function countKept(
  edits: ReturnType<Edits>,
  run: (file: Graph, naming?: Naming) => string[],
  before: string[],
  label: string,
): number {
  const kept = edits.filter(([name, make]) => {
    const { file, refusal, ...naming } = make();
    if (refusal) return false;
    const after = run(file, naming);
    const expected = before.map(naming.restored ?? String);
    const at = expected.findIndex((line, index) => line !== after[index]);
    expect
      .soft(at < 0 ? after.length : after.slice(Math.max(0, at - 2), at + 1), `${label}: ${name}`)
      .toEqual(at < 0 ? expected.length : expected.slice(Math.max(0, at - 2), at + 1));
    return true;
  });
  return kept.length;
}

const EXAMPLES = readdirSync("public/examples")
  .filter((name) => name.endsWith(".json"))
  .map((name) => [name, { scene: starterScene("Soldier"), ...example(name.split(".")[0]) }] as const);

describe("on the examples", () => {
  const run = (file: Graph, naming?: Naming): string[] => [
    ...arenaRun(file, naming),
    ...file.scenarios!.map((_, index) => `scenario ${index} passes: ${playScenario(file, index).passed}`),
  ];
  const runs = EXAMPLES.map(([, file]) => run(file));

  test.each(FLOORS)("$sort keeps the run", ({ sort, examples }) => {
    let [kept, tried] = [0, 0];
    for (const [at, [name, file]] of EXAMPLES.entries()) {
      const all = EDITS[sort](file, file);
      const edits = all.filter(
        (_, index) => SOAK || ["group neighbours", "ungroup"].includes(sort) || index % Math.ceil(all.length / 4) === 0,
      );
      kept += countKept(edits, run, runs[at], name);
      tried += edits.length;
    }
    expect(kept / tried).toBeGreaterThanOrEqual(examples);
  });

  test("renaming all that the arena feeds or calls keeps the run", () => {
    for (const [at, [name, file]] of EXAMPLES.entries()) {
      const shared = mentionsIn(file).filter(({ named }) => SHARED_KINDS.includes(named.kind));
      const renamed = [...new Map(shared.map(({ named }) => [namedKey(named), named])).values()].reduce(
        (rest, named) => rename(rest, named, NEW + named.name),
        file,
      );
      expect(run(renamed, { restored: (line) => line.replaceAll(NEW, "") }), name).toEqual(runs[at]);
    }
  });

  test("laying out keeps the run", async () => {
    for (const [at, [, file]] of EXAMPLES.entries()) expect(run(await laidOut(file))).toEqual(runs[at]);
  });
});

async function laidOut(file: Graph): Promise<Graph> {
  const changed = changeLayout(file, await placeScene(buildScene(file), (graph) => new Elk().layout(graph)));
  return changed;
}

describe("on random graphs", () => {
  const seedsUpTo = (length: number): number[] => Array.from({ length }, (_, at) => 1 + at);

  test.each(FLOORS)("$sort keeps the run", ({ sort, random: least }) => {
    let [kept, tried] = [0, 0];
    // A random graph has few parents to ungroup.
    for (const seed of seedsUpTo(sort === "ungroup" ? 8 * SEEDS : SEEDS)) {
      const dice = new Dice(seed);
      const file = seed % 6 === 0 ? randomGraph(seed, versionFor(seed)) : variedGraph(seed, sort === "ungroup");
      const all = EDITS[sort](file, seed % 10 === 5 ? file.graphs!["part.statewood.json"] : file);
      const edits = all.filter(() => dice.chance(4 / all.length));
      const run = (each: Graph, naming?: Naming): string[] => randomRun(each, seed, naming);
      if (edits.length > 0) kept += countKept(edits, run, run(file), `seed ${seed}`);
      tried += edits.length;
    }
    expect(kept / tried).toBeGreaterThanOrEqual(least);
  });

  test("laying out keeps the run", async () => {
    for (const seed of seedsUpTo(3))
      expect(randomRun(await laidOut(randomGraph(seed, versionFor(seed))), seed)).toEqual(
        randomRun(randomGraph(seed, versionFor(seed)), seed),
      );
  });
});
