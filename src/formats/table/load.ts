import { GraphError } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import { at, checkOptions } from "../../runtime/agents/arguments.ts";
import { LOAD_OPTIONS } from "../../runtime/agents/loaded.ts";
import { namesOf, nearMisses } from "../../runtime/agents/objects.ts";
import type { LoadedGraph, LoadOptions, Untyped } from "../../runtime/api.ts";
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

/**
 * What the game supplies, under the table's own spelling. One game serves many tables, so the rest is dropped, unless
 * it is a slip for a name that is missing.
 */
function respelt(supplied: object, names: readonly string[], option: "host" | "bind"): Record<string, Untyped> {
  const given = namesOf(supplied);
  const keys = new Map(given.map((key) => [fold(key), key]));
  const found = names.map((name) => [name, given.includes(name) ? name : keys.get(fold(name))] as const);
  const used = new Set(found.map(([, key]) => key));
  const missing = found.flatMap(([name, key]) => (key === undefined ? name : []));
  const [miss] = nearMisses(given, (key) => used.has(key), missing);
  if (miss) refuse("near-miss", at(option), miss);
  return Object.fromEntries(
    found.flatMap(([name, key]) => {
      if (key === undefined) return [];
      const value: unknown = Reflect.get(supplied, key);
      return [[name, option === "host" && typeof value === "function" ? value.bind(supplied) : value]];
    }),
  );
}

/**
 * Readies a state table to run, with each trigger a host function that returns a boolean.
 * @throws {GraphError} What is wrong with the table, or every trigger that `host` lacks.
 */
export function loadTable<Owner = Untyped>(
  source: Uint8Array | string,
  given: LoadTableOptions<Owner> = {},
): LoadedGraph<Owner> {
  checkOptions(given, [...LOAD_OPTIONS, "initial", "encoding"]);
  const { initial, encoding, host = {}, bind, ...options } = given;
  const { graph, problems } = importWith(importTable, source, { main: initial, encoding, triggers: "host" });
  if (!graph) throw new GraphError(problems);
  const states = graph.root.children!.map(({ id }) => id);
  const loaded = load(graph, {
    ...options,
    host: respelt(host, Object.keys(graph.host!), "host"),
    bind: bind && respelt(bind, states, "bind"),
  });
  return Object.assign(loaded, { warnings: [...problems, ...loaded.warnings] });
}
