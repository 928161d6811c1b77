import type { Difference } from "../../analysis/diff/diff.ts";
import { itemName } from "../../analysis/diff/values.ts";
import type { Conflict, Side } from "../../analysis/merge/conflict.ts";
import type { Path } from "../../runtime/graph/problem.ts";
import { isRecord } from "../../runtime/graph/values.ts";
import { problemCause } from "../text/problems.ts";
import { t } from "../text/text.ts";

function valueText(value: unknown, path: Path = []): string {
  if (value === undefined) return t("compare.nothing");
  if (typeof value === "string" && value !== "") return value;
  return isRecord(value) && typeof path.at(-1) === "number" ? itemName(value) : JSON.stringify(value);
}

/** What a difference had and has, as far as there is something to show of each. */
export function beforeAndAfter({ kind, place, before, after, parent }: Difference): (string | undefined)[] {
  if (parent !== undefined) return [undefined, t("compare.inside", { name: parent })];
  return [before, after].map((value) => {
    if (kind === "reordered") return (value as string[]).join(", ");
    if (value === undefined) return undefined;
    return kind === "moved" ? t("compare.inside", { name: `${value}` }) : valueText(value, place.path);
  });
}

export function conflictCause(conflict: Conflict): string {
  if (conflict.kind === "error") return t("conflict.error", { cause: problemCause(conflict.problem) });
  return t(conflict.kind === "removed" ? `conflict.removed.${conflict.by}` : `conflict.${conflict.kind}`);
}

/** What choosing a side would give. */
export function sideText(conflict: Exclude<Conflict, { kind: "error" }>, side: Side): string {
  if (conflict.kind === "removed") return t(side === conflict.by ? "conflict.remove" : "conflict.keep");
  if (conflict.kind === "parent") return t("compare.inside", { name: conflict[side] });
  return conflict.kind === "order" ? conflict[side].join(", ") : valueText(conflict[side]);
}
