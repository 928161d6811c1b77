import type { Graph, State } from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { findRunNode, runNodeName } from "../../project/document/links.ts";
import { selectionSize } from "../../project/document/selection.ts";
import { type DocumentState, runPrefix } from "../../project/document/store.ts";
import { itemsText, t } from "../../text/text.ts";
import { roundRunValue } from "./numbers.ts";

/** `Patrol`, or for a transition `Patrol → Fight`. */
export function sourceName(file: Graph, { node, transition }: NodeOrTransition): string {
  const name = runNodeName(file, node);
  if (transition === undefined) return name;
  const written = (findRunNode(file, node)?.node as State | undefined)?.transitions?.[transition];
  const prefix = node.slice(0, node.lastIndexOf("/") + 1);
  const targets = listOf(written?.to).map((id) => runNodeName(file, prefix + id));
  return targets.length > 0 ? `${name} → ${targets.join(", ")}` : `${name} · ${listOf(written?.event).join(", ")}`;
}

/** The one thing that is selected, by its id in the run. */
export function selectedSource(document: DocumentState): NodeOrTransition | undefined {
  const { nodes, transitions } = document.selection;
  if (selectionSize(document.selection) !== 1) return undefined;
  return { node: runPrefix(document) + (nodes[0] ?? transitions[0]!.node), transition: transitions[0]?.index };
}

/** A value for reading at a glance. */
export function valueText(value: unknown): string {
  if (Array.isArray(value)) return `(${itemsText(value, valueText)})`;
  if (typeof value === "boolean") return t(`why.${value}`);
  if (typeof value === "string") return `“${value}”`;
  if (typeof value === "number") return String(roundRunValue(value, 3));
  return value === null ? t("why.none") : String(value);
}
