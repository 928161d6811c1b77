// Changes the graph of one agent, and of no other.
import type { Agent, LoadOptions, Untyped } from "./api.ts";
import { operate } from "./engine/calls.ts";
import { type Body, extrasOf } from "./engine/model.ts";
import type { Run } from "./engine/run.ts";
import { LiveAgent } from "./game/agent.ts";
import { at, checkOptions, refuseType } from "./game/arguments.ts";
import { homeAfterSwap } from "./game/homes.ts";
import { groupHomeOf } from "./game/members.ts";
import { holdersOf } from "./game/program.ts";
import { insertNode, removeNode } from "./graph/edit.ts";
import { nodeIds, walkNodes } from "./graph/nodes.ts";
import { refuse } from "./graph/report.ts";
import type { Graph, GraphNode } from "./graph/types.ts";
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

function change(agent: Agent, edit: (graph: Graph) => Graph, options: MountOptions, unmounted?: string): void {
  if (!(agent instanceof LiveAgent)) refuseType(at("agent"), "an agent", agent);
  const work = (run: Run): void => {
    const old = run.agent.extras?.mounts;
    const base = old?.base ?? run.program;
    const changed = edit((run.program.source ?? refuse("not-loaded", at())).graph);
    const ownIds = (removed: string[]): Set<string> => nodeIds(withoutNodes(base.source!.graph, removed).root);
    let removed = old?.saved.removed ?? [];
    if (unmounted !== undefined && ownIds(removed).has(unmounted)) removed = [...removed, unmounted];
    const ids = nodeIds(changed.root);
    const stillBound = Object.entries(old?.bind ?? {}).filter(([id]) => ids.has(id.split("/")[0]!));
    const mounts = mountOn(base, {
      saved: { removed, added: addedTo(ownIds(removed), changed), links: { ...old?.saved.links, ...options.links } },
      holders: new Map([...(old?.holders ?? []), ...holdersOf(options.host)]),
      bind: { ...Object.fromEntries(stillBound), ...options.bind },
    });
    const program = mounts?.program ?? base;
    const shared = groupHomeOf(run.agent);
    extrasOf(run.agent).mounts = mounts;
    moveTo(run, shared?.program === program ? shared : homeAfterSwap(run.home, program), NO_RENAMES);
  };
  operate(agent as Body, work, undefined);
}

/** Adds a state or a tree node, with all below it, to one running agent. */
export function mount<Owner>(
  agent: Agent<Owner>,
  parentId: string,
  node: GraphNode,
  options: MountOptions<Owner> = {},
): void {
  checkOptions(options, ["index", "links", "host", "bind"]);
  change(agent, (graph) => insertNode(graph, parentId, node, options.index), options);
}

/** Takes a node, with all below it, out of one running agent. Whatever of it is active exits. */
export function unmount(agent: Agent, id: string): void {
  change(agent, (graph) => removeNode(graph, id), {}, id);
}
