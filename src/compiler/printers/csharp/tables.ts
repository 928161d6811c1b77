// The tables as the JSON that the library's `Tables` reads.

import { defaultValue, holdsRefs, printType, type Type } from "../../graph/value-types.ts";
import type { IrType } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import { eventPatternsOf } from "../../plan/plan.ts";
import type { Layout } from "./layout.ts";
import { type Lines, textLiteral } from "./syntax.ts";

/** Numbers are spelled as a snapshot has them, and what says nothing is left out. */
function shorten(this: unknown, key: string, value: unknown): unknown {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : Number.isFinite(value) ? value : String(value);
  return value === false && key.startsWith("is") && !Array.isArray(this) ? undefined : value;
}

function mayHoldObjects(held: IrType): boolean {
  const type = plainType(held);
  return (type.kind === "ref" || type.kind === "list" || type.kind === "map") && holdsRefs(type as Type);
}

/** One text, with a line for each row, so that an edit changes few lines. */
export function printTables({ plan, module, surface }: Layout, more: object): Lines {
  const { nodes, variables, caches, lanes, eventCodes, events, payloadFields, hosts, places } = module.tables;
  const fieldsWhere = (test: (type: IrType) => boolean): number[] =>
    module.fields.filter(({ type }) => test(type)).map(({ id }) => id);
  const declared = new Map(events.map((row) => [row.name, row]));
  const lists = {
    nodes: nodes.map((row, at) => {
      const as = plan.nodes[at]!.claim?.as;
      return {
        ...row,
        formerly: undefined,
        claim: row.claim && { ...row.claim, variable: as && plan.variables.indexOf(as) },
      };
    }),
    variables: variables.map((row) => (row.shared === undefined ? { ...row, initial: undefined } : row)),
    caches: caches.map((row) => ({ ...row, result: { ...row.result, initial: undefined } })),
    questions: [
      ...hosts.map((row, at) => ({ ...row, member: surface.method(plan.hosts[at]!)?.identifier })),
      ...plan.objectFields.map(({ name, returns, previews }) => ({
        name,
        returns: printType(returns),
        blank: defaultValue(returns),
        previews: Array.from(previews),
      })),
    ],
    events: Array.from(surface.events.keys(), (name) => declared.get(name) ?? { name }),
    places,
  };
  const rest = {
    variants: plan.variants,
    states: [...surface.states.keys()],
    types: [...plan.types.keys()],
    patterns: [...new Set(plan.states.flatMap(eventPatternsOf))],
    lanes,
    objectFields: fieldsWhere(mayHoldObjects),
    eventFields: fieldsWhere(({ kind }) => kind === "event"),
    eventCodes,
    payloadFields,
    ...more,
  };
  const lines = [
    `${JSON.stringify(rest).slice(0, -1)}`,
    ...Object.entries(lists).flatMap(([key, rows]: [string, unknown[]]) =>
      rows.length === 0
        ? []
        : rows.map(
            (row, at) =>
              `,${at === 0 ? `"${key}":[` : ""}${JSON.stringify(row, shorten)}${at === rows.length - 1 ? "]" : ""}`,
          ),
    ),
  ];
  // The compiler takes far longer over a long row of `+` than over a list.
  return ["string.Concat(", ...lines.map((line) => `    ${textLiteral(line)},`), '    "}")'];
}
