// No transition and no `initial` can reach across the edge of a link.
import { patch, unlessEmpty } from "../analysis/editing/records.ts";
import { oneOrList } from "../common/lists.ts";
import { mapChildren } from "../compiler/graph/mapping.ts";
import { walkNodes } from "../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State, Transition } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { quote } from "../compiler/language/tokens.ts";
import type { Refusal } from "./equivalence/refusal.ts";

/** What would cross the edge, if the nodes `inside` went behind the link `id`. */
export function crossingRefusal(graph: Graph, id: string, inside: ReadonlySet<string>): Refusal | undefined {
  for (const { node } of walkNodes(graph.root)) {
    const { transitions = [], initial } = node as State;
    for (const { to, history } of transitions) {
      const targets = listOf(to);
      const isInner = node.id === id ? inside.has(targets[0]!) : inside.has(node.id);
      const other = targets.find((target) => inside.has(target) !== isInner);
      if (other !== undefined) return { reason: "crossing", node: node.id, other };
      // Only deep history goes on down through the link's root.
      if (targets.includes(id) && history && history !== "deep") return { reason: "resume", node: id };
    }
    const isOutside = node.id !== id && !inside.has(node.id);
    if (isOutside && listOf(initial).some((target) => inside.has(target))) return { reason: "start", node: node.id };
  }
  return undefined;
}

/** What led in leads to the state `id`. What led out leaves from that state, while its old source is active. */
export function withoutCrossings(graph: Graph, id: string, inside: ReadonlySet<string>): Graph {
  const atEdge = (ids: State["initial"]): State["initial"] =>
    listOf(ids).some((each) => inside.has(each))
      ? oneOrList([...new Set(listOf(ids).map((each) => (inside.has(each) ? id : each)))])
      : ids;
  const leadsOut = ({ to }: Transition): boolean => listOf(to).some((target) => !inside.has(target));
  const hoisted: Transition[] = [];
  const visit = (visited: GraphNode): GraphNode => {
    const node = mapChildren(visited, visit) as State;
    const { transitions = [] } = node;
    if (inside.has(node.id)) {
      const isActive = `active(${quote(node.id, "'")})`;
      for (const each of transitions.filter(leadsOut))
        hoisted.push(
          patch(each, {
            id: undefined,
            to: atEdge(each.to),
            when: each.when ? `${isActive} and (${each.when})` : isActive,
          }),
        );
      return transitions.some(leadsOut)
        ? patch(node, { transitions: unlessEmpty(transitions.filter((each) => !leadsOut(each))) })
        : node;
    }
    const kept = transitions.map((each) =>
      node.id !== id || leadsOut(each) ? patch(each, { to: atEdge(each.to) }) : each,
    );
    if (node.id === id) return patch(node, { transitions: unlessEmpty([...hoisted, ...kept]) });
    return patch(node, { initial: atEdge(node.initial), transitions: unlessEmpty(kept) });
  };
  return { ...graph, root: visit(graph.root) as State };
}
