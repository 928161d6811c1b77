// What a choice of variants comes to, for tools that show or edit a graph without compiling it.
import { contextDeclaration, type ReadContextEntry } from "../../compiler/graph/context.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import { Report } from "../../compiler/graph/report.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import { listOf, own } from "../../compiler/graph/values.ts";
import { Files, type Links } from "../../compiler/plan/files.ts";
import { Outline } from "../../compiler/plan/outline.ts";
import type { Layer } from "../../compiler/plan/variant-layers.ts";

/** The shortest way to write a list of names. */
export function asChoice(names: readonly string[]): VariantChoice | undefined {
  return names.length > 1 ? names : names[0];
}

export function choiceKey(choice: VariantChoice | undefined): string {
  return JSON.stringify(listOf(choice));
}

export function sameChoice(a: VariantChoice | undefined, b: VariantChoice | undefined): boolean {
  return choiceKey(a) === choiceKey(b);
}

/** `Elite + Hard`. */
export function choiceName(choice: VariantChoice | undefined): string | undefined {
  return listOf(choice).join(" + ") || undefined;
}

/** Nothing for a file that is too damaged to have states. */
export function outlineOf(file: Graph, choice?: VariantChoice, links?: Links): Outline | undefined {
  const report = new Report();
  const files = new Files(links, report);
  try {
    const main = files.open(file);
    return main && new Outline(main, files, choice, report);
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}

interface Resolved {
  parts: unknown[];
  layers: readonly Layer[];
  names: string[];
}

/** Kept by root, because a drag gives a new file at each frame and leaves its root alone. */
const resolved = new WeakMap<object, Map<string, Resolved>>();

function resolve(file: Graph, choice: VariantChoice | undefined): Resolved {
  if (!resolved.has(file.root)) resolved.set(file.root, new Map());
  const byChoice = resolved.get(file.root)!;
  const parts = [file.variants, file.graphs, file.uses, file.statewood];
  const known = byChoice.get(choiceKey(choice));
  if (known?.parts.every((part, index) => part === parts[index])) return known;
  const outline = outlineOf(file, choice);
  const names = [...new Set([...Object.keys(file.variants ?? {}), ...(outline?.variantNames() ?? [])])];
  const found = { parts, layers: outline?.layers() ?? [], names };
  byChoice.set(choiceKey(choice), found);
  return found;
}

/** The variants that a file can be run as: its own, then those of the files that it uses or links to. */
export function variantNames(file: Graph, choice?: VariantChoice): string[] {
  const isAlone = !Object.values(file.graphs ?? {}).some((each) => each?.variants);
  return isAlone ? Object.keys(file.variants ?? {}) : resolve(file, choice).names;
}

export function hasVariants(file: Graph, choice: VariantChoice | undefined): boolean {
  return listOf(choice).every((name) => own(file.variants, name) ?? variantNames(file, choice).includes(name));
}

/** All that the chosen variants say, in the order that it applies. */
export function layersOf(file: Graph, choice: VariantChoice | undefined): readonly Layer[] {
  return listOf(choice).length === 0 ? [] : resolve(file, choice).layers;
}

/** The layer that has the last word on a variable. */
export function layerSetting(file: Graph, choice: VariantChoice | undefined, name: string): Layer | undefined {
  return layersOf(file, choice).findLast(({ variant }) => own(variant.values, name) !== undefined);
}

export function layerDisabling(file: Graph, choice: VariantChoice | undefined, id: string): Layer | undefined {
  return layersOf(file, choice).find(({ variant, prefix }) => variant.disabled?.some((each) => prefix + each === id));
}

/** The path, from the file's folder, that the chosen variants give each link, by its full id. */
export function replacedLinks(file: Graph, choice: VariantChoice | undefined): Map<string, string> {
  return new Map(
    layersOf(file, choice).flatMap(({ variant, prefix, file: { path } }) =>
      Object.entries(variant.links ?? {}).map(([id, link]) => [prefix + id, resolveLink(path, link)] as const),
    ),
  );
}

export interface TunableEntry extends ReadContextEntry {
  id: string;
  name: string;
}

/** The context variables that a variant can give another first value. A link's arguments and outputs are not among them. */
export function contextEntries(file: Graph, choice: VariantChoice): TunableEntry[] {
  return (outlineOf(file, choice)?.instances ?? []).flatMap(({ file: { graph }, prefix, link }) =>
    [...walkNodes(graph.root)].flatMap(({ node, parent }) =>
      Object.entries(node.context ?? {})
        .filter(([name]) => parent || (own(link?.written.args, name) ?? own(link?.written.outputs, name)) === undefined)
        .map(([name, entry]) => ({ ...contextDeclaration(entry), id: prefix + node.id, name })),
    ),
  );
}
