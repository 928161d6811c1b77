// Changes the graph of one agent, and of no other.

import { insertNode, removeNode } from "../compiler/editing/edit.ts";
import { openGraph } from "../compiler/graph/file.ts";
import { nodeIds, walkNodes } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import { Report, refuse } from "../compiler/graph/report.ts";
import type { Graph, GraphNode } from "../compiler/graph/types.ts";
import { own } from "../compiler/graph/values.ts";
import { LiveAgent } from "./agents/agent.ts";
import { at, checkOptions, refuseType } from "./agents/arguments.ts";
import { BindNames } from "./agents/bind-names.ts";
import { groupStateAfterSwap } from "./agents/group-state.ts";
import { groupStateOf } from "./agents/members.ts";
import { checkStillFit } from "./agents/membership.ts";
import { isPlain } from "./agents/objects.ts";
import { type Holders, holdersOf } from "./agents/program.ts";
import type { Agent, LoadOptions, Untyped } from "./api.ts";
import { operate } from "./interpreter/calls.ts";
import type { ExecutionContext } from "./interpreter/execution-context.ts";
import { type AgentState, extrasOf, type Mounts } from "./interpreter/model.ts";
import { mountOn, withoutNodes } from "./mounted-graphs.ts";
import type { MountedNodes } from "./saving/format.ts";
import { NO_RENAMES } from "./saving/renames.ts";
import { moveTo } from "./saving/swap.ts";

/** What the mounted subtree needs, on top of what the agent's graph was loaded with. */
export interface MountOptions<Owner = Untyped> extends Pick<LoadOptions<Owner>, "host" | "bind"> {
  /** Its position among the parent's children; last by default. */
  index?: number;
  /** The graphs that it links to. A link is how a subtree brings declarations of its own. */
  links?: Record<string, Graph | object | string>;
}

/** The outermost nodes that are not among `own`. Saying what is there, not how it came, keeps this short for any history. */
function addedTo(own: ReadonlySet<string>, { root }: Graph): MountedNodes["added"] {
  return [...walkNodes(root)].flatMap(({ node, parent }) => {
    if (!parent || own.has(node.id) || !own.has(parent.id)) return [];
    const siblings: readonly GraphNode[] = parent.children ?? [];
    return { parent: parent.id, index: Math.max(0, siblings.indexOf(node)), node };
  });
}

/** Whether a call of `name` does the same on both. An object that has only functions has no state for `this` to reach. */
function isSameCode(name: string, first: object, second: object): boolean {
  const isStateless = (host: object): boolean =>
    isPlain(host) && Object.values(host).every((each) => typeof each === "function");
  return (
    first === second ||
    (Reflect.get(first, name) === Reflect.get(second, name) && isStateless(first) && isStateless(second))
  );
}

/** An agent has one function of each name and one graph at each path, so a mount must not replace another's. */
function checkNothingReplaced({ program, agent }: ExecutionContext, { host, links = {} }: MountOptions): void {
  const { graph, options } = program.source!;
  const old = agent.extras?.mounts;
  const brought = new Set(old?.saved.brought.flatMap(({ names }) => names));
  for (const [name, holder] of holdersOf(host)) {
    const other = brought.has(name) && old!.saved.host.includes(name) ? old!.holders.get(name) : undefined;
    if (other && !isSameCode(name, other, holder)) refuse("mounts-disagree", at("host"), { name });
  }
  for (const [name, given] of Object.entries(links)) {
    const path = resolveLink(undefined, name);
    const used = own(graph.graphs, path) ? undefined : own(options.links as Record<string, Graph>, path);
    if (
      used &&
      used !== given &&
      JSON.stringify(used) !== JSON.stringify(openGraph(given, { file: path, path: [] }, new Report()))
    )
      refuse("mounts-disagree", at("links"), { name });
  }
}

/** The host functions that stay. One that took the place of the graph's own goes with the last mount that brought it. */
function keptHolders({ base, holders }: Mounts, brought: MountedNodes["brought"]): Holders {
  const names = new Set(brought.flatMap((each) => each.names));
  const graphsOwn = holdersOf(base.source!.options.host);
  return new Map([...holders].filter(([name]) => names.has(name) || !graphsOwn.has(name)));
}

function change(agent: Agent, edit: (graph: Graph) => Graph, options: MountOptions, id: string): void {
  if (!(agent instanceof LiveAgent)) refuseType(at("agent"), "an-agent", agent);
  const work = (exec: ExecutionContext): void => {
    const old = exec.agent.extras?.mounts;
    const base = old?.base ?? exec.program;
    if (!exec.program.source?.remount) refuse("not-loaded", at());
    const changed = edit(exec.program.source.graph);
    checkNothingReplaced(exec, options);
    const ids = nodeIds(changed.root);
    const ownIds = (removed: string[]): Set<string> => nodeIds(withoutNodes(base.source!.graph, removed).root);
    let removed = old?.saved.removed ?? [];
    if (ownIds(removed).has(id)) removed = [...removed, id];
    const given = holdersOf(options.host);
    const brought = (old?.saved.brought ?? []).filter((each) => ids.has(each.id));
    if (given.size > 0) brought.push({ id, names: [...given.keys()] });
    const bindNames = new BindNames(exec.plan);
    const stillBound = Object.entries(old?.bind ?? {}).filter(([bound]) =>
      [bound, ...bindNames.nodes(bound).map((node) => node.id)].some((each) => ids.has(each.split("/")[0]!)),
    );
    const mounts = mountOn(base, {
      saved: {
        removed,
        added: addedTo(ownIds(removed), changed),
        links: { ...old?.saved.links, ...options.links },
        brought,
      },
      holders: new Map([...(old ? keptHolders(old, brought) : []), ...given]),
      bind: { ...Object.fromEntries(stillBound), ...options.bind },
    });
    const program = mounts?.program ?? base;
    checkStillFit([exec.agent], program.plan);
    const shared = groupStateOf(exec.agent);
    extrasOf(exec.agent).mounts = mounts;
    moveTo(exec, shared?.program === program ? shared : groupStateAfterSwap(exec.groupState, program), NO_RENAMES);
  };
  operate(agent as AgentState, work, undefined);
}

/** Adds a state or a tree node, with all below it, to one running agent. */
export function mount<Owner>(
  agent: Agent<Owner>,
  parentId: string,
  node: GraphNode,
  options: MountOptions<Owner> = {},
): void {
  checkOptions(options, ["index", "links", "host", "bind"]);
  change(agent, (graph) => insertNode(graph, parentId, node, options.index), options, node?.id);
}

/** Takes a node, with all below it, out of one running agent. Whatever of it is active exits. */
export function unmount(agent: Agent, id: string): void {
  change(agent, (graph) => removeNode(graph, id), {}, id);
}
