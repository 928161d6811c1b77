import { formOf, type Shape } from "../../compiler/graph/basic-shapes.ts";
import { soundGraph } from "../../compiler/graph/file.ts";
import { Report } from "../../compiler/graph/report.ts";
import { GRAPH_SHAPE, shapeOfNode } from "../../compiler/graph/schema.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";

const FOR_DESIGNERS = ["$schema", "note", "silence", "layout", "scenarios", "scene"];

/** It follows the file's shape, because a variable, a parameter or a variant may be called "note" too. */
function without(value: unknown, given: Shape): unknown {
  const form = formOf(given, value);
  if (Array.isArray(value)) return "list" in form ? value.map((item) => without(item, form.list)) : value;
  if (!isRecord(value)) return value;
  const shape = "node" in form ? shapeOfNode(form.node, value.kind) : form;
  const entries = Object.entries(value);
  if ("map" in shape) return Object.fromEntries(entries.map(([name, item]) => [name, without(item, shape.map)]));
  if (!("keys" in shape)) return value;
  const kept = entries.filter(([key]) => !FOR_DESIGNERS.includes(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, without(item, shape.keys[key]!)]));
}

/** A graph that has no errors, without what is written for people. That includes unknown keys, such as "todo". */
export function withoutNotes(graph: Graph): Graph {
  return without(soundGraph(graph, { path: [] }, new Report()), GRAPH_SHAPE) as Graph;
}
