// What a file and the graphs that it carries declare between them. As in a run, the outermost declaration wins.

import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { EventDeclaration, Graph, State, TreeNode } from "../../compiler/graph/types.ts";
import { isShared } from "../../compiler/graph/uses.ts";
import { listOf, own } from "../../compiler/graph/values.ts";
import { declarationsOf, graphsOf } from "../editing/graphs.ts";
import { SET_ASIDE } from "../editing/records.ts";

type Section = "blackboard" | "events" | "host" | "claims";
type Declaration<S extends Section> = NonNullable<Graph[S]>[string];

export interface Declared<T> {
  name: string;
  declaration: T;
  /** The path of the graph or shared file that declares it; absent for the file's own. */
  carrier?: string;
}

export function declaredIn<S extends Section>(file: Graph, section: S): Declared<Declaration<S>>[] {
  const found = new Map<string, Declared<Declaration<S>>>();
  // A shared file is as far out as the graph that uses it.
  const graphs = [...graphsOf(file)].filter(([path, graph]) => path === undefined || !isShared(graph));
  for (const [path, graph] of graphs) {
    const { graph: whole, homeOf } = declarationsOf(file, graph);
    for (const [name, declaration] of Object.entries(whole[section] ?? {})) {
      if (name === SET_ASIDE || found.has(name)) continue;
      const carrier = own<unknown>(graph[section], name) === undefined ? homeOf(section, name) : path;
      found.set(name, { name, declaration: declaration as Declaration<S>, carrier });
    }
  }
  return [...found.values()];
}

/** The declared events, then those that transitions, listeners and waits name without a declaration. */
export function knownEvents(file: Graph): Declared<EventDeclaration>[] {
  const events = new Map(declaredIn(file, "events").map((event) => [event.name, event]));
  for (const [, graph] of graphsOf(file)) {
    for (const { node } of walkNodes(graph.root)) {
      const { transitions = [], listen = [] } = node as State;
      for (const name of [...transitions, ...listen, node as TreeNode].flatMap(({ event }) => listOf(event))) {
        if (name !== "*" && name !== "" && !events.has(name)) events.set(name, { name, declaration: {} });
      }
    }
  }
  return [...events.values()];
}

/** The tags of all the states, since they cross links. */
export function knownTags(file: Graph): string[] {
  const nodes = [...graphsOf(file).values()].flatMap(({ root }) => [...walkNodes(root)]);
  return [...new Set(nodes.flatMap(({ node }) => listOf((node as State).tags)))];
}
