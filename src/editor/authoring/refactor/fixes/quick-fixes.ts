import { setAt, valueAt } from "../../../../analysis/editing/address.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";

import { codeFixes, type QuickFix } from "./code-fixes.ts";
import { keyFixes } from "./key-fixes.ts";

/** `graph` is the one of `file` that has the problem. `code` is the text at its place, if that is yet to be written. */
export function quickFixes(file: Graph, graph: Graph, problem: Problem, code?: string): QuickFix[] {
  const written = code ?? valueAt(graph, problem.place);
  if (problem.place.start !== undefined)
    return typeof written === "string" ? codeFixes(file, graph, problem, written) : [];
  return keyFixes(graph, problem).filter((fix) => applyFix(graph, problem, fix) !== graph);
}

export function applyFix(graph: Graph, { place }: Problem, fix: QuickFix): Graph {
  return "code" in fix ? setAt(graph, place, fix.code) : fix.change(graph);
}
