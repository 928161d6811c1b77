// A node's `claim`, which is written as a name alone for as long as that says it all.

import { type Address, below, setAt, valueAt } from "../analysis/editing/address.ts";
import { patch } from "../analysis/editing/records.ts";
import { declaredIn } from "../analysis/names/declared.ts";
import type { ClaimUse, Graph, State } from "../compiler/graph/types.ts";

export function longClaim(written: State["claim"]): Partial<ClaimUse> {
  return typeof written === "string" ? { name: written } : (written ?? {});
}

/** `cover(bestCover) → spot` */
export function claimText(written: State["claim"]): string {
  const { name = "", key, as } = longClaim(written);
  return `${name}${key === undefined ? "" : `(${key})`}${as === undefined ? "" : ` → ${as}`}`;
}

/** Changes the claim of the node at an address. Without a key, no variable can get one. */
export function changeClaim(graph: Graph, node: Address, changes: Partial<ClaimUse>): Graph {
  const at = below(node, "claim");
  const use = patch(longClaim(valueAt(graph, at) as State["claim"]), changes);
  const kept = use.key === undefined ? patch(use, { as: undefined }) : use;
  return setAt(graph, at, Object.keys(kept).length > 1 ? kept : kept.name);
}

/** Has a node hold the claim of that name, and declares it with one place if `file` has no such claim. */
export function chooseClaim(file: Graph, graph: Graph, node: Address, name: string): Graph {
  const isDeclared = declaredIn(file, "claims").some((each) => each.name === name);
  return changeClaim(isDeclared ? graph : setAt(graph, { path: ["claims", name] }, { limit: 1 }), node, { name });
}
