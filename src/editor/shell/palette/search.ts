import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { SET_ASIDE } from "../../../analysis/editing/records.ts";
import { matchPaths } from "../../../analysis/names/code.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Path, Place } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { notesIn } from "../../authoring/canvas/geometry/notes.ts";

/** Something written in a file. */
export interface Written {
  kind: "node" | "declaration" | "text" | "sticky";
  text: string;
  /** The name of what holds it. */
  holder: string;
  place: Place;
}

const TABLES = [
  "blackboard",
  "events",
  "host",
  "conditions",
  "queries",
  "curves",
  "types",
  "objects",
  "claims",
  "invariants",
] as const;

/** Keys that hold other nodes, or only repeat a name. */
const PASSED_OVER = ["id", "children", "child", "tree", "kind", "type", "fields", "to", "initial", SET_ASIDE];

function textsIn(value: unknown, path: Path): [Path, string][] {
  if (typeof value === "string") return [[path, value]];
  if (typeof value !== "object" || !value) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    PASSED_OVER.includes(key) ? [] : textsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

/** All that can be searched for in a file and the graphs that it carries: names first, then code and notes. */
export function writtenIn(file: Graph): Written[] {
  const [names, texts]: [Written[], Written[]] = [[], []];
  for (const [at, graph] of graphsOf(file)) {
    const addTexts = (holder: string, node: string | undefined, value: unknown, from: Path): void => {
      for (const [path, text] of textsIn(value, from))
        if (text !== holder) texts.push({ kind: "text", text, holder, place: { file: at, node, path } });
    };
    for (const { node, parent } of walkNodes(graph.root)) {
      const [text, place] = [nodeName(node), { file: at, node: node.id, path: [] }];
      names.push({ kind: "node", text, holder: parent ? nodeName(parent) : "", place });
      addTexts(text, node.id, node, []);
      for (const note of notesIn(graph, node.id)) texts.push({ kind: "sticky", text: note.text, holder: text, place });
    }
    for (const table of TABLES) {
      for (const [text, declaration] of Object.entries(graph[table] ?? {})) {
        if (text === SET_ASIDE) continue;
        names.push({ kind: "declaration", text, holder: "", place: { file: at, path: [table, text] } });
        addTexts(text, undefined, declaration, [table, text]);
      }
    }
    for (const path of matchPaths(graph, "types.*.fields.*"))
      names.push({ kind: "declaration", text: String(path[3]), holder: String(path[1]), place: { file: at, path } });
  }
  return [...names, ...texts];
}
