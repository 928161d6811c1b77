import type { Difference } from "../../analysis/diff/diff.ts";
import { itemName } from "../../analysis/diff/values.ts";
import type { Choice, Conflict, Side } from "../../analysis/merge/conflict.ts";
import type { Path, Place } from "../../runtime/graph/problem.ts";
import { isRecord } from "../../runtime/graph/values.ts";
import { problemCause, problemPlace } from "../text/problems.ts";
import { currentLanguage, type TextKey, t } from "../text/text.ts";

/** How the catalogue's keys name the things that a list or a table holds. */
const HOLDERS = new Map([
  ["transitions", "transition"],
  ["timers", "timer"],
  ["conditions", "condition"],
  ["variants", "variant"],
]);

function firstText(...keys: string[]): string | undefined {
  const key = keys.find((each) => Object.hasOwn(currentLanguage().catalogue, each));
  return key && t(key as TextKey);
}

/** The format's keys alternate along a path with the user's names and with positions, except in a scene. */
function endsInKey(path: Path): boolean {
  return path.length % 2 === 1 && (path.length === 1 || path[0] !== "scene");
}

const holderOf = (path: Path): string | undefined => HOLDERS.get(`${path.at(-3)}`);

/** The last step of a path, as the inspector labels it. */
function stepText(path: Path): string {
  const key = `${path.at(-1)}`;
  const labels = [`field.${holderOf(path)}.${key}`, `field.${key}`, `section.${key}`, `compare.key.${key}`];
  return (endsInKey(path) && firstText(...labels)) || key;
}

export function placeText(place: Place): string {
  const path = place.path.map((step, at, all) =>
    typeof step === "number" || typeof all[at + 1] === "number" ? step : stepText(all.slice(0, at + 1)),
  );
  return problemPlace({ ...place, path });
}

function valueText(value: unknown, path: Path): string {
  if (value === undefined) return t("compare.nothing");
  if (typeof value === "string" && value !== "") {
    const choice = `${path.at(-1)}.${value}`;
    return (endsInKey(path) && firstText(`choice.${holderOf(path)}.${choice}`, `choice.${choice}`)) || value;
  }
  if (Array.isArray(value) && value.length > 0)
    return value.map((item, at) => valueText(item, [...path, at])).join(", ");
  if (!isRecord(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  if (typeof path.at(-1) === "number" && path[0] !== "scene") return itemName(value);
  return Object.entries(value)
    .map(([key, inner]) => {
      const text = valueText(inner, [...path, key]);
      return `${stepText([...path, key])}: ${isRecord(inner) ? `(${text})` : text}`;
    })
    .join(", ");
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
  if (conflict.kind === "added") return t("conflict.added", { name: conflict.ours });
  if (conflict.kind === "hidden") return t(`conflict.hidden.${conflict.by}`, { name: conflict.name });
  if (conflict.kind === "call") {
    const [was, now] = [conflict.was, conflict.now].map((names) => `${conflict.name}(${names.join(", ")})`);
    return t(`conflict.call.${conflict.by}`, { was: was!, now: now! });
  }
  return t(conflict.kind === "removed" ? `conflict.removed.${conflict.by}` : `conflict.${conflict.kind}`);
}

/** What choosing a side would give. */
export function sideText(conflict: Choice, side: Side, { path }: Place): string {
  if (conflict.kind === "removed") return t(side === conflict.by ? "conflict.remove" : "conflict.keep");
  if (conflict.kind === "added") return t("conflict.keepOnly", { name: conflict[side] });
  if (conflict.kind === "parent") return t("compare.inside", { name: conflict[side] });
  return conflict.kind === "order" ? conflict[side].join(", ") : valueText(conflict[side], path);
}
