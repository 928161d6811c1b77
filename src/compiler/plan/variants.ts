import { type Place, within } from "../graph/problem.ts";
import { isShared } from "../graph/uses.ts";
import { listOf, own } from "../graph/values.ts";
import type { Variable } from "../language/code.ts";
import type { Compiler } from "./compiler.ts";
import { readLiteral } from "./declarations.ts";
import { isDisabled } from "./plan.ts";
import { checkLayersAgree, type Layer, stepsIn } from "./variant-layers.ts";

/** One variant, as it is checked. */
interface Visit extends Omit<Layer, "rank"> {
  isApplied: boolean;
  /** What lies behind a link is known only for the graphs that are linked in this load. */
  seesAll: boolean;
}

const placeOf = ({ file, name }: Visit, ...keys: string[]): Place => within(file.place, "variants", name, ...keys);

function setValues({ declarations, report }: Compiler, visit: Visit): void {
  for (const [name, literal] of Object.entries(visit.variant.values ?? {})) {
    const variable = declarations.blackboard.get(name);
    const place = placeOf(visit, "values", name);
    if (!variable) {
      if (visit.seesAll) report.add("unknown-variable", place, { name }, () => declarations.blackboard.keys());
      continue;
    }
    const value = readLiteral(variable.type, literal, place, report);
    if (visit.isApplied) variable.initial = value;
  }
}

/** A shared file has no nodes, so its variant speaks of whichever graphs have them, and their entries and links. */
function checkId({ outline, report }: Compiler, visit: Visit, name: string, key: string): void {
  const id = visit.prefix + name;
  if (outline.byId.has(id) || isDisabled(outline.disabled, id) || isShared(visit.file.source)) return;
  if (name.includes("/") && !visit.seesAll) return;
  report.add("unknown-node", placeOf(visit, key), { name }, () => outline.byId.keys());
}

function setContext(compiler: Compiler, visit: Visit, variables: ReadonlyMap<string, Variable>): void {
  const { outline, report } = compiler;
  for (const [written, literals] of Object.entries(visit.variant.context ?? {})) {
    const id = visit.prefix + written;
    // A root that gives only its tree is no node of the plan, but it has a context.
    const instance = outline.instances.find(({ prefix, file }) => prefix + file.graph.root.id === id);
    const node = instance?.file.graph.root ?? outline.byId.get(id)?.written;
    if (!node) {
      checkId(compiler, visit, written, "context");
      continue;
    }
    for (const [name, literal] of Object.entries(literals)) {
      const place = placeOf(visit, "context", written, name);
      const variable = variables.get(JSON.stringify([id, name]));
      if (variable) {
        const value = readLiteral(variable.type, literal, place, report);
        if (visit.isApplied) variable.initial = value;
      } else if (own(node.context, name) === undefined) {
        if (!isShared(visit.file.source) && (visit.seesAll || !written.includes("/")))
          report.add("unknown-context", place, { name, id: written }, () => Object.keys(node.context ?? {}));
      } else if (visit.prefix !== instance?.prefix) report.add("context-given", place, { name });
    }
  }
}

/** The layers in order, and then the main graph's other variants, which are only checked. */
function visitsOf({ outline }: Compiler): Visit[] {
  const { file } = outline.instances[0]!;
  const layers = outline.layers();
  const isAsDrawn = outline.disabled.size === 0 && !outline.instances.some((instance) => instance.isReplacement);
  const others = Object.entries(file.own.variants ?? {})
    .filter(([, variant]) => !layers.some((layer) => layer.variant === variant))
    .map(([name, variant]): Visit => {
      const seesAll = isAsDrawn && !variant.links && variant.extends === undefined;
      return { name, variant, file, prefix: "", isApplied: false, seesAll };
    });
  // One variant may take away the link that declares what another sets.
  const reshaping = layers.filter(({ variant }) => variant.links ?? variant.disabled);
  const applied = layers.map((layer): Visit => {
    return { ...layer, isApplied: true, seesAll: reshaping.every(({ variant }) => variant === layer.variant) };
  });
  return [...applied, ...others];
}

/** Checks the names in the variants, and gives the values of the chosen ones to the variables. */
export function applyVariants(compiler: Compiler, contextVariables: readonly Variable[]): void {
  const { outline, report } = compiler;
  const visits = visitsOf(compiler);
  if (visits.length === 0) return;
  const entries = visits.some(({ variant }) => variant.context) ? contextVariables.filter((each) => !each.isItem) : [];
  const variables = new Map(entries.map((each) => [JSON.stringify([each.node, each.name]), each]));
  const known = outline.variantNames();
  const applied = new Set<string>();
  for (const [index, visit] of visits.entries()) {
    const { name, variant, file } = visit;
    // Several graphs may use one shared file. Applied again, it would undo what the earlier of them changed.
    const key = JSON.stringify([file.path, name, outline.layers()[index]?.rank[1]]);
    if (!applied.has(key)) setValues(compiler, visit);
    applied.add(key);
    setContext(compiler, visit, variables);
    variant.disabled?.forEach((id) => {
      checkId(compiler, visit, id, "disabled");
    });
    for (const id of Object.keys(variant.links ?? {})) {
      const node = outline.byId.get(visit.prefix + id);
      if (node && node.written.link === undefined && !isShared(file.source))
        report.add("not-a-link", placeOf(visit, "links"), { name: id });
      checkId(compiler, visit, id, "links");
    }
    const isSure = visit.isApplied || (!variant.links && outline.layers().length === 0);
    for (const base of listOf(variant.extends).filter((each) => isSure && !known.has(each)))
      report.add("unknown-variant", placeOf(visit, "extends"), { name: base }, () => known);
  }
  const { file } = outline.instances[0]!;
  // A file of version 1 loads whatever the variants of its linked graphs say.
  if (file.graph.statewood > 1) checkLayersAgree(outline.layers(), report);
  const all = Object.keys(file.own.variants ?? {}).map((name) => ({ name, place: file.place, rank: [] }));
  // A cycle that has been found would be told of again, from another starting point.
  if (!report.problems.some(({ code }) => code === "variant-cycle")) stepsIn(file, all, report);
}
