// Runs one importer or exporter. Nothing here imports a format, so a game that wants one pays for no other.

import { isError } from "../../common/errors.ts";
import { FORMAT_VERSION } from "../../compiler/graph/limits.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { withParameterLists } from "../../compiler/graph/versions.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { Unreadable } from "../statewood/problems.ts";
import { Refused } from "./report.ts";
import { readText } from "./text.ts";
import type { Converted, Exporter, ExportOptions, ExportResult, Imported, Importer, ImporterOptions } from "./types.ts";

/** What `convert` gives, or nothing if it refuses or has added an error. */
export function attempt<T>(problems: Problem[], convert: () => T): T | undefined {
  try {
    const result = convert();
    return problems.some(isError) ? undefined : result;
  } catch (error) {
    if (!(error instanceof Refused || error instanceof Unreadable)) throw error;
    problems.push(error.problem);
    return undefined;
  }
}

function inLatestVersion({ graph, linked, ...choices }: Converted): Converted {
  const latest = (each: Graph): Graph => withParameterLists({ ...each, statewood: FORMAT_VERSION });
  const beside = linked && new Map(Array.from(linked, ([path, each]) => [path, latest(each)]));
  return { ...choices, graph: latest(graph), ...(beside && { linked: beside }) };
}

function byPlace({ place: a }: Problem, { place: b }: Problem): number {
  return (a.file ?? "").localeCompare(b.file ?? "", "en") || (a.line ?? 0) - (b.line ?? 0);
}

/** As `importWith`, for text that `readText` has given. */
export function importText(importer: Importer, text: string, options: ImporterOptions, problems: Problem[]): Imported {
  const converted = attempt(problems, () => {
    const result = inLatestVersion(importer(text, options, problems));
    // An import promises a graph that runs, and only the compiler knows all its limits.
    const found = compile(result.graph, { links: (path) => result.linked?.get(path) }).problems;
    for (const problem of found) problems.push(problem);
    return result;
  });
  const shown = converted ? problems : problems.filter(isError);
  return { ...converted, problems: shown.sort(byPlace) };
}

/** Converts a file whose format is known. Whatever is wrong with it is in the result, and is never thrown. */
export function importWith(importer: Importer, source: Uint8Array | string, options: ImporterOptions = {}): Imported {
  const problems: Problem[] = [];
  const text = attempt(problems, () => readText(source, options.encoding));
  return text === undefined ? { problems } : importText(importer, text, options, problems);
}

/** Writes a graph in one format. Whatever is left out or refused is in the result, and is never thrown. */
export function exportWith(exporter: Exporter, graph: Graph, given: ExportOptions = {}): ExportResult {
  const options = { ...given, invariants: false };
  const problems = compile(graph, options).problems.filter(isError);
  const text = problems.length > 0 ? undefined : attempt(problems, () => exporter(graph, options, problems));
  return { text, problems };
}

/** The main graph, carrying the linked ones, for where there is only one file to write. */
export function asOneGraph(graph: Graph, linked: Imported["linked"]): Graph {
  return linked?.size ? { ...graph, graphs: Object.fromEntries(linked) } : graph;
}
