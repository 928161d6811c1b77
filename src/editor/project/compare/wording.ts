import { ArrowDownUp, GitMerge, type LucideIcon, Minus, Move, Pencil, Plus, TextCursor } from "lucide-react";
import type { Difference } from "../../../analysis/diff/diff.ts";
import { itemName } from "../../../analysis/diff/values.ts";
import type { Choice, Conflict, Side } from "../../../analysis/merge/conflict.ts";
import { type Place, within } from "../../../compiler/graph/problem.ts";
import { isRecord } from "../../../compiler/graph/values.ts";
import { choiceLabel, stepLabel } from "../../text/key-labels.ts";
import { problemCause } from "../../text/problems.ts";
import { t } from "../../text/text.ts";

function valueText(value: unknown, place: Place): string {
  if (value === undefined) return t("compare.nothing");
  if (typeof value === "string" && value !== "") return choiceLabel(value, place);
  if (Array.isArray(value) && value.length > 0)
    return value.map((item, at) => valueText(item, within(place, at))).join(", ");
  if (!isRecord(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  if (typeof place.path.at(-1) === "number" && place.path[0] !== "scene") return itemName(value);
  return Object.entries(value)
    .map(([key, inner]) => {
      const text = valueText(inner, within(place, key));
      return `${stepLabel(within(place, key))}: ${isRecord(inner) ? `(${text})` : text}`;
    })
    .join(", ");
}

/** What a difference had and has, as far as there is something to show of each. */
export function beforeAndAfter({ kind, place, before, after, parent }: Difference): (string | undefined)[] {
  if (parent !== undefined) return [undefined, t("compare.inside", { name: parent })];
  return [before, after].map((value) => {
    if (kind === "reordered") return (value as string[]).join(", ");
    if (value === undefined) return undefined;
    return kind === "moved" ? t("compare.inside", { name: `${value}` }) : valueText(value, place);
  });
}

export function conflictCause(conflict: Conflict): string {
  if (conflict.kind === "error") return t("conflict.error", { cause: problemCause(conflict.problem) });
  if (conflict.kind === "added") return t("conflict.added", { name: conflict.ours });
  if (conflict.kind === "hidden") return t(`conflict.hidden.${conflict.by}`, { name: conflict.name });
  if (conflict.kind === "call") {
    const [was, now] = [conflict.was, conflict.now].map((names) => `${conflict.name}(${names.join(", ")})`);
    return t(`conflict.call.${conflict.by}`, { was: was!, now: now! });
  }
  return t(conflict.kind === "removed" ? `conflict.removed.${conflict.by}` : `conflict.${conflict.kind}`);
}

/** What choosing a side would give. */
export function sideText(conflict: Choice, side: Side, place: Place): string {
  if (conflict.kind === "removed") return t(side === conflict.by ? "conflict.remove" : "conflict.keep");
  if (conflict.kind === "added") return t("conflict.keepOnly", { name: conflict[side] });
  if (conflict.kind === "parent") return t("compare.inside", { name: conflict[side] });
  return conflict.kind === "order" ? conflict[side].join(", ") : valueText(conflict[side], place);
}

export type MarkKind = Difference["kind"] | "conflict";

export const ICONS: Record<MarkKind, LucideIcon> = {
  added: Plus,
  removed: Minus,
  changed: Pencil,
  renamed: TextCursor,
  moved: Move,
  reordered: ArrowDownUp,
  conflict: GitMerge,
};
