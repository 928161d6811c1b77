// The editor's rename, for the declarations that a diff or a merge follows from one version to another.

import { groupBy } from "../../common/lists.ts";
import { namesBoundBy, walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { addressKey, valueAt } from "../editing/address.ts";
import { distinctSpots, mentionsIn } from "../names/mentions.ts";
import { DEFINED_TABLES, type Named } from "../names/names.ts";
import { rename, renamedText } from "../names/rename.ts";
import { dig, isGraph, spelledOut } from "./values.ts";

/** Types come before `fields`, which is no key of the file: it stands for the fields of all types, named as `Actor.hp`. */
export const TABLES = [
  "types",
  "fields",
  "blackboard",
  ...DEFINED_TABLES,
  "host",
  "events",
  "claims",
  "variants",
] as const;
export type Table = (typeof TABLES)[number];

export interface Respelling {
  table: Table;
  from: string;
  to: string;
}

export const KINDS: Record<Table, Named["kind"]> = {
  types: "type",
  fields: "member",
  blackboard: "variable",
  conditions: "condition",
  curves: "curve",
  queries: "query",
  host: "host",
  events: "event",
  claims: "claim",
  variants: "variant",
};

/** What an entry of a table declares. */
export function namedIn(table: Table, entry: string): Named {
  const dot = table === "fields" ? entry.indexOf(".") : -1;
  return { kind: KINDS[table], name: entry.slice(dot + 1), owner: dot < 0 ? undefined : entry.slice(0, dot) };
}

/** What its table calls it. */
export function entryName({ kind, name, owner }: Named): string {
  return kind === "member" ? `${owner}.${name}` : name;
}

export function entryPath(table: Table, entry: string): string[] {
  const { name, owner } = namedIn(table, entry);
  return owner === undefined ? [table, name] : ["types", owner, "fields", name];
}

export function respell(graph: Graph, { table, from, to }: Respelling): Graph {
  return rename(graph, namedIn(table, from), namedIn(table, to).name);
}

/** All at once, so that one may take the name that another gives up. */
export function respellAll(graph: Graph, respellings: readonly Respelling[]): Graph {
  const real = respellings.filter(({ from, to }) => from !== to);
  const leaving = new Set(real.map(({ table, from }) => `${table} ${from}`));
  const waits = ({ table, to }: Respelling): boolean => leaving.has(`${table} ${to}`);
  const aside = ({ to }: Respelling): string => `${to}__renamed`;
  return [
    ...real.map((each) => (waits(each) ? { ...each, to: aside(each) } : each)),
    ...real.filter(waits).map((each) => ({ ...each, from: aside(each) })),
  ].reduce(respell, graph);
}

/** Each distinct text of the graph that uses a name from this table, with what a respelling would make of it. */
export function usingTexts(graph: Graph, table: Table): Map<string, (respelling: Respelling) => string> {
  const uses = mentionsIn(graph).filter(
    ({ named, place, isKey }) => named.kind === KINDS[table] && place.file === undefined && !isKey,
  );
  const byPlace = groupBy(uses, ({ place }) => addressKey(place));
  const found: ReturnType<typeof usingTexts> = new Map();
  for (const mentions of byPlace.values()) {
    const text = String(valueAt(graph, mentions[0]!.place));
    found.set(text, ({ from, to }) =>
      renamedText(
        text,
        distinctSpots(mentions.filter(({ named }) => entryName(named) === from)),
        namedIn(table, to).name,
      ),
    );
  }
  return found;
}

/** Whether no context, parameter or other table has the name, here or in a carried graph. */
export function isUnambiguous(graph: Graph, table: Table, name: string): boolean {
  if (["events", "claims", "variants", "types", "fields"].includes(table)) return true;
  const parameters = (["host", "conditions", "queries"] as const).flatMap((owners) =>
    Object.entries(graph[owners] ?? {}).map(([owner, each]) =>
      spelledOut(dig(each, "params"), [owners, owner, "params"]),
    ),
  );
  const scopes = [
    ...(["blackboard", ...DEFINED_TABLES, "host"] as const)
      .filter((other) => other !== table)
      .map((other) => graph[other]),
    ...parameters,
    ...Object.values(graph.queries ?? {}).map((query) => ({ [String(dig(query, "each"))]: 0 })),
    ...Array.from(walkNodes(graph.root), ({ node }) => Object.fromEntries(namesBoundBy(node).map((each) => [each, 0]))),
  ];
  const carried = Object.values(graph.graphs ?? {}).filter(isGraph);
  return (
    scopes.every((scope) => dig(scope, name) === undefined) && carried.every((each) => isUnambiguous(each, table, name))
  );
}
