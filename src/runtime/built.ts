// What the module of `statewood build --for js` calls. It has the code of each variant in a module of its own.

import { refuse } from "../compiler/graph/report.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { at } from "./agents/arguments.ts";
import { loadedProgram } from "./agents/group-state.ts";
import { checkLoadOptions } from "./agents/loaded.ts";
import type { LoadedGraph, LoadOptions } from "./api.ts";

type BuiltVariant = [choice: string[], load: (options: LoadOptions) => LoadedGraph];

/** @internal `graphText` is for recordings and the editor, and a release has none. */
export function loadBuilt(variants: BuiltVariant[], options: LoadOptions = {}, graphText?: string): LoadedGraph {
  checkLoadOptions(options);
  const wanted = listOf(options.variant);
  const found = variants.find(([choice]) => JSON.stringify(choice) === JSON.stringify(wanted));
  if (!found) {
    const known = variants.flatMap(([choice]) => choice);
    const name = wanted.find((each) => !known.includes(each));
    if (name !== undefined) refuse("unknown-variant", at("variant"), { name }, () => known);
    refuse("variants-not-built", at("variant"), { names: JSON.stringify(wanted) });
  }
  const loaded = found[1]({ ...options, variant: undefined });
  if (graphText !== undefined) {
    const graph: Graph = JSON.parse(graphText);
    loadedProgram(loaded).source = { graph, options: { ...options, links: graph.graphs ?? {} } };
  }
  return loaded;
}
