// The graphs that mounting makes of a loaded one. Agents that mount the same nodes share a plan, and if they bring the
// same game code, a program.

import { insertNode, removeNode } from "../compiler/editing/edit.ts";
import { renameInNodes } from "../compiler/editing/rename-nodes.ts";
import { mapCode } from "../compiler/graph/code-keys.ts";
import { mapChildren } from "../compiler/graph/mapping.ts";
import { findNode, namesBoundBy } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import { GraphError, type Problem, problem, quote } from "../compiler/graph/problem.ts";
import type { Graph, GraphNode } from "../compiler/graph/types.ts";
import { type CodeSymbol, referencesIn, renameReferences } from "../compiler/language/binder.ts";
import { type ContextChain, findContext } from "../compiler/plan/plan.ts";
import { BindNames } from "./agents/bind-names.ts";
import { loadedProgram } from "./agents/group-state.ts";
import { ready } from "./agents/loaded.ts";
import type { LoadedGraph, LoadOptions } from "./api.ts";
import { type CompiledGraph, compileGraph } from "./compile-graph.ts";
import type { Mounting, Mounts, Program } from "./interpreter/model.ts";
import type { MountedNodes } from "./saving/format.ts";
import type { Rename, Renames } from "./saving/renames.ts";

/** A game that makes up nodes as it goes must not have them all remembered. Agents keep the plans that they use. */
const MOST_REMEMBERED = 64;

/** Programs, by the objects that their game code comes from, one after another. It keeps none of those alive. */
interface ProgramTrie {
  program?: Program;
  next?: WeakMap<object, ProgramTrie>;
}

interface MountedGraph {
  compiled: CompiledGraph;
  /** By the names of the mounted code that they use. */
  programs: Map<string, ProgramTrie>;
}

const compiledGraphs = new WeakMap<Program, CompiledGraph>();
/** By the text of what is mounted, the most recently used last. */
const mountedGraphs = new WeakMap<Program, Map<string, MountedGraph>>();

export function readyWithSource(compiled: CompiledGraph, options: LoadOptions): LoadedGraph {
  const source = { graph: compiled.graph, options: { ...options, links: compiled.links }, remount };
  const loaded = ready({ ...compiled, source }, options);
  compiledGraphs.set(loadedProgram(loaded), compiled);
  return loaded;
}

export function withoutNodes(graph: Graph, removed: readonly string[]): Graph {
  return removed.reduce((rest, id) => (findNode(rest, id) ? removeNode(rest, id) : rest), graph);
}

function mountedGraph(base: Program, { removed, added, links }: MountedNodes): MountedGraph {
  const known = mountedGraphs.get(base) ?? new Map<string, MountedGraph>();
  const own = compiledGraphs.get(base)!;
  const isOwn =
    removed.length + added.length === 0 && !Object.keys(links).some((path) => Object.hasOwn(own.links, path));
  const key = isOwn ? "" : JSON.stringify([removed, added, links]);
  function compile(): CompiledGraph {
    // A copy, since the game may go on changing the objects that it mounted.
    const [, nodes, linked] = JSON.parse(key) as [unknown, MountedNodes["added"], MountedNodes["links"]];
    const graph = nodes.reduce(
      (to, { parent, node, index }) => insertNode(to, parent, node, index),
      withoutNodes(own.graph, removed),
    );
    const { variant, forTools } = base.source!.options;
    return compileGraph(graph, { variant, forTools, links: { ...own.links, ...linked } });
  }
  const found = known.get(key) ?? { compiled: isOwn ? own : compile(), programs: new Map() };
  known.delete(key);
  mountedGraphs.set(base, known.set(key, found));
  if (known.size > MOST_REMEMBERED) known.delete(known.keys().next().value!);
  return found;
}

function trieAt(trie: ProgramTrie, key: object): ProgramTrie {
  trie.next ??= new WeakMap();
  const next = trie.next.get(key) ?? {};
  trie.next.set(key, next);
  return next;
}

/**
 * Nothing if that leaves `base` as it is.
 * @throws {GraphError} If the graph cannot run with it.
 */
export function mountOn(base: Program, { saved, holders, bind }: Mounting): Mounts | undefined {
  const { compiled, programs } = mountedGraph(base, saved);
  const { plan, graph } = compiled;
  const { options } = base.source!;
  const host = plan.hosts.map(({ name }) => name).filter((name) => holders.has(name));
  const ids = Object.keys(bind);
  if (plan === base.plan && host.length + ids.length === 0) return undefined;
  function load(): Program {
    const bindNames = new BindNames(plan);
    const stillBound = Object.entries(options.bind ?? {}).filter(
      ([id]) => bindNames.nodes(id).length > 0 || findNode(graph, id.split("/")[0]!),
    );
    const all = { ...options, mountedHosts: holders, bind: { ...Object.fromEntries(stillBound), ...bind } };
    return loadedProgram(readyWithSource(compiled, all));
  }
  // A host function on its preview may have been misspelt among the names that the graph does not use.
  const names = JSON.stringify([options.previews ? [...holders.keys()] : host, ids]);
  const code = [
    ...host.flatMap((name) => [holders.get(name), Reflect.get(holders.get(name)!, name)]),
    ...Object.values(bind),
  ];
  programs.set(names, programs.get(names) ?? {});
  const trie = code.reduce<ProgramTrie>((above, part) => trieAt(above, Object(part)), programs.get(names)!);
  trie.program ??= load();
  const links = Object.keys(saved.links).flatMap((path) => {
    const used = resolveLink(undefined, path);
    return Object.hasOwn(compiled.links, used) ? [[used, compiled.links[used]]] : [];
  });
  const added = saved.added.map((each) => ({ ...each, node: findNode(graph, each.node.id)! }));
  const kept = {
    removed: saved.removed,
    brought: saved.brought,
    added,
    links: Object.fromEntries(links),
    host,
    bind: ids,
  };
  return { base, program: trie.program, saved: kept, holders, bind };
}

/**
 * `node` and its descendants, with their code following renamed variables. `outer` is the context where they are
 * mounted, and `mounted` the names that mounted nodes above this one add to it.
 */
function renameVariables(
  node: GraphNode,
  rename: Rename,
  outer?: ContextChain,
  mounted: readonly string[] = [],
): GraphNode {
  const hidden = [...mounted, ...namesBoundBy(node)];
  const value = (name: string): CodeSymbol | undefined => {
    const to = rename(name);
    const isKept = findContext(outer, name) && !findContext(outer, to);
    // A new name that is hidden here would quietly read something else, so the old one stays and is reported.
    return to === name || isKept || hidden.includes(name) || hidden.includes(to)
      ? undefined
      : { origin: "context", name };
  };
  const children = mapChildren(node, (child) => renameVariables(child, rename, outer, hidden));
  return mapCode(children, "node", ({ text, kind }) => {
    const references = referencesIn(text, { value }, { kind: kind === "task" ? kind : "statements" });
    return renameReferences(text, references, ({ origin, name }) => (origin === "context" ? rename(name) : name));
  });
}

/** For a graph that may have been edited since: what cannot be mounted is left out, and listed in `lost`. */
function remount(base: Program, wanted: Mounting, renames: Renames, lost: Problem[]): Mounts | undefined {
  const rename = renames.node;
  const { graph } = base.source!;
  const { links, brought } = wanted.saved;
  const added = wanted.saved.added.map(({ parent, index, node }) => ({
    parent: rename(parent),
    index,
    node: renameVariables(renameInNodes(node, rename), renames.variable, base.plan.byId.get(rename(parent))?.context),
  }));
  const removed = wanted.saved.removed.map(rename).filter((id) => findNode(graph, id));
  const bound = Object.entries(wanted.bind).map(([id, code]) => [rename(id), code] as const);
  const everything = [...removed, ...added];
  let mounts: Mounts | undefined;
  /** The first error, if those changes cannot be made. */
  function attempt(changes: ReadonlySet<unknown>): Problem | undefined {
    const saved = {
      removed: removed.filter((id) => changes.has(id)),
      added: added.filter((each) => changes.has(each)),
      links,
      brought,
    };
    try {
      const bindNames = new BindNames(mountedGraph(base, saved).compiled.plan);
      mounts = mountOn(base, {
        saved,
        holders: wanted.holders,
        bind: Object.fromEntries(bound.filter(([id]) => bindNames.nodes(id).length > 0)),
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      return error.problems.find(({ severity }) => severity === "error");
    }
  }
  if (!attempt(new Set(everything))) return mounts;
  const fitting = new Set<unknown>();
  const failures = new Map<(typeof everything)[number], Problem>();
  // One node may lead to another that comes later, so it goes round until no more fit.
  for (let before = -1; before < fitting.size; ) {
    before = fitting.size;
    failures.clear();
    for (const change of everything.filter((each) => !fitting.has(each))) {
      const failure = attempt(new Set([...fitting, change]));
      if (failure) failures.set(change, failure);
      else fitting.add(change);
    }
  }
  for (const [change, failure] of failures) {
    lost.push(
      problem(
        "lost-mount",
        { path: [] },
        { name: typeof change === "string" ? change : change.node.id, ...quote(failure, failure.place) },
      ),
    );
  }
  return mounts;
}
