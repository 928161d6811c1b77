// What some nodes need from the graph round them, if they are to work in another.

import { declarationsOf, graphsOf, mapGraphs } from "../analysis/editing/graphs.ts";
import { patch } from "../analysis/editing/records.ts";
import { declaredIn } from "../analysis/names/declared.ts";
import { mentionsIn } from "../analysis/names/mentions.ts";
import { DEFINED_TABLES, type Named } from "../analysis/names/names.ts";
import { declaredOwner, declaredTypes } from "../analysis/names/object-types.ts";
import { groupBy } from "../common/lists.ts";
import { FORMAT_VERSION } from "../compiler/graph/limits.ts";
import { writtenLinks } from "../compiler/graph/links.ts";
import { walkNodes } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Graph, State } from "../compiler/graph/types.ts";
import { writtenUses } from "../compiler/graph/uses.ts";
import { own } from "../compiler/graph/values.ts";
import { withParameterLists, withVersion } from "../compiler/graph/versions.ts";

export const DECLARATIONS = ["blackboard", "events", "host", "claims", ...DEFINED_TABLES] as const;
type Table = (typeof DECLARATIONS)[number];

const TABLE_OF: Partial<Record<Named["kind"], Table | "context" | "types" | "builtin">> = {
  variable: "blackboard",
  event: "events",
  host: "host",
  claim: "claims",
  condition: "conditions",
  curve: "curves",
  query: "queries",
  context: "context",
  type: "types",
  builtin: "builtin",
};

/** The declarations of one sort that a graph can use. As in a run, the outermost of a name wins. */
export function tableOf(file: Graph, graph: Graph, table: Table): Record<string, unknown> {
  if (table === "conditions" || table === "curves" || table === "queries")
    return declarationsOf(file, graph).graph[table] ?? {};
  return Object.fromEntries(declaredIn(file, table).map(({ name, declaration }) => [name, declaration]));
}

/** The types that a file's graphs declare between them, each with all its fields. */
function typesOf(file: Graph): NonNullable<Graph["types"]> {
  const entries = Array.from(declaredTypes(file), ([name, fields]) => [
    name,
    patch(own(declarationsOf(file).graph.types, name) ?? {}, {
      fields: fields.size > 0 ? Object.fromEntries(fields) : undefined,
    }),
  ]);
  return Object.fromEntries(entries);
}

/**
 * A graph with this root, and with just those declarations of `graph` and `file` that its nodes use, directly or
 * through a named condition, a query or a preview. Entries of `inherited` that they use join the root's context.
 */
export function standalone(file: Graph, graph: Graph, given: State, inherited: State["context"] = {}): Graph {
  // The parts may come from graphs of several versions, and have to mean the same in the latest.
  const latest = withParameterLists(mapGraphs(file, (each) => withVersion(each)));
  const home = withParameterLists(
    withVersion({ ...declarationsOf(file, graph).graph, root: given, uses: undefined, graphs: undefined }),
  );
  const { root } = home;
  const tables = DECLARATIONS.map((table) => [table, tableOf(latest, home, table)] as const);
  const context = { ...inherited, ...root.context };
  const types = typesOf(latest);
  const owner = declaredOwner(latest);
  const whole = {
    statewood: FORMAT_VERSION,
    types,
    owner,
    ...Object.fromEntries(tables),
    root: { ...root, context },
  } as Graph;
  const uses = groupBy(
    mentionsIn(whole).filter(({ declares }) => !declares),
    ({ place: { node, path } }) => {
      const isInherited = node === root.id && path[0] === "context" && own(root.context, `${path[1]}`) === undefined;
      return node === undefined || isInherited ? path.slice(0, 2).join("/") : "";
    },
  );
  const needed = new Set([""]);
  for (const user of needed) {
    for (const { named } of uses.get(user) ?? []) {
      if (named.kind === "member") needed.add(`types/${named.owner}`);
      else if (!named.owner) needed.add(`${TABLE_OF[named.kind]}/${named.name}`);
      if (named.kind === "builtin" && named.name === "self") needed.add("owner");
    }
  }
  const used = <T>(table: string, entries: Record<string, T>): Record<string, T> | undefined => {
    const kept = Object.entries(entries).filter(([name]) => needed.has(`${table}/${name}`));
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  const borrowed = used("context", inherited);
  return patch(whole, {
    ...Object.fromEntries(tables.map(([table, entries]) => [table, used(table, entries)])),
    types: used("types", types),
    owner: needed.has("owner") ? owner : undefined,
    root: borrowed ? { ...root, context: { ...borrowed, ...root.context } } : root,
  });
}

/** The carried graphs that a root in the graph at `path` leads to, by their paths from that graph's folder. */
export function linkedGraphs(file: Graph, path: string | undefined, root: State): Graph["graphs"] {
  const carried = graphsOf(file);
  const found = new Map<string, Graph>();
  const follow = (from: string | undefined, top: State, uses: readonly string[]): void => {
    for (const written of [...uses, ...[...walkNodes(top)].flatMap(({ node }) => writtenLinks(node))]) {
      const key = resolveLink(from, written);
      const linked = found.has(key) ? undefined : carried.get(resolveLink(path, key));
      if (!linked) continue;
      found.set(key, linked);
      follow(key, linked.root, writtenUses(linked));
    }
  };
  follow(undefined, root, []);
  return found.size > 0 ? Object.fromEntries(found) : undefined;
}
