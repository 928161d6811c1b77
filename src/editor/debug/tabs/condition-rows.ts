import { SET_ASIDE } from "../../../analysis/editing/records.ts";
import { isTreeNode, walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph, State, Transition } from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { rankedIndices } from "../../../edits/transitions.ts";
import { sayClaim } from "../../sentences/say.ts";
import type { Voice } from "../../sentences/voice.ts";
import { textOf } from "../../sentences/words.ts";
import { t } from "../../text/text.ts";
import { GUARD_KEYS, type GuardKey } from "../run/results.ts";

/** One thing that has a last result. */
export interface ConditionRow {
  /** The node that it belongs to, or the name of a named condition. */
  owner: string;
  part: GuardKey | number | "named";
  /** The state that has to be active for it to be checked; none if it may be checked from anywhere. */
  needs?: string;
  subject: string;
  /** What it decides. */
  purpose: string;
  text: string;
  transition?: Transition;
}

/** The graph's transitions and guards in document order, then its named conditions. */
export function conditionRows(graph: Graph, voice: Voice): ConditionRow[] {
  const visits = [...walkNodes(graph.root)];
  const names = new Map(visits.map(({ node }) => [node.id, nodeName(node)]));
  const stateOf = new Map<string | undefined, string | undefined>();
  const rows: ConditionRow[] = [];
  for (const { node, parent } of visits) {
    stateOf.set(node.id, isTreeNode(node) ? stateOf.get(parent?.id) : node.id);
    const row = { owner: node.id, subject: nodeName(node), needs: stateOf.get(node.id) };
    for (const part of GUARD_KEYS) {
      const written =
        part === "claim"
          ? node.claim && textOf(sayClaim(node.claim, voice))
          : (node as Partial<Record<GuardKey, string | number>>)[part];
      const needs =
        part === "canEnter" || part === "cooldown" || (part === "claim" && !isTreeNode(node)) ? parent?.id : row.needs;
      if (written !== undefined)
        rows.push({ ...row, part, needs, purpose: t(`conditions.${part}`), text: `${written}` });
    }
    for (const part of rankedIndices(node as State)) {
      const transition = (node as State).transitions![part]!;
      const targets = listOf(transition.to).map((id) => names.get(id) ?? id);
      const text = [transition.label, ...listOf(transition.event), transition.when].join(" ");
      rows.push({ ...row, part, purpose: targets.length > 0 ? `→ ${targets.join(", ")}` : "", text, transition });
    }
  }
  for (const [name, condition] of Object.entries(graph.conditions ?? {})) {
    const text = typeof condition === "string" ? condition : condition.when;
    if (name !== SET_ASIDE) rows.push({ owner: name, part: "named", subject: name, purpose: "", text });
  }
  return rows;
}
