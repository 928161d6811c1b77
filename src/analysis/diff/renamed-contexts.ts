// The variables of a context that `formerly` says were renamed. Both graphs must call their nodes the same already.
import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { nodeIndex } from "../editing/address.ts";
import { formerNamesIn, withFormerNames } from "../editing/former-names.ts";
import { contextEntry } from "../names/names.ts";
import { rename, renameRefusal } from "../names/rename.ts";
import { statedRenames } from "./stated-renames.ts";

export interface ContextRename {
  holder: string;
  from: string;
  to: string;
  formerly: string[];
}

export function contextRenames(before: Graph, after: Graph): ContextRename[] {
  return [...nodeIndex(after)].flatMap(([holder, { node }]) =>
    Array.from(node.context ? statedRenames(before, after, { holder }) : [], ([from, to]) => ({
      holder,
      from,
      to,
      formerly: formerNamesIn(after, { holder }).get(to)!,
    })),
  );
}

/** Nothing if the graph has lost the variable, or has another use for the name. */
export function withContextRename(graph: Graph, { holder, from, to, formerly }: ContextRename): Graph | undefined {
  const has = (name: string): boolean => own(nodeIndex(graph).get(holder)?.node.context, name) !== undefined;
  const named = contextEntry(graph, undefined, holder, from);
  // Variables that one condition reads are renamed together, so an earlier rename may have reached this one.
  if (has(from) ? renameRefusal(graph, named, to) : !has(to)) return undefined;
  return withFormerNames(has(from) ? rename(graph, named, to) : graph, { holder }, to, formerly);
}
