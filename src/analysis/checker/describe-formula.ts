// Writes ranges and limits as a graph would spell them.
import { show } from "../../compiler/graph/report.ts";
import type { Inequality, Unknown } from "../logic/formula.ts";
import { inRange, type Range, type Solution, tidy } from "../logic/solve.ts";
import { listed } from "./finding.ts";

/** Exploring labels a host call as a scenario does, which is without brackets if it has no arguments, and a field as a call. */
export function spelt({ label, source, isBare }: Unknown): string {
  const field = source === "host" ? /^[^.(]+\.([^.(]+)\("(.*)"\)$/.exec(label) : undefined;
  if (field) return `${field[2]}.${field[1]}`;
  return source === "host" && !isBare && !label.endsWith(")") ? `${label}()` : label;
}

export function describeLimits({ label, source, min, max, options, isOpen, isWhole }: Unknown): string[] {
  if (source === "random") return [`0 <= ${label} < 1`];
  if (options) return [`${label} ∈ {${listed(options.map(show))}}`];
  if (isWhole) return [`${label} ∈ {${min === 0 ? "0, 1, 2" : "…, -1, 0, 1"}, …}`];
  if (max === undefined) return min === undefined ? [] : [`${label} >= ${min}`];
  return [[min, label, max].filter((each) => each !== undefined).join(isOpen ? " < " : " <= ")];
}

/** `dist < reach + 1` */
export function describeRelation({ parts, constant, strict }: Inequality): string {
  const side = (sign: number): string => {
    const terms = [...parts]
      .filter(([, weight]) => weight * sign > 0)
      .map(([each, weight]) => (weight === sign ? spelt(each) : `${tidy(weight * sign)} * ${spelt(each)}`));
    return [...terms, ...(constant * sign > 0 ? [tidy(constant * sign)] : [])].join(" + ") || "0";
  };
  return `${side(1)} ${strict ? "<" : "<="} ${side(-1)}`;
}

/** `2 < dist < 3`, `mood != "calm"`, `!seen`. */
export function describeRange(unknown: Unknown, range: Range): string {
  const { type, min, max, isOpen = false } = unknown;
  const label = spelt(unknown);
  const left = range.options?.filter((option) => inRange(range, option));
  if (type.kind === "boolean") return left?.[0] ? label : `!${label}`;
  if (left?.length === 1) return `${label} == ${JSON.stringify(left[0])}`;
  if (type.kind !== "number")
    return [...new Set(range.excluded.map((each) => `${label} != ${JSON.stringify(each)}`))].join(", ");
  const { low, high, lowOpen, highOpen } = range;
  if (low === high) return `${label} == ${low}`;
  const hasLow = Number.isFinite(low) && (lowOpen !== isOpen || low !== min);
  const upper =
    Number.isFinite(high) && (highOpen !== isOpen || high !== max) ? `${label} ${highOpen ? "<" : "<="} ${high}` : "";
  if (!hasLow) return upper;
  return upper ? `${low} ${lowOpen ? "<" : "<="} ${upper}` : `${label} ${lowOpen ? ">" : ">="} ${low}`;
}

/** What the game's inputs satisfy in a solution. It is empty if they do not matter. */
export function describeInputs(solution: Solution | false | undefined): string {
  if (!solution) return "";
  const isInput = ({ source }: Unknown): boolean => source === "variable" || source === "host" || source === "computed";
  const relations = solution.relations.filter(({ parts }) => [...parts.keys()].every(isInput));
  const ranges = [...solution.ranges].filter(([unknown]) => isInput(unknown));
  return listed([...relations.map(describeRelation), ...ranges.map((each) => describeRange(...each))].filter(Boolean));
}
