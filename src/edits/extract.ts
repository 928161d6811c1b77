// Moves the inside of a state, or a branch of a tree, to a graph of its own, and links to that.

import { lineage, setAt } from "../analysis/editing/address.ts";
import { declarationsOf, graphsOf, pathOf } from "../analysis/editing/graphs.ts";
import { freshName, patch, unlessEmpty } from "../analysis/editing/records.ts";
import { isKept } from "../analysis/names/code.ts";
import { DEFINED_TABLES, definedNames } from "../analysis/names/names.ts";
import { scopeAt } from "../analysis/names/scope.ts";
import { isError } from "../common/errors.ts";
import { unusedId } from "../compiler/editing/edit.ts";
import { heldNames, holdingIn } from "../compiler/editing/held-names.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { mapChildren } from "../compiler/graph/mapping.ts";
import { isTreeNode, itemName, nodeIds } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { ContextEntry, Graph, GraphNode, State, Transition } from "../compiler/graph/types.ts";
import { isTypeText, printType, UNKNOWN } from "../compiler/graph/value-types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { withNeededVersion } from "../compiler/graph/versions.ts";
import { compile } from "../compiler/plan/compile.ts";
import { crossingRefusal, withoutCrossings } from "./crossings.ts";
import { checkEveryUse, prefixesOf, withGraph } from "./equivalence/chart.ts";
import { codeBelow, contextRead, namesIn, quotedWith, STATE_NAMES } from "./equivalence/code.ts";
import { type Division, linkingRefusal } from "./equivalence/linking.ts";
import { firstThatKeeps, type Refusal } from "./equivalence/refusal.ts";
import { standalone } from "./needs.ts";
import { sharingWith } from "./shared.ts";

export interface Extracted {
  file: Graph;
  /** The name of the new graph's file. */
  link: string;
  /** The ids that nodes have now, which graphs that link to this one have to follow. */
  ids: Map<string, string>;
  refusal?: Refusal;
}

/** The keys that are about a state's inside. The rest say when it starts and what it does itself. */
const INNER_KEYS = ["children", "parallel", "select", "initial", "history", "next", "reactive"] as const;
const WORK_KEYS = [
  "init",
  "enter",
  "update",
  "exit",
  "sense",
  "frame",
  "timers",
  "listen",
  "task",
  "follow",
  "finishWhen",
] as const;

/**
 * What goes into the new graph. Context that the inside assigns goes too if nothing else uses it. Otherwise it stays,
 * and becomes an output. The state's own work goes only if the run needs that.
 */
const MOVES = ["children", "context", "work"] as const;

interface Way {
  moves: (typeof MOVES)[number];
  /** Priorities make up for the transitions that move to the new root, where they would be tried sooner. */
  raises: boolean;
}

/** The graphs that one way of extracting gives. */
interface Linking {
  division: Division | undefined;
  inner: Graph;
  outer: Graph;
  changed: Graph;
  outputs: State["outputs"];
}

function innerIds(node: GraphNode): Set<string> {
  return isTreeNode(node) ? nodeIds(node) : new Set(node.children?.flatMap((child) => [...nodeIds(child)]));
}

/** The node to extract when this one is selected: itself or, for a state with only a tree, that tree. */
export function extractable(graph: Graph, id: string): string | undefined {
  const [node, parent] = lineage(graph, id);
  if (!node || !parent || node.link !== undefined) return undefined;
  return innerIds(node).size > 0 ? id : (node as State).tree && extractable(graph, (node as State).tree!.id);
}

function tableOf<T>(entries: [string, T][]): Record<string, T> | undefined {
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function withRaised(top: GraphNode, isRaised: Division["isRaised"]): State {
  const state = mapChildren(top, (child) => withRaised(child, isRaised)) as State;
  const raised = state.transitions?.map((each, index) =>
    isRaised(state.id, index) ? patch(each, { priority: (each.priority ?? 0) + 1 || undefined }) : each,
  );
  return patch(state, { transitions: raised });
}

function divide(graph: Graph, given: State, rootId: string, { moves, raises }: Way): Division {
  const inside = innerIds(given);
  const staysInside = ({ to }: Transition): boolean => listOf(to).some((target) => inside.has(target));
  const written = given.transitions ?? [];
  const isRaised = (id: string, index: number): boolean =>
    raises &&
    (inside.has(id) || (id === given.id && !staysInside(written[index]!) && written.slice(index).some(staysInside)));
  const state = raises ? withRaised(given, isRaised) : given;
  const { transitions = [], context = {} } = state;
  const moved = moves === "work" && !state.tree ? [...INNER_KEYS, ...WORK_KEYS] : INNER_KEYS;
  const stub = patch(state, {
    ...Object.fromEntries(moved.map((key) => [key, undefined])),
    transitions: unlessEmpty(transitions.filter((each) => !staysInside(each))),
  });
  const usedOutside = namesIn(graph, codeBelow(stub));
  const contextThat = (stays: boolean): State["context"] =>
    tableOf(Object.entries(context).filter(([name]) => (moves === "children" || usedOutside.has(name)) === stays));
  const root = patch<State>(
    { id: rootId },
    {
      context: contextThat(false),
      ...Object.fromEntries(moved.map((key) => [key, state[key]])),
      transitions: unlessEmpty(transitions.filter(staysInside)),
    },
  );
  return { root, stub: patch(stub, { context: contextThat(true) }), isRaised };
}

function divideTree(node: GraphNode, rootId: string): { root: State; stub: GraphNode } {
  const { id, score, disabled } = node;
  const tree = patch(node, { score: undefined, disabled: undefined }) as State["tree"];
  return { root: { id: rootId, tree }, stub: patch<GraphNode>({ id, kind: "link" }, { score, disabled }) };
}

/** The graph without the named conditions, curves and queries that went to `inner`, and that it has no more use for. */
function withoutTaken(graph: Graph, inner: Graph): Graph {
  const taken = new Set(definedNames(inner));
  const wasTaken = (name: string): boolean => taken.has(name);
  const used = namesIn(graph, [
    ...codeBelow(graph.root),
    ...definedNames(graph).filter((name) => !wasTaken(name)),
    ...Object.values(graph.host ?? {}).map(({ preview }) => preview),
    ...Object.values(graph.claims ?? {}).map(({ limit }) => limit),
    ...Object.values(graph.events ?? {}).map(({ buffer }) => buffer),
    ...Object.values(graph.invariants ?? {}).flatMap(({ always, when, then, within }) => [always, when, then, within]),
  ]);
  return DEFINED_TABLES.reduce((rest, table) => {
    const entries = Object.entries<unknown>(graph[table] ?? {});
    const kept = entries.filter(([name]) => used.has(name) || !wasTaken(name));
    return kept.length === entries.length ? rest : patch(rest, { [table]: tableOf(kept) });
  }, graph);
}

/** What the two graphs would each have their own idea of. */
function sharingRefusal(outer: Graph, inner: Graph, node: GraphNode): Refusal | undefined {
  const cached = definedNames(inner).find((name) => isKept(inner, name) && isKept(outer, name));
  if (cached !== undefined) return { reason: "cached", node: node.id, name: cached };
  const scoring = isTreeNode(node) ? contextRead(outer, node, [node.score]) : undefined;
  if (scoring !== undefined) return { reason: "context", node: node.id, name: scoring };
  // Behind a link these give longer ids, which the new graph cannot know.
  const inside = innerIds(node);
  const compared = quotedWith(inner, codeBelow(inner.root), STATE_NAMES).find((id) => inside.has(id));
  return compared === undefined ? undefined : { reason: "named", node: compared };
}

/** The context that a node sees from further out, with the item of each `each` as an entry of its type. */
function contextAround(file: Graph, graph: Graph, id: string): Record<string, ContextEntry> {
  const { values } = scopeAt(file, graph, { node: id, path: [] });
  const outer = lineage(graph, id).slice(1).reverse();
  return Object.fromEntries(
    outer.flatMap((node) => {
      const entries = Object.entries(node.context ?? {});
      const item = values.get(itemName(node) ?? "");
      const type = item?.node === node.id ? printType(item.type ?? UNKNOWN) : undefined;
      // Code can make a list that no file can declare. Its name is then unknown inside, which is refused.
      return type && isTypeText(type) ? [...entries, [item!.name, { type }]] : entries;
    }),
  );
}

/** The arguments that code behind the link assigns, or passes on as outputs. The compiler knows best. */
function assignedArguments(file: Graph): Set<unknown> {
  const refused = compile(file).problems.filter(({ code }) => code === "not-assignable" || code === "output-read-only");
  return new Set(refused.map(({ values }) => values.name));
}

/** An id that is kept in a variable can be compared on either side of the link, and only one of them can know it. */
function heldRefusal(file: Graph, graph: Graph, inside: ReadonlySet<string>): Refusal | undefined {
  const held = heldNames(graph, holdingIn(file, "node")).find(({ name }) => inside.has(name.split("/")[0]!));
  return held && { reason: "named", node: held.name };
}

/** The compiler knows best which code assigns to what is read-only, or names a state that it cannot see. */
function errorRefusal(before: Graph, after: Graph, node: string): Refusal | undefined {
  const [had, has] = [before, after].map((file) => compile(file).problems.filter(isError));
  const count = (problems: typeof had, code: string): number => problems!.filter((each) => each.code === code).length;
  const added = has!.findLast(({ code }) => count(has, code) > count(had, code));
  if (!added) return undefined;
  const name = String(added.values.name);
  if (added.code === "not-assignable" || added.code === "unknown-name") return { reason: "context", node, name };
  return added.code === "unknown-state" ? { reason: "named", node: name } : { reason: "error", node };
}

function linkName(file: Graph, id: string, otherFiles: readonly string[]): string {
  const stem =
    id
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "part";
  const taken = [...graphsOf(file).keys(), ...otherFiles].map(
    (key = "") => key.toLowerCase().split("/").at(-1)!.split(".")[0]!,
  );
  return `${freshName(stem, taken)}.statewood.json`;
}

/** Context that the inside reads becomes the link's arguments, and what it assigns its outputs. Scenarios and variants follow the ids into the link. */
export function extract(file: Graph, given: Graph, id: string, otherFiles: readonly string[] = []): Extracted {
  const inside = innerIds(lineage(given, id)[0]!);
  const isTree = inside.has(id);
  const crossing = isTree ? undefined : crossingRefusal(given, id, inside);
  const graph = crossing ? withoutCrossings(given, id, inside) : given;
  const { conditions, curves, queries, host } = declarationsOf(file, given).graph;
  const reading = { ...graph, conditions, curves, queries, host };
  const node = lineage(graph, id)[0]!;
  const link = linkName(file, id, otherFiles);
  const rootId = unusedId("Root", new Set([...nodeIds(graph.root)].slice(1)));
  const layoutOf = (wanted: boolean): Graph["layout"] =>
    tableOf(Object.entries(graph.layout ?? {}).filter(([key]) => inside.has(key) === wanted));
  const prefixes = prefixesOf(file, given);
  const follow = (each: string, prefix = ""): string => {
    const rest = each.slice(prefix.length);
    const [first] = rest.split("/");
    return each.startsWith(prefix) && first !== id && inside.has(first!) ? `${prefix}${id}/${rest}` : each;
  };

  const ids = new Map([...inside].map((each) => [each, follow(each)]));
  const around = contextAround(file, graph, id);
  function linkedWith(way: Way | undefined, assigned?: ReadonlySet<unknown>): Linking {
    const division = way && divide(reading, node, rootId, way);
    const { root, stub } = division ?? divideTree(node, rootId);
    const alone = standalone(file, graph, root, { ...around, ...stub.context });
    const inner = isTree ? alone : renameInGraph(alone, (each) => (each === id ? rootId : each));
    const borrowed = Object.keys(inner.root.context ?? {}).filter((name) => !Object.hasOwn(root.context ?? {}, name));
    const [args, outputs] = [false, true].map((isOutput) =>
      tableOf(borrowed.filter((name) => (assigned?.has(name) ?? false) === isOutput).map((name) => [name, name])),
    );
    const linking = setAt(
      patch(graph, { layout: layoutOf(false) }),
      { node: id, path: [] },
      patch(stub, { link, args, outputs }),
    );
    const outer = renameInGraph(withoutTaken(linking, inner), follow);
    const followed = prefixes.reduce(
      (rest, prefix) => renameInGraph(rest, (each) => follow(each, prefix)),
      withGraph(file, given, outer),
    );
    const linked = patch(sharingWith(file, given, inner), { order: graph.order, layout: layoutOf(true) });
    const graphs = { ...followed.graphs, [resolveLink(pathOf(file, given), link)]: linked };
    const changed = withNeededVersion(file, { ...followed, graphs });
    const found = assigned || !args ? undefined : assignedArguments(changed);
    return found?.size ? linkedWith(way, found) : { division, inner, outer, changed, outputs };
  }

  const ownOutputs = !isTree && node.context && linkedWith({ moves: "children", raises: false }).outputs;
  const assignsOwn = Object.keys(ownOutputs || {}).some((name) => Object.hasOwn(node.context!, name));
  const order = assignsOwn ? (["context", "children", "work"] as const) : MOVES;
  const ways = isTree ? [undefined] : order.flatMap((moves) => [false, true].map((raises) => ({ moves, raises })));
  return firstThatKeeps(ways, (way) => {
    const { division, inner, outer, changed } = linkedWith(way);
    const refusal =
      crossing ??
      (division &&
        checkEveryUse(file, given, given, ({ before, prefix }) => linkingRefusal(before, prefix + id, division))) ??
      sharingRefusal(withoutTaken({ ...outer, conditions, curves, queries }, inner), inner, node) ??
      (isTree ? undefined : heldRefusal(file, given, inside)) ??
      errorRefusal(file, changed, id);
    return { file: changed, link, ids, refusal };
  });
}
