import type { Host, LoadedGraph, LoadOptions, Untyped } from "../../runtime/api.ts";
import { GraphError } from "../../runtime/graph/problem.ts";
import { load } from "../../runtime/load.ts";
import { importWith } from "../convert/run.ts";
import { importTable } from "./import.ts";
import { fold } from "./read.ts";

/** The options of `loadTable`. */
export interface LoadTableOptions<Owner = Untyped> extends LoadOptions<Owner> {
  /** The state to start in, which is also the target `Default`. */
  initial?: string;
  /** The encoding of bytes that have no byte-order mark, such as "gb18030". UTF-8 unless given. */
  encoding?: string;
}

/** What the game supplies, under the table's own spelling. One game serves many tables, so the rest is dropped. */
function respelt<T>(supplied: Record<string, T>, names: readonly string[]): Record<string, T> {
  const keys = new Map(Object.keys(supplied).map((key) => [fold(key), key]));
  return Object.fromEntries(
    names.flatMap((name) => {
      const key = Object.hasOwn(supplied, name) ? name : keys.get(fold(name));
      return key === undefined ? [] : [[name, supplied[key]!]];
    }),
  );
}

/**
 * Readies a state table to run, with each trigger a host function that returns a boolean.
 * @throws {GraphError} What is wrong with the table, or every trigger that `host` lacks.
 */
export function loadTable<Owner = Untyped>(
  source: Uint8Array | string,
  { initial, encoding, host = {}, bind, ...options }: LoadTableOptions<Owner> = {},
): LoadedGraph<Owner> {
  const { graph, problems } = importWith(importTable, source, { main: initial, encoding, triggers: "host" });
  if (!graph) throw new GraphError(problems);
  const states = graph.root.children!.map(({ id }) => id);
  const loaded = load(graph, {
    ...options,
    host: respelt(host as Host<Owner>, Object.keys(graph.host!)),
    bind: bind && respelt(bind, states),
  });
  return Object.assign(loaded, { warnings: [...problems, ...loaded.warnings] });
}
