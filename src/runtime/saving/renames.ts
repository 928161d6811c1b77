// Which node or variable of a changed graph is which of the old one.
import { nearest, nearMiss } from "../../compiler/graph/nearest.ts";
import { type Problem, problem } from "../../compiler/graph/problem.ts";
import { refuse, show } from "../../compiler/graph/report.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { isDisabled, type Plan, type PlanNode } from "../../compiler/plan/plan.ts";
import type { Saved } from "./format.ts";

/** From an old name to the new one. */
export type Rename = (name: string) => string;

export interface Renames {
  node: Rename;
  variable: Rename;
}

export const NO_RENAMES: Renames = { node: (id) => id, variable: (name) => name };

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
  const isAccountedFor = (name: string): boolean =>
    has(after, name) || isDisabled(plan.disabled, name) || Object.hasOwn(renamed, name);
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
function resolve(renamed: Renamed, before: Names["nodes"], after: Names["nodes"]): Map<string, string> {
  const table = new Map(Object.entries(renamed));
  const resolved = new Map<string, string>();
  for (let [from, to] of table) {
    for (let left = table.size; left > 0 && !after.has(to); left--) to = table.get(to) ?? to;
    // Both names on both sides: this was renamed before, and the old name has been used again since.
    const isDone = before.has(to) && after.has(from) && !table.has(to);
    if (after.has(to) && !isDone) resolved.set(from, to);
  }
  return resolved;
}

function toRenames(nodes: ReadonlyMap<string, string>, variables: ReadonlyMap<string, string>): Renames {
  const node: Rename = (id) => {
    const cut = id.lastIndexOf("/");
    // What lies inside a link follows the link.
    return nodes.get(id) ?? (cut < 0 ? id : node(id.slice(0, cut)) + id.slice(cut));
  };
  return { node, variable: (name) => variables.get(name) ?? name };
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
  if (renamed === undefined) return NO_RENAMES;
  const [before, after] = [namesSaved(saved), namesIn(plan)];
  checkRenamed(renamed, before, plan, false);
  if (saved.names === hashOfNames(plan)) return NO_RENAMES;
  const nodes = resolve(renamed, before.nodes, after.nodes);
  const targets = new Set(nodes.values());
  for (const [name, to] of nodes) {
    if (before.nodes.has(name) && after.nodes.has(name) && !targets.has(name))
      doubts.push(problem("reused-name", { path: [] }, { name, to }));
  }
  return toRenames(nodes, resolve(renamed, before.variables, after.variables));
}

/** A rename changes these too, or they hold other nodes. */
const FOLLOWS_IDS = ["id", "children", "child", "tree", "transitions", "initial"];

function ownKeys({ kind, written }: PlanNode): string {
  const keys = Object.fromEntries(Object.entries(written).filter(([key]) => !FOLLOWS_IDS.includes(key)));
  // A game may swap from a designer's file to its export, which lacks these.
  return JSON.stringify([kind, keys], (key, value) => (key === "note" || key === "silence" ? undefined : value));
}

function below(node: PlanNode): PlanNode[] {
  return node.kind === "state" && node.tree && node.tree.id !== node.id ? [node.tree, ...node.children] : node.children;
}

/** Adds to the `given` renames: a node was renamed if a new id stands in its place, with the same keys. */
function findRenames(before: Plan, after: Plan, given: ReadonlyMap<string, string>): Map<string, string> {
  const renames = new Map([[before.root.id, after.root.id], ...given]);
  const taken = new Set(given.values());
  const { node: rename } = toRenames(renames, new Map());
  for (const old of before.nodes) {
    const counterpart = after.byId.get(rename(old.id));
    if (!counterpart || before.byId.get(old.id) !== old) continue;
    const candidates = below(counterpart);
    below(old).forEach((child, at) => {
      const other = candidates[at];
      if (!other || after.byId.has(rename(child.id)) || isDisabled(after.disabled, child.id)) return;
      const isNew = !taken.has(other.id) && (!before.byId.has(other.id) || given.has(other.id));
      if (isNew && ownKeys(child) === ownKeys(other)) renames.set(child.id, other.id);
    });
  }
  return renames;
}

/** A game swaps the same two plans under each of its agents. */
const found = new WeakMap<Plan, WeakMap<Plan, { text: string; renames: Renames }>>();

export function swapRenames(old: Plan, plan: Plan, renamed: Renamed = {}): Renames {
  const known = found.get(plan) ?? new WeakMap();
  const text = JSON.stringify(renamed);
  if (known.get(old)?.text !== text) {
    const [before, after] = [namesIn(old), namesIn(plan)];
    const nodes = findRenames(old, plan, resolve(renamed, before.nodes, after.nodes));
    const renames = toRenames(nodes, resolve(renamed, before.variables, after.variables));
    found.set(plan, known.set(old, { text, renames }));
  }
  return known.get(old)!.renames;
}

export function checkSwapRenames(old: Plan, plan: Plan, renamed: Renamed | undefined): void {
  if (renamed !== undefined) checkRenamed(renamed, namesIn(old), plan, true);
}
