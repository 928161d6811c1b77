// What goes to a game, and so to its players. Every export for a game starts here.

import { isError } from "../../common/errors.ts";
import { formOf, type Shape } from "../../compiler/graph/basic-shapes.ts";
import { soundGraph } from "../../compiler/graph/file.ts";
import { FORMAT_VERSION } from "../../compiler/graph/limits.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import { Report } from "../../compiler/graph/report.ts";
import { GRAPH_SHAPE, shapeOfNode } from "../../compiler/graph/schema.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { asWritten, isShared } from "../../compiler/graph/uses.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { withParameterLists } from "../../compiler/graph/versions.ts";
import { type Compiled, compile, compileEveryVariant } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { BLANK_SEAL, sealed } from "./seal.ts";
import { withoutDisabled } from "./without-disabled.ts";
import { writeGraph } from "./write.ts";

/** Carried graphs go too: those that are used are all listed at the top. */
function stripped({ graphs: _graphs, ...graph }: Graph): Graph {
  const plain = withoutNotes(graph);
  return isShared(plain) ? (asWritten(plain) as Graph) : withoutDisabled(plain);
}

/** A variant that only a linked graph has may not suit this graph. Its errors wait for a game that asks for it. */
export function carrying(graph: Graph, builds: Iterable<Compiled & { isOwn?: boolean }>): Graph {
  const linked = new Map<string, Graph>();
  for (const { plan, problems, files, isOwn = true } of builds) {
    if (!plan && isOwn) throw new GraphError(problems.filter(isError));
    if (plan) for (const [path, file] of files) linked.set(path, file);
  }
  const graphs = [...linked.keys()].sort().map((path) => [path, stripped(linked.get(path)!)]);
  // Release 1.0 does not know a disabled node by the hash of its id.
  return withParameterLists({
    ...stripped(graph),
    statewood: FORMAT_VERSION,
    ...(graphs.length > 0 && { graphs: Object.fromEntries(graphs) }),
  });
}

/**
 * One graph that carries every graph that it or any of its variants links to, and nothing that is only for designers.
 * An export of it is the same again, by which the editor knows a game's graph. Throws a `GraphError` if a game could
 * not load it.
 */
export function forGame(graph: Graph, links?: Links): Graph {
  return carrying(graph, compileEveryVariant(graph, { links, invariants: false }));
}

/** JSON has no comments, so the seal goes under the one key that means nothing to a game. */
export function gameFile(game: Graph): string {
  return sealed(writeGraph({ $schema: BLANK_SEAL, ...game }));
}

/** `forGame` as a file. */
export function fileForGame(graph: Graph, links?: Links): string {
  return gameFile(forGame(graph, links));
}

/** The plan for a module. A plan keeps the keys of its nodes, so it is made from what a game may have. */
export function planForGame(graph: Graph, links?: Links, variant?: VariantChoice): Plan {
  return compile(carrying(graph, [compile(graph, { links, variant, invariants: false })]), { variant }).plan!;
}

const FOR_DESIGNERS = [
  "$schema",
  "note",
  "says",
  "category",
  "unit",
  "silence",
  "layout",
  "invariants",
  "scenarios",
  "scene",
];

/** A value without the keys for designers. The walk follows the file's shape, because a variable, a parameter or a variant may be called "note" too. */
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
function withoutNotes(graph: Graph): Graph {
  return without(soundGraph(graph, { path: [] }, new Report()), GRAPH_SHAPE) as Graph;
}
