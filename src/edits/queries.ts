// What a new query or score starts as, and changes to a query that touch several keys.
import { type Address, below, setAt, setKeys, valueAt } from "../analysis/editing/address.ts";
import { freshName, patch } from "../analysis/editing/records.ts";
import type { CodeScope, ListedSymbol } from "../analysis/names/scope.ts";
import type { Amount, Curve, Graph, Query } from "../compiler/graph/types.ts";
import { defaultValue, elementType, isAssignable, isCollection, type Type } from "../compiler/graph/value-types.ts";
import { literalCode } from "./declare.ts";

/** Enough to settle a near tie between scores from 0 to 1, and too little to outweigh a clear lead. */
const FIRST_BONUS = 0.1;

function codeFor({ name, params }: ListedSymbol): string {
  const args = params?.map(({ type, usual, options }) => literalCode(usual ?? options?.[0] ?? defaultValue(type)));
  return args ? `${name}(${args.join(", ")})` : name;
}

/** Adds a query that has no problems: over a list that is there to use, of `wanted` items if possible, or over numbers. */
export function addQuery(graph: Graph, name: string, { values, calls }: CodeScope, wanted?: Type): Graph {
  const lists = [...calls.values(), ...values.values()]
    .filter(({ origin }) => origin === "host" || origin === "blackboard")
    .filter(({ type, params = [] }) => type?.kind === "list" && !params.some((param) => isCollection(param.type)))
    .sort((a, b) => Number(!!a.declare) - Number(!!b.declare));
  const list = lists.find(({ type }) => wanted && isAssignable(elementType(type!)!, wanted)) ?? lists[0];
  const query: Query = { each: freshName("e", values.keys()), in: list ? codeFor(list) : "[1, 2, 3]" };
  return setAt(list?.declare?.(graph) ?? graph, { path: ["queries", name] }, query);
}

/** A product takes no weights, so they go. */
export function setCombine(graph: Graph, at: Address, combine: NonNullable<Query["combine"]>): Graph {
  if (combine === "sum") return setKeys(graph, at, { combine: undefined });
  const { scores } = valueAt(graph, at) as Query;
  return setKeys(graph, at, { combine, scores: scores?.map((score) => patch(score, { weight: undefined })) });
}

/** `keep` needs both its keys, so the bonus comes and goes with the item. */
export function setKeptItem(graph: Graph, at: Address, item: Amount | undefined): Graph {
  const { keep } = valueAt(graph, at) as Query;
  return setAt(
    graph,
    below(at, "keep"),
    item === undefined ? undefined : { ...keep, item, bonus: keep?.bonus ?? FIRST_BONUS },
  );
}

/** Moves the points that a score has at `at` into a named curve, which other code can then use too. */
export function nameCurve(graph: Graph, at: Address, name: string): Graph {
  return setAt(setAt(graph, { path: ["curves", name] }, valueAt(graph, at) as Curve), at, name);
}
