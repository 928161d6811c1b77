import { setAt, valueAt } from "../analysis/editing/address.ts";
import { declarationsOf } from "../analysis/editing/graphs.ts";
import { type HostOffers, scopeAt } from "../analysis/names/scope.ts";
import type { Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { SHARED_TABLES } from "../compiler/graph/uses.ts";
import { own } from "../compiler/graph/values.ts";
import { codeFixes, type QuickFix } from "./code-fixes.ts";
import { keyFixes } from "./key-fixes.ts";
import { changeWhereDeclared } from "./shared.ts";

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
  if (place.start !== undefined) {
    if (typeof code !== "string") return [];
    const { graph: whole, homeOf } = declarationsOf(file, graph);
    const fixes = codeFixes(scopeAt(file, graph, place, offers), whole, problem, code);
    const changesShared = (after: Graph): boolean =>
      SHARED_TABLES.some((table) =>
        Object.entries<unknown>(after[table] ?? {}).some(
          ([name, each]) => homeOf(table, name) !== undefined && each !== own<unknown>(whole[table], name),
        ),
      );
    return fixes.flatMap((fix) => {
      if (!("change" in fix) || whole === graph || !changesShared(fix.change(whole))) return fix;
      // A linked graph does not hold the shared files, so its fix cannot reach them.
      return graph === file ? { ...fix, change: (each: Graph) => changeWhereDeclared(each, fix.change) } : [];
    });
  }
  return keyFixes(graph, problem, actionName).filter((fix) => applyFix(graph, problem, fix) !== graph);
}

export function applyFix(graph: Graph, { place }: Problem, fix: QuickFix): Graph {
  return "code" in fix ? setAt(graph, place, fix.code) : fix.change(graph);
}
