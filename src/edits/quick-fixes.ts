import { setAt, valueAt } from "../analysis/editing/address.ts";
import { type HostOffers, scopeAt } from "../analysis/names/scope.ts";
import type { Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";

import { codeFixes, type QuickFix } from "./code-fixes.ts";
import { keyFixes } from "./key-fixes.ts";

interface FixOptions {
  /** The text at the problem's place, if that is yet to be written. */
  code?: string;
  offers?: HostOffers;
  /** What a new action node is called, in the user's language. */
  actionName?: string;
}

/** `graph` is the one of `file` that has the problem. */
export function quickFixes(file: Graph, graph: Graph, problem: Problem, options: FixOptions = {}): QuickFix[] {
  const { place } = problem;
  const { code = valueAt(graph, place), offers, actionName = "Action" } = options;
  if (place.start !== undefined)
    return typeof code === "string" ? codeFixes(scopeAt(file, graph, place, offers), graph, problem, code) : [];
  return keyFixes(graph, problem, actionName).filter((fix) => applyFix(graph, problem, fix) !== graph);
}

export function applyFix(graph: Graph, { place }: Problem, fix: QuickFix): Graph {
  return "code" in fix ? setAt(graph, place, fix.code) : fix.change(graph);
}
