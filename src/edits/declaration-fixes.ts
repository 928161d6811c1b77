// Quick fixes that declare a type, a field, a curve, a query or a claim, for a use that names an unknown one.
import { setAt } from "../analysis/editing/address.ts";
import type { CodeScope } from "../analysis/names/scope.ts";
import type { Graph, ValueType } from "../compiler/graph/types.ts";
import type { Type } from "../compiler/graph/value-types.ts";
import { own } from "../compiler/graph/values.ts";
import type { FixKind, QuickFix } from "./code-fixes.ts";
import { firstCurve } from "./curves.ts";
import { addQuery } from "./queries.ts";

/** More would crowd the problem that they are under. */
const MOST_OWNERS = 3;

function declaring(kind: FixKind, table: keyof Graph, name: string, declaration: unknown): QuickFix {
  return { label: { kind, values: { name } }, change: (graph) => setAt(graph, { path: [table, name] }, declaration) };
}

export const declareType = (name: string): QuickFix => declaring("declareType", "types", name, {});
export const declareCurve = (name: string): QuickFix => declaring("declareCurve", "curves", name, firstCurve());
export const declareClaim = (name: string): QuickFix => declaring("declareClaim", "claims", name, { limit: 1 });

export function declareQuery(name: string, scope: CodeScope, wanted?: Type): QuickFix {
  return { label: { kind: "declareQuery", values: { name } }, change: (graph) => addQuery(graph, name, scope, wanted) };
}

export function declareMember(holder: string, name: string, type: ValueType): QuickFix {
  return {
    label: { kind: "declareMember", values: { name, type, holder } },
    change: (graph) => setAt(graph, { path: ["types", holder, "fields", name] }, type),
  };
}

/** One for each type that `self` could have. A graph with no types gets a first one. */
export function ownerFixes({ types }: Graph): QuickFix[] {
  const names = Object.keys(types ?? {}).slice(0, MOST_OWNERS);
  return (names.length > 0 ? names : ["Actor"]).map((name) => ({
    label: { kind: "setOwner", values: { name } },
    change: (graph) => ({ ...setAt(graph, { path: ["types", name] }, own(graph.types, name) ?? {}), owner: name }),
  }));
}
