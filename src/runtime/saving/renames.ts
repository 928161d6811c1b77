// Which node or variable of a changed graph is which of the old one.
import { nearest, nearMiss } from "../../compiler/graph/nearest.ts";
import { type Problem, problem } from "../../compiler/graph/problem.ts";
import { refuse, show } from "../../compiler/graph/report.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { contains, isDisabled, type Plan, type PlanNode } from "../../compiler/plan/plan.ts";
import type { Saved } from "./format.ts";
import { formerNames, lineageOf, type Past, Succession } from "./formerly.ts";

/** From an old name to the new one. */
export type Rename = (name: string) => string;

export interface Renames {
  node: Rename;
  variable: Rename;
  /** For a variable of a context, which a blackboard variable's `formerly` says nothing about. `holder` is its node's new id. */
  context(name: string, holder: string): string;
}

export const NO_RENAMES: Renames = { node: (id) => id, variable: (name) => name, context: (name) => name };

/** The `renamed` option. */
export type Renamed = Readonly<Record<string, string>>;

interface Names {
  nodes: Pick<ReadonlySet<string>, "has" | "keys">;
  variables: ReadonlySet<string>;
}

const planNames = new WeakMap<Plan, Names>();

function namesIn(plan: Plan): Names {
  const names = planNames.get(plan) ?? { nodes: plan.byId, variables: new Set(plan.variables.map(({ name }) => name)) };
  planNames.set(plan, names);
  return names;
}

function namesSaved({ states, running, history, cooldowns, instances, variables, given }: Saved): Names {
  const ids = [...states, ...running, ...history, ...instances].map(({ id }) => id);
  return {
    nodes: new Set([
      ...ids,
      ...history.map(({ child }) => child),
      ...states.flatMap(({ previous }) => previous || []),
      ...cooldowns.map(({ key }) => key),
    ]),
    variables: new Set([...variables, ...given].map(({ name }) => name)),
  };
}

const has = ({ nodes, variables }: Names, name: string): boolean => nodes.has(name) || variables.has(name);
const listed = ({ nodes, variables }: Names): string[] => [...nodes.keys(), ...variables];

/**
 * Refuses a name that is a slip. One that is merely absent passes, since a game keeps one table for the saves of all its
 * releases. `isWhole` says that `before` has every name of the old graph, which a snapshot does not.
 */
function checkRenamed(renamed: unknown, before: Names, plan: Plan, isWhole: boolean): void {
  if (!isRecord(renamed) || renamed instanceof Map)
    refuse("wrong-type", { path: ["renamed"] }, { expected: "json-object", found: show(renamed) });
  const after = namesIn(plan);
  const { nodes, variables } = lineageOf(plan);
  const isAccountedFor = (name: string): boolean =>
    has(after, name) ||
    nodes.has(name) ||
    variables.has(name) ||
    isDisabled(plan.disabled, name) ||
    Object.hasOwn(renamed, name);
  for (const [from, to] of Object.entries(renamed)) {
    const place = { path: ["renamed", from] };
    if (typeof to !== "string") refuse("wrong-type", place, { expected: "a-name", found: show(to) });
    if (!isAccountedFor(to)) {
      const isLost = isWhole && has(before, from) && !has(after, from);
      const fresh = listed(after).filter((name) => !has(before, name));
      if (isLost || (isWhole ? nearest : nearMiss)(to, fresh)) refuse("renamed-to", place, { name: to }, () => fresh);
    } else if (!has(before, from) && !has(before, to)) {
      const gone = listed(before).filter((name) => isWhole || !isAccountedFor(name));
      const meant = (isWhole ? nearest : nearMiss)(from, gone);
      if (meant) refuse("renamed-from", place, { name: from, nearest: meant });
    }
  }
}

/** The renames that lead to one of `after`, through those of later releases if need be. */
function resolve(renamed: Renamed, before: Names, plan: Plan, sort: keyof Names): Map<string, string> {
  const table = new Map(Object.entries(renamed));
  const [had, after, heirs] = [before[sort], namesIn(plan)[sort], lineageOf(plan)[sort]];
  const inherited = (name: string): string | undefined =>
    heirs.get(name)?.length === 1 ? heirs.get(name)![0]!.name : undefined;
  const resolved = new Map<string, string>();
  for (let [from, to] of table) {
    for (let left = table.size; left > 0 && !after.has(to); left--) to = table.get(to) ?? inherited(to) ?? to;
    // Both names on both sides: this was renamed before, and the old name has been used again since.
    const isDone = had.has(to) && after.has(from) && !table.has(to);
    if (after.has(to) && !isDone) resolved.set(from, to);
  }
  return resolved;
}

/** The tables come first, then `formerly`. */
function toRenames(
  nodes: ReadonlyMap<string, string>,
  variables: ReadonlyMap<string, string>,
  before: Names,
  succession: Succession,
): Renames {
  const filled = (table: ReadonlyMap<string, string>, had: Names["nodes"]): Set<string | undefined> =>
    new Set([...table].flatMap(([from, to]) => (from !== to && had.has(from) ? to : [])));
  const [filledNodes, filledVariables] = [filled(nodes, before.nodes), filled(variables, before.variables)];
  const node: Rename = (id) => {
    if (nodes.has(id)) return nodes.get(id)!;
    const cut = id.lastIndexOf("/");
    // What lies inside a link follows the link.
    const followed = cut < 0 ? id : node(id.slice(0, cut)) + id.slice(cut);
    const heir = succession.node(id, followed);
    return heir === undefined || filledNodes.has(heir) ? followed : heir;
  };
  const variable: Rename = (name) => {
    const heir = succession.variable(name);
    return variables.get(name) ?? (heir === undefined || filledVariables.has(heir) ? name : heir);
  };
  return { node, variable, context: (name, holder) => variables.get(name) ?? succession.context(name, holder) ?? name };
}

function pastOfSnapshot({ reused = [], variables, given }: Saved, { nodes }: Names): Past {
  const links = new Set(Array.from(nodes.keys(), (id) => id.slice(0, Math.max(0, id.lastIndexOf("/")))));
  const blackboard = new Set([...variables, ...given].flatMap(({ name, node }) => (node === undefined ? name : [])));
  return {
    reused,
    hasNode: (id) => nodes.has(id),
    hasVariable: (name) => blackboard.has(name),
    wasInside: (_id, outer) => nodes.has(outer) && !links.has(outer),
    heirsOf: (old) => reused.flatMap(({ name, heir }) => (name === old ? heir : [])),
    formerNames: () => [],
  };
}

function pastOfPlan(plan: Plan): Past {
  const { byId, blackboard } = plan;
  return {
    reused: lineageOf(plan).reused,
    hasNode: (id) => byId.has(id),
    hasVariable: (name) => blackboard.has(name),
    wasInside(id, outerId) {
      const [node, outer] = [byId.get(id), byId.get(outerId)];
      return !!node && !!outer && outer.written.link === undefined && contains(outer, node);
    },
    heirsOf: (old, sort) => (lineageOf(plan)[sort].get(old) ?? []).map(({ name }) => name),
    formerNames: (name, sort) => formerNames(plan, name, sort),
  };
}

const hashes = new WeakMap<Plan, number>();

export function hashOfNames(plan: Plan): number {
  if (!hashes.has(plan)) {
    const text = JSON.stringify(listed(namesIn(plan)));
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    hashes.set(plan, hash);
  }
  return hashes.get(plan)!;
}

/** Adds to `doubts` each rename of a node whose old id is in use again, since the snapshot may be from before or after. */
export function restoreRenames(saved: Saved, plan: Plan, renamed: Renamed | undefined, doubts: Problem[]): Renames {
  const lineage = lineageOf(plan);
  if (renamed === undefined && lineage.nodes.size + lineage.variables.size + lineage.contexts.size === 0)
    return NO_RENAMES;
  const [before, after] = [namesSaved(saved), namesIn(plan)];
  if (renamed !== undefined) checkRenamed(renamed, before, plan, false);
  if (saved.names === hashOfNames(plan)) return NO_RENAMES;
  const nodes = resolve(renamed ?? {}, before, plan, "nodes");
  const targets = new Set(nodes.values());
  for (const [name, to] of nodes) {
    if (before.nodes.has(name) && after.nodes.has(name) && !targets.has(name))
      doubts.push(problem("reused-name", { path: [] }, { name, to }));
  }
  const succession = new Succession(plan, pastOfSnapshot(saved, before));
  return toRenames(nodes, resolve(renamed ?? {}, before, plan, "variables"), before, succession);
}

/** A rename changes these too, or they hold other nodes. */
const FOLLOWS_IDS = ["id", "formerly", "children", "child", "tree", "transitions", "initial"];

function ownKeys({ kind, written }: PlanNode): string {
  const keys = Object.fromEntries(Object.entries(written).filter(([key]) => !FOLLOWS_IDS.includes(key)));
  // A game may swap from a designer's file to its export, which lacks these.
  return JSON.stringify([kind, keys], (key, value) => (key === "note" || key === "silence" ? undefined : value));
}

function below(node: PlanNode): PlanNode[] {
  return node.kind === "state" && node.tree && node.tree.id !== node.id ? [node.tree, ...node.children] : node.children;
}

/** What `renamed` and `formerly` say, and then a guess: a node was renamed if a new id stands in its place, with the same keys. */
function findRenames(before: Plan, after: Plan, renamed: Renamed): Renames {
  const names = namesIn(before);
  const renames = new Map([[before.root.id, after.root.id], ...resolve(renamed, names, after, "nodes")]);
  const variables = resolve(renamed, names, after, "variables");
  const all = toRenames(renames, variables, names, new Succession(after, pastOfPlan(before)));
  const { node: rename } = all;
  const taken = new Set(Array.from(before.byId.keys(), rename));
  for (const old of before.nodes) {
    const counterpart = after.byId.get(rename(old.id));
    if (!counterpart || before.byId.get(old.id) !== old) continue;
    const candidates = below(counterpart);
    below(old).forEach((child, at) => {
      const other = candidates[at];
      if (!other || after.byId.has(rename(child.id)) || isDisabled(after.disabled, child.id)) return;
      if (!taken.has(other.id) && ownKeys(child) === ownKeys(other)) renames.set(child.id, other.id);
    });
  }
  return all;
}

/** A game swaps the same two plans under each of its agents. */
const found = new WeakMap<Plan, WeakMap<Plan, { text: string; renames: Renames }>>();

export function swapRenames(old: Plan, plan: Plan, renamed: Renamed = {}): Renames {
  const known = found.get(plan) ?? new WeakMap();
  const text = JSON.stringify(renamed);
  if (known.get(old)?.text !== text)
    found.set(plan, known.set(old, { text, renames: findRenames(old, plan, renamed) }));
  return known.get(old)!.renames;
}

export function checkSwapRenames(old: Plan, plan: Plan, renamed: Renamed | undefined): void {
  if (renamed !== undefined) checkRenamed(renamed, namesIn(old), plan, true);
}
