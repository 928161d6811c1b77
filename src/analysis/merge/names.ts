// Gives all three versions the same names, so that a rename on one side meets the edits of the other.
import { groupBy } from "../../common/lists.ts";
import { renameInGraph } from "../../compiler/editing/rename-nodes.ts";
import { nodeIds } from "../../compiler/graph/nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { flatten, samePlace } from "../diff/flatten.ts";
import { candidateOf, withCandidate } from "../diff/renamed-candidates.ts";
import { contextRenames, withContextRename } from "../diff/renamed-contexts.ts";
import { tableOf } from "../diff/renamed-declarations.ts";
import { type Renames, withNodeNames } from "../diff/renamed-nodes.ts";
import { findRenames, type Rename } from "../diff/renames.ts";
import { entryName, isUnambiguous, namedIn, respellAll, TABLES, type Table } from "../diff/respell.ts";
import { allKeys, same } from "../diff/values.ts";
import { mentionsIn } from "../names/mentions.ts";
import { rename } from "../names/rename.ts";
import { type Conflict, mapVersions, otherSide, SIDES, type Side, type Versions } from "./conflict.ts";

export interface Renamed {
  graphs: Versions<Graph>;
  /** Each with the id of its node, or none for a declaration. */
  conflicts: [node: string | undefined, conflict: Conflict][];
  /** The nodes that have a new name. That is work, which a removal must not undo in silence. */
  nodes: Set<string>;
  /** The declarations that have. */
  declarations: Map<Table, Set<string>>;
}

interface Agreement {
  name: string;
  /** What each version calls it now. */
  called: Versions<string>;
  isDisputed: boolean;
}

/**
 * The renames to follow. One that is not certain counts as a removal and an addition, which conflicts with whatever
 * the other side did to the old thing, unless both sides came to the same name.
 */
function trusted(renamesOn: (side: Side) => readonly Rename[]): Record<Side, Renames> {
  const [ours, theirs] = SIDES.map((side) => new Map(renamesOn(side).map((each) => [each.from, each])));
  const follow = (all: Map<string, Rename>, isBacked: (rename: Rename) => boolean): Renames =>
    new Map([...all.values()].filter((each) => each.isCertain || isBacked(each)).map(({ from, to }) => [from, to]));
  return {
    ours: follow(ours!, ({ from, to }) => theirs!.get(from)?.to === to),
    // Two different guesses would be two removals, which agree. With theirs followed, they conflict and both stay.
    theirs: follow(theirs!, ({ from, to }) => ours!.get(from)?.to === to || ours!.get(from)?.isCertain === false),
  };
}

/**
 * A side's renames of nodes. One that is in doubt is safe to follow if all that the other side did to the node is to
 * change values that this side changed too: each is then a conflict, which is easier to settle than two nodes are.
 */
function withHarmless(graphs: Versions<Graph>, side: Side, renames: Rename[]): Rename[] {
  if (renames.every(({ isCertain }) => isCertain)) return renames;
  const nodes = mapVersions(graphs, flatten);
  const named = newlyNamed(graphs.base, graphs[otherSide(side)]);
  const isHarmless = ({ from, to }: Rename): boolean => {
    const [was, mine, other] = [nodes.base.get(from), nodes[side].get(to), nodes[otherSide(side)].get(from)];
    if (!was || !mine || !other || named.has(from) || !samePlace(was, other) || !same(was.below, other.below))
      return false;
    const changed = allKeys(was.own, other.own).filter((key) => !same(was.own[key], other.own[key], key));
    const clashes = (key: string): boolean => {
      const values = [was, mine, other].map(({ own }) => own[key]);
      return new Set(values).size === 3 && values.every((value) => typeof value !== "object");
    };
    return changed.length > 0 && changed.every(clashes);
  };
  return renames.map((each) => ({ ...each, isCertain: each.isCertain || isHarmless(each) }));
}

function agree(renames: Record<Side, Renames>, has: (side: Side, name: string) => boolean): Agreement[] {
  const all = [...new Set([...renames.ours.keys(), ...renames.theirs.keys()])];
  // A side's name is free if the other side has renamed its bearer, for as long as that rename is agreed.
  const leaving = new Set(all);
  const agreeOn = (base: string): Agreement => {
    const called = { base, ours: renames.ours.get(base) ?? base, theirs: renames.theirs.get(base) ?? base };
    const wishes = [...new Set([called.ours, called.theirs])].filter((name) => name !== base);
    const isFree = (name: string): boolean =>
      SIDES.every(
        (side) => called[side] === name || !has(side, name) || (leaving.has(name) && !renames[side].has(name)),
      );
    const name = wishes.find(isFree) ?? base;
    return { name, called, isDisputed: wishes.some((wish) => wish !== name) };
  };
  for (;;) {
    const agreed = all.map(agreeOn);
    const staying = agreed.filter(({ name, called }) => name === called.base && leaving.delete(name));
    if (staying.length === 0) return agreed;
  }
}

/** For each tag, the states that have it, as text. */
function tagHolders(graph: Graph): Map<string, string> {
  const held = mentionsIn(graph).filter(({ named, place }) => named.kind === "tag" && place.start === undefined);
  return new Map(
    Array.from(
      groupBy(held, ({ named }) => named.name),
      ([tag, all]) => [tag, JSON.stringify(all.map(({ place }) => [place.file, place.node]).sort())],
    ),
  );
}

/** Nothing declares a tag, so one counts as renamed if exactly one new tag has taken its place on the same states. */
function withTagsFollowed(graphs: Versions<Graph>, side: Side): Versions<Graph> {
  if (!JSON.stringify(graphs.base).includes('"tags"')) return graphs;
  const tags = mapVersions(graphs, tagHolders);
  const onlyIn = (first: Map<string, string>, second: Map<string, string>): Map<string, string[]> =>
    groupBy(
      [...first.keys()].filter((tag) => !second.has(tag)),
      (tag) => first.get(tag)!,
    );
  const [come, other] = [onlyIn(tags[side], tags.base), tags[otherSide(side)]];
  return [...onlyIn(tags.base, tags[side])].reduce((rest, [holders, gone]) => {
    const [name, to] = [gone[0]!, come.get(holders)?.[0] ?? ""];
    const isFollowed = gone.length === 1 && come.get(holders)?.length === 1 && other.has(name) && !other.has(to);
    return isFollowed ? mapVersions(rest, (graph) => rename(graph, { kind: "tag", name }, to)) : rest;
  }, graphs);
}

/** Gives a query's candidate its new name in all versions, unless the sides disagree or one has another use for the name. */
function withCandidateFollowed(graphs: Versions<Graph>, query: string): Versions<Graph> {
  const wishes = new Set(SIDES.map((side) => candidateOf(graphs[side], query)));
  wishes.delete(candidateOf(graphs.base, query));
  const [to] = wishes;
  if (to === undefined || wishes.size > 1) return graphs;
  const followed = mapVersions(graphs, (graph) => withCandidate(graph, query, to));
  return Object.values(followed).every(Boolean) ? (followed as Versions<Graph>) : graphs;
}

/** Follows a side's renames in contexts, where the other side still has the variable under its old name. */
function withContextsFollowed(versions: Versions<Graph>, side: Side): Versions<Graph> {
  return contextRenames(versions.base, versions[side]).reduce((graphs, each) => {
    const followed = mapVersions(graphs, (graph, version) =>
      version === side ? graph : withContextRename(graph, each),
    );
    return Object.values(followed).every(Boolean) ? (followed as Versions<Graph>) : graphs;
  }, versions);
}

export function unifyNames(versions: Versions<Graph>): Renamed {
  let graphs = versions;
  const conflicts: Renamed["conflicts"] = [];
  const declarations: Renamed["declarations"] = new Map();

  const found = { ours: findRenames(graphs.base, graphs.ours), theirs: findRenames(graphs.base, graphs.theirs) };
  let agreedTypes: Agreement[] = [];
  /** A side's name for a field, once its type has the name that was agreed. */
  const retyped = (side: Side, field: string): string => {
    const named = namedIn("fields", field);
    return entryName({
      ...named,
      owner: agreedTypes.find(({ called }) => called[side] === named.owner)?.name ?? named.owner,
    });
  };
  for (const table of TABLES) {
    // An event needs no declaration to take a name.
    const has = (side: Side, name: string): boolean =>
      Object.hasOwn(tableOf(graphs[side], table), name) ||
      (table === "events" &&
        mentionsIn(graphs[side]).some(({ named }) => named.kind === "event" && named.name === name));
    const renamesOn = (side: Side): Rename[] => {
      const isSafe = (name: string): boolean => isUnambiguous(graphs[otherSide(side)], table, name);
      return found[side].declarations
        .filter((each) => each.table === table && isSafe(each.from) && isSafe(each.to))
        .map((each) =>
          table === "fields" ? { ...each, from: retyped(side, each.from), to: retyped(side, each.to) } : each,
        );
    };
    const agreed = agree(trusted(renamesOn), has);
    if (table === "types") agreedTypes = agreed;
    graphs = mapVersions(graphs, (graph, version) =>
      respellAll(
        graph,
        agreed.map(({ name, called }) => ({ table, from: called[version], to: name })),
      ),
    );
    for (const { name, called, isDisputed } of agreed) {
      const { ours, theirs } = called;
      if (isDisputed) conflicts.push([undefined, { kind: "name", table, name, ours, theirs }]);
    }
    declarations.set(table, new Set(agreed.map(({ name }) => name)));
  }

  const ids = mapVersions(graphs, (graph) => nodeIds(graph.root));
  const agreed = agree(
    trusted((side) => withHarmless(graphs, side, found[side].nodes)),
    (side, id) => ids[side].has(id),
  );
  graphs = mapVersions(graphs, (graph, version) =>
    withNodeNames(graph, new Map(agreed.map(({ name, called }) => [called[version], name]))),
  );
  for (const { name, called, isDisputed } of agreed) {
    if (isDisputed) conflicts.push([name, { kind: "name", name, ours: called.ours, theirs: called.theirs }]);
  }
  graphs = SIDES.reduce(withContextsFollowed, graphs);
  graphs = SIDES.reduce(withTagsFollowed, graphs);
  graphs = Object.keys(tableOf(graphs.base, "queries")).reduce(withCandidateFollowed, graphs);
  return { graphs, conflicts, nodes: new Set(agreed.map(({ name }) => name)), declarations };
}

function countReferences(graph: Graph): Map<string, number> {
  const counts = new Map<string, number>();
  renameInGraph({ ...graph, layout: undefined }, (id) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return id;
  });
  return counts;
}

/** The nodes that `after` names more often than `before` does, leaving the layout aside. */
export function newlyNamed(before: Graph, after: Graph): Set<string> {
  const had = countReferences(before);
  return new Set([...countReferences(after)].filter(([id, count]) => count > (had.get(id) ?? 0)).map(([id]) => id));
}
