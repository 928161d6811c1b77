// Variants name the nodes that they go without, so they have to follow an edit that adds or removes a level.

import { patch } from "../analysis/editing/records.ts";
import { mapEntries } from "../compiler/graph/mapping.ts";
import type { Graph, Variant } from "../compiler/graph/types.ts";
import { own } from "../compiler/graph/values.ts";
import { prefixesOf } from "./equivalence/chart.ts";
import { codeBelow, quotedWith } from "./equivalence/code.ts";
import type { Refusal } from "./equivalence/refusal.ts";

/** Changes the list of each variant that disables anything. */
export function mapDisabled(graph: Graph, change: (ids: string[]) => string[]): Graph {
  const inVariant = (variant: Variant): Variant => {
    const changed = variant.disabled && [...new Set(change(variant.disabled))];
    return JSON.stringify(changed) === JSON.stringify(variant.disabled) ? variant : { ...variant, disabled: changed };
  };
  return patch(graph, { variants: mapEntries(graph.variants, (variant) => inVariant(variant as Variant)) });
}

/** An edit inside a link changes that graph alone, so it cannot carry over what the linking graph says of a node. */
export function namedFromOutside(file: Graph, graph: Graph, node: string): Refusal | undefined {
  const ids = prefixesOf(file, graph).map((prefix) => prefix + node);
  if (ids.length === 0) return undefined;
  const [name] =
    Object.entries(file.variants ?? {}).find(([, { disabled }]) => disabled?.some((id) => ids.includes(id))) ?? [];
  if (name !== undefined) return { reason: "variant", node, name };
  return quotedWith(file, codeBelow(file.root), ["active"]).some((id) => ids.includes(id))
    ? { reason: "named", node }
    : undefined;
}

/** A variant names a context variable by its node, so the variable cannot move to another. */
export function contextSetByVariant(file: Graph, graph: Graph, node: string): Refusal | undefined {
  const ids = prefixesOf(file, graph).map((prefix) => prefix + node);
  const setting = (holder: Graph, named: readonly string[]): string | undefined =>
    Object.entries(holder.variants ?? {}).find(([, { context }]) => named.some((id) => own(context, id)))?.[0];
  const name = setting(graph, [node]) ?? setting(file, ids);
  return name === undefined ? undefined : { reason: "variant", node, name };
}
