// Which variants apply to each use of a file, and in what order.
import { LIMITS } from "../graph/limits.ts";
import { resolveLink } from "../graph/paths.ts";
import { type Place, within } from "../graph/problem.ts";
import { type Report, refuse } from "../graph/report.ts";
import type { Variant } from "../graph/types.ts";
import { listOf, own } from "../graph/values.ts";
import { nameOf } from "./agreement.ts";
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

/** What a layer sets: where that is written, what it is set on, and the value. */
function settingsOf({ variant, prefix, file }: Layer): [path: string[], target: string[], value: unknown][] {
  const { values = {}, context = {}, links = {} } = variant;
  type Setting = ReturnType<typeof settingsOf>[number];
  return [
    ...Object.entries(values).map(([name, value]): Setting => [["values", name], [name], value]),
    ...Object.entries(links).map(([id, to]): Setting => [["links", id], ["", prefix + id], resolveLink(file.path, to)]),
    ...Object.entries(context).flatMap(([id, entries]) =>
      Object.entries(entries).map(([name, value]): Setting => [["context", id, name], [prefix + id, name], value]),
    ),
  ];
}

/** A file has the last word over those that it uses, and over those behind its links. */
function overrules(layer: Layer, other: Layer): boolean {
  return (
    layer.file.used.includes(other.file) || (layer.prefix !== other.prefix && other.prefix.startsWith(layer.prefix))
  );
}

/** Reports what two files set differently under one name, where only their order would choose between them. */
export function checkLayersAgree(layers: readonly Layer[], report: Report): void {
  const rivals = new Map<string, { layer: Layer; path: string[]; value: string }[]>();
  for (const layer of layers) {
    for (const [path, target, value] of settingsOf(layer)) {
      const key = JSON.stringify([layer.name, target]);
      if (!rivals.has(key)) rivals.set(key, []);
      rivals.get(key)!.push({ layer, path, value: JSON.stringify(value) });
    }
  }
  for (const settings of rivals.values()) {
    if (settings.every(({ value }) => value === settings[0]!.value)) continue;
    const [first, ...rest] = settings.filter((each) => !settings.some(({ layer }) => overrules(layer, each.layer)));
    for (const { layer, path } of rest.filter(({ value }) => value !== first!.value)) {
      const values = {
        variant: layer.name,
        name: path.at(-1)!,
        file: nameOf(layer.file),
        other: nameOf(first!.layer.file),
      };
      report.add("variants-disagree", within(layer.file.place, "variants", layer.name, ...path), values);
    }
  }
}
