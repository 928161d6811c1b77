// A node's id is also its name, so a rename that `formerly` does not state has to be recognised.

import { groupBy } from "../../common/lists.ts";
import { renameInGraph } from "../../compiler/editing/rename-nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { type FlatNode, flatten, type Nodes } from "./flatten.ts";
import { dig, fingerprint, targetsOf, without } from "./values.ts";

/** New names by old. */
export type Renames = ReadonlyMap<string, string>;

/** The share of their traits that two nodes must have in common to be one. */
const LEAST_LIKENESS = 0.5;
/** A trait that so many have says nothing about who is who, and would take quadratic time. */
const MOST_SHARING = 30;
/** Each round can use the matches of the one before, as when a parent and its children were all renamed. */
export const MOST_ROUNDS = 8;

const UNKNOWN = "\0";

export function withNodeNames(graph: Graph, renames: Renames): Graph {
  return renames.size === 0 ? graph : renameInGraph(graph, (id) => renames.get(id) ?? id);
}

/** What each unmatched node is like, and what points at it, in words that do not depend on unmatched names. */
function traitsOf(
  graph: Graph,
  nodes: Nodes,
  unmatched: ReadonlySet<string>,
  renames: Renames,
): Map<string, Set<string>> {
  const traits = new Map([...unmatched].map((key) => [key, new Set<string>()]));
  const name = (id: string): string => (unmatched.has(id) ? UNKNOWN : (renames.get(id) ?? id));
  for (const { key, own, below } of nodes.values()) {
    const mine = traits.get(key);
    for (const [at, child] of below.entries()) {
      traits.get(child)?.add(`at ${at} in ${name(key)}`);
      mine?.add(`holds ${name(child)}`);
    }
    for (const transition of Array.isArray(own.transitions) ? own.transitions.filter(isRecord) : []) {
      const rest = fingerprint(without(transition, "to"));
      for (const target of targetsOf(transition)) {
        traits
          .get(target)
          ?.add(`from ${name(key)}`)
          .add(`from ${name(key)} by ${rest}`);
      }
      mine?.add(`to ${targetsOf(transition).map(name)} by ${rest}`);
    }
    if (typeof own.initial === "string") traits.get(own.initial)?.add(`starts ${name(key)}`);
    if (!mine) continue;
    for (const [each, value] of Object.entries(without(own, "id", "kind", "transitions", "initial"))) {
      mine.add(`${each} is ${fingerprint(value)}`);
    }
    const [x, y] = [dig(graph.layout, key, "x"), dig(graph.layout, key, "y")];
    if (x !== undefined) mine.add(`drawn at ${x} ${y}`);
  }
  return traits;
}

/** The pairs in which each is more like the other than like anything else. */
function bestPairs(
  olds: Map<string, Set<string>>,
  news: Map<string, Set<string>>,
  fits: (old: string, now: string) => boolean,
): Renames {
  const owners = groupBy(
    [...news].flatMap(([key, traits]) => [...traits].map((trait) => ({ key, trait }))),
    ({ trait }) => trait,
  );
  const pairs = [...olds].flatMap(([old, traits]) => {
    const sharing = [...traits].map((trait) => owners.get(trait) ?? []).filter(({ length }) => length <= MOST_SHARING);
    return [...new Set(sharing.flat().map(({ key }) => key))].flatMap((now) => {
      const others = news.get(now)!;
      const shared = [...traits].filter((trait) => others.has(trait)).length;
      const likeness = shared / Math.max(traits.size, others.size);
      // One trait of two is a coincidence, such as a new state in the place of a removed one.
      const convinces = likeness === 1 || (shared > 1 && likeness >= LEAST_LIKENESS);
      return convinces && fits(old, now) ? [{ old, now, likeness }] : [];
    });
  });
  pairs.sort((a, b) => b.likeness - a.likeness);
  const [byOld, byNew] = [groupBy(pairs, ({ old }) => old), groupBy(pairs, ({ now }) => now)];
  const isClearBest = (pair: (typeof pairs)[number]): boolean =>
    [byOld.get(pair.old)!, byNew.get(pair.now)!].every(
      ([best, next]) => best === pair && next?.likeness !== pair.likeness,
    );
  return new Map(pairs.filter(isClearBest).map(({ old, now }) => [old, now]));
}

/** The nodes that seem to have another name. */
export function renamedNodes(before: Graph, after: Graph): Map<string, string> {
  const [olds, news] = [flatten(before), flatten(after)];
  const onlyIn = (nodes: Nodes, others: Nodes): Set<string> =>
    new Set(
      [...nodes.values()]
        .filter(({ key, node }: FlatNode) => key === node.id && !others.has(key))
        .map(({ key }) => key),
    );
  const [gone, come] = [onlyIn(olds, news), onlyIn(news, olds)];
  const renames = new Map<string, string>();
  const accept = (old: string, now: string): void => {
    renames.set(old, now);
    gone.delete(old);
    come.delete(now);
  };
  if (gone.has(before.root.id) && come.has(after.root.id)) accept(before.root.id, after.root.id);

  const fits = (old: string, now: string): boolean => olds.get(old)!.own.kind === news.get(now)!.own.kind;
  for (let round = 0; round < MOST_ROUNDS && gone.size > 0 && come.size > 0; round++) {
    const found = bestPairs(traitsOf(before, olds, gone, renames), traitsOf(after, news, come, new Map()), fits);
    if (found.size === 0) break;
    for (const [old, now] of found) accept(old, now);
  }
  return renames;
}
