// Which variants apply to each use of a file, and in what order.
import { LIMITS } from "../graph/limits.ts";
import { type Place, within } from "../graph/problem.ts";
import { type Report, refuse } from "../graph/report.ts";
import type { Variant } from "../graph/types.ts";
import { listOf, own } from "../graph/values.ts";
import type { GraphFile } from "./files.ts";

/** One name, as it is applied to one use of a file. */
export interface Step {
  name: string;
  /** Where it was asked for. */
  place: Place;
  /** Its position among the chosen names, then among the steps of each file on the way to this one. */
  rank: readonly number[];
}

/** What one file says under the name of a step. */
export interface Layer {
  name: string;
  variant: Variant;
  file: GraphFile;
  /** What goes before the ids that it names. */
  prefix: string;
  rank: readonly number[];
}

/** The files whose variants count as those of `file`, in the order that they apply. */
export function variantFiles(file: GraphFile): GraphFile[] {
  return [...file.used, file];
}

function basesOf(file: GraphFile, name: string): Pick<Step, "name" | "place">[] {
  return variantFiles(file).flatMap((each) =>
    listOf(own(each.own.variants, name)?.extends).flatMap((base) => ({
      name: base,
      place: within(each.place, "variants", name, "extends"),
    })),
  );
}

/**
 * The steps of `outer`, each after those that it extends in `file`. A base that was applied before its list began is not
 * applied again: if Elite and Hard both extend Veteran, Hard would undo Elite.
 */
export function stepsIn(file: GraphFile, outer: readonly Step[], report: Report): Step[] {
  const steps: Step[] = [];
  const firstAt = new Map<string, number>();
  const chain: string[] = [];
  const apply = ({ name, place, rank }: Step): void => {
    if (chain.includes(name)) {
      report.add("variant-cycle", place, { names: [...chain.slice(chain.indexOf(name)), name].join(" → ") });
      return;
    }
    if (!firstAt.has(name)) {
      if (chain.push(name) > LIMITS.nesting) refuse("variant-too-deep", place, { limit: LIMITS.nesting });
      const start = steps.length;
      for (const base of basesOf(file, name)) if ((firstAt.get(base.name) ?? start) >= start) apply({ ...base, rank });
      chain.pop();
      firstAt.set(name, steps.length);
    }
    steps.push({ name, place, rank: [...rank, steps.length] });
  };
  for (const step of outer) apply(step);
  return steps;
}

export function layersIn(file: GraphFile, steps: readonly Step[], prefix: string): Layer[] {
  return steps.flatMap(({ name, rank }) =>
    variantFiles(file).flatMap((each) => {
      const variant = own(each.own.variants, name);
      return variant ? { name, variant, file: each, prefix, rank } : [];
    }),
  );
}

/** Sorts layers into the order that they apply. Within one step, a linked file comes before the file that links to it. */
export function byRank({ rank: a }: Layer, { rank: b }: Layer): number {
  const at = a.findIndex((position, index) => position !== b[index]);
  return at < 0 || at >= b.length ? b.length - a.length : a[at]! - b[at]!;
}
