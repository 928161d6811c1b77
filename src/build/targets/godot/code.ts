// One variant of a graph as an agent's script, with the tables that the add-on reads.
import { holdsRefs, parsePrintedType, printType } from "../../../compiler/graph/value-types.ts";
import type { LoweringOptions } from "../../../compiler/lowering/lowering.ts";
import type { Tables } from "../../../compiler/lowering/tables.ts";
import { lowerWhole } from "../../../compiler/lowering/whole.ts";
import { eventPatternsOf, type Plan } from "../../../compiler/plan/plan.ts";
import { printAgent } from "../../../compiler/printers/gdscript/agent.ts";
import { lineageOf } from "../../../runtime/saving/formerly.ts";
import { hashOfNames } from "../../../runtime/saving/renames.ts";
import { encodeValue } from "../../../runtime/saving/values.ts";
import { fieldProperties, type HostMethods, parameterName } from "./names.ts";

/** `VERSION` in the add-on's tables.gd is the same. */
export const OUTPUT_VERSION = 1;

const OPTIONS: LoweringOptions = {
  isSupplied: () => undefined,
  contexts: true,
  overlaid: false,
  inline: { small: 40, single: 600, caller: 3000 },
};

export interface Setting {
  /** What messages call the graph. */
  title: string;
  methods: ReadonlyMap<string, HostMethods>;
  offers?: boolean;
}

const saved = (type: string, value: unknown): unknown => encodeValue(parsePrintedType(type), value, () => undefined);

function heirsOf(plan: Plan): object {
  const { nodes, variables, contexts } = lineageOf(plan);
  const table = (heirs: typeof nodes): object =>
    Object.fromEntries(
      Array.from(heirs, ([old, all]) => [
        old,
        all.map(({ name, isFull = false, link }) => ({ name, isFull, link: link?.id })),
      ]),
    );
  return { nodes: table(nodes), variables: table(variables), contexts: table(contexts) };
}

function addOnTables(
  plan: Plan,
  tables: Tables,
  { title, methods }: Setting,
  properties: ReadonlyMap<string, string>,
): Record<string, unknown> {
  const { time, ticks, seed, mode, random, ...rest } = tables;
  const withSavedInitial = (row: Tables["variables"][number]): object => ({
    ...row,
    initial: row.initial === undefined ? undefined : saved(row.type, row.initial),
  });
  return {
    name: title,
    variants: plan.variants,
    names: hashOfNames(plan),
    ...rest,
    variables: tables.variables.map(withSavedInitial),
    caches: tables.caches.map((cache) => ({ ...cache, result: withSavedInitial(cache.result) })),
    hosts: tables.hosts.map((host) => ({
      ...host,
      ...methods.get(host.name),
      label: `${methods.get(host.name)!.method}()`,
      params: host.params.map((param) => ({ ...param, identifier: parameterName(param.name) })),
    })),
    objectFields: plan.objectFields.map(({ name, returns, previews }) => ({
      name,
      label: name,
      property: properties.get(name),
      returns: printType(returns),
      previews: Object.fromEntries(Array.from(previews, ([of, value]) => [of, saved(printType(returns), value)])),
    })),
    types: Array.from(plan.types.keys()),
    eventPatterns: Array.from(new Set(plan.states.flatMap(eventPatternsOf))),
    heirs: heirsOf(plan),
    reused: lineageOf(plan).reused,
    initialised: plan.initialised.map(({ index }) => index),
    hasOwner: plan.owner !== undefined,
    hasFrame: plan.states.some(({ frame }) => frame.length > 0),
    needsSquad: plan.shared.length + plan.claims.length > 0,
    holdsRefs: [...plan.shared.map(({ type }) => type), ...plan.fields.values()].some(holdsRefs),
  };
}

/** All but the line that says what it extends. */
export function printCode(plan: Plan, setting: Setting): string {
  const module = lowerWhole(plan, { ...OPTIONS, offers: setting.offers });
  const properties = fieldProperties(plan);
  return printAgent(module, plan, {
    head: [
      "# The compiler has checked the type of each item that is cast, and the names are the graph's own.",
      '@warning_ignore_start("unsafe_cast", "confusable_identifier")',
      `const OUTPUT_VERSION: int = ${OUTPUT_VERSION}`,
    ],
    memberOf: ({ name }) => properties.get(name) ?? setting.methods.get(name)!.method,
    tables: addOnTables(plan, module.tables, setting, properties),
  });
}
