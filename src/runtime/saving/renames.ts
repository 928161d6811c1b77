// Which node of a changed graph is which node of the old one.
import { own } from "../graph/values.ts";
import type { Plan, PlanNode } from "../plan/plan.ts";
import type { Rename } from "./fit.ts";

/** A rename changes these too, or they hold other nodes. */
const FOLLOWS_IDS = ["id", "children", "child", "tree", "transitions", "initial"];

function ownKeys({ kind, written }: PlanNode): string {
  return JSON.stringify([kind, Object.entries(written).filter(([key]) => !FOLLOWS_IDS.includes(key))]);
}

function below(node: PlanNode): PlanNode[] {
  return node.kind === "state" && node.tree && node.tree.id !== node.id ? [node.tree, ...node.children] : node.children;
}

/** A node was renamed if a new id stands in its place, with the same keys. */
function findRenames(before: Plan, after: Plan): Map<string, string> {
  const renames = new Map([[before.root.id, after.root.id]]);
  for (const old of before.nodes) {
    const counterpart = after.byId.get(renames.get(old.id) ?? old.id);
    if (!counterpart || before.byId.get(old.id) !== old) continue;
    const candidates = below(counterpart);
    below(old).forEach((child, at) => {
      const other = candidates[at];
      if (!other || after.byId.has(child.id) || before.byId.has(other.id) || after.disabled.has(child.id)) return;
      if (ownKeys(child) === ownKeys(other)) renames.set(child.id, other.id);
    });
  }
  return renames;
}

/** A group swaps the same two plans under each of its agents. */
const found = new WeakMap<Plan, WeakMap<Plan, Map<string, string>>>();

export function renamer(before: Plan, after: Plan, given: Record<string, string> | undefined): Rename {
  const known = found.get(after) ?? new WeakMap<Plan, Map<string, string>>();
  const inferred = given ? undefined : (known.get(before) ?? findRenames(before, after));
  if (inferred) found.set(after, known.set(before, inferred));
  const rename: Rename = (id) => {
    const cut = id.lastIndexOf("/");
    // What lies inside a link follows the link.
    return own(given, id) ?? inferred?.get(id) ?? (cut < 0 ? id : rename(id.slice(0, cut)) + id.slice(cut));
  };
  return rename;
}
