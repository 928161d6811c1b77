// The class that holds one variant's fields and code.
import type { Field } from "../../ir/ir.ts";
import { reachedFrom } from "../../ir/walk.ts";
import type { Entry } from "../../lowering/whole.ts";
import { constant } from "./constants.ts";
import { dispatcher, slowCalls } from "./game.ts";
import { HEADER, type Layout, OVERRIDES } from "./layout.ts";
import { printProcedure } from "./procedures.ts";
import { overrideProperty } from "./properties.ts";
import { braced, indent, type Lines, spaced, typeName } from "./syntax.ts";
import { printTables } from "./tables.ts";

const isInt = ({ type }: Field): boolean => typeName(type) === "int";

/** How the library reaches a field by its id, to save, restore and record an agent. */
function fieldAccess(layout: Layout, fields: readonly Field[]): Lines {
  const cases = (among: readonly Field[], write: (name: string, type: string) => string): [number, string][] =>
    among.map((field) => [field.id, write(layout.nameOf(field), typeName(field.type))]);
  const { nodes } = layout.module.tables;
  const moments = new Set(nodes.map((row) => (row.kind === "state" ? row.enteredAt : row.task?.startedAt)));
  const others = fields.filter((field) => !isInt(field));
  const cast = (type: string): string => (type === "object?" ? "value" : `(${type})value!`);
  return spaced(
    dispatcher(
      "ref int IntField(int id)",
      "id",
      cases(fields.filter(isInt), (name) => `return ref ${name};`),
    ),
    dispatcher(
      "double ReadMoment(int id)",
      "id",
      cases(
        fields.filter(({ id }) => moments.has(id)),
        (name) => `return ${name};`,
      ),
    ),
    dispatcher(
      "object? ReadField(int id)",
      "id",
      cases(others, (name) => `return ${name};`),
    ),
    dispatcher(
      "void WriteField(int id, object? value)",
      "id",
      cases(others, (name, type) =>
        /^Statewood\.Internal\.(Items|Map)/.test(type)
          ? `${name} = value == null ? null! : ${type}.Of(value); break;`
          : `${name} = ${cast(type)}; break;`,
      ),
    ),
  );
}

function declarations(layout: Layout, fields: readonly Field[]): Lines {
  const { scratch, buffers } = layout.module;
  const first = (type: Field["type"]): string => {
    if (type.kind === "string") return ' = ""';
    return /^Statewood\.Internal\.(Items|Map)/.test(typeName(type)) ? ` = ${typeName(type)}.Empty` : "";
  };
  return [
    ...[...fields, ...scratch].map(
      (each) => `private ${typeName(each.type)} ${layout.nameOf(each)}${first(each.type)};`,
    ),
    ...buffers.map(
      (each) =>
        `private readonly ${typeName(each.type)}[] ${layout.nameOf(each)} = new ${typeName(each.type)}[${each.length}];`,
    ),
    ...layout.lent.map(({ name, type }) => `private ${type}? ${name};`),
  ];
}

export interface VariantClass {
  name: string;
  /** The parameters of its constructor, as they are declared and as they are passed on. */
  parameters: string;
  args: string;
  moreTables: object;
  /** The expression for the graph as JSON. */
  source: string;
}

export function printVariant(layout: Layout, { name, parameters, args, moreTables, source }: VariantClass): Lines {
  const { module, surface } = layout;
  const header = HEADER.map((each) => module.tables[each]);
  const fields = module.fields.filter(({ id }) => !header.includes(id));
  const entries = Object.keys(OVERRIDES).map((entry) => module.entries[entry as Entry]);
  const inner = [...reachedFrom(entries).keys()].filter((each) => !entries.includes(each));
  const methods = [
    ...entries.map((each) => printProcedure(layout, each, "protected override")),
    ...inner.reverse().map((each) => printProcedure(layout, each, "private")),
  ];
  const clear = fields.map((each) => `${layout.nameOf(each)} = ${constant(layout, each.type, each.initial)};`);
  const tables = printTables(layout, moreTables);
  tables.push(`${tables.pop()}, ${source});`);
  const takeBack = layout.lent.map((each) => `${each.type}.TakeBack(ref ${each.name});`);
  return braced(
    `private sealed class ${name} : ${surface.name}`,
    spaced(
      layout.constants,
      declarations(layout, fields),
      [`public ${name}(${parameters}) : base(${args}) => ClearFields();`],
      ...Array.from(surface.variables.values(), (member) => overrideProperty(layout, member)),
      ...methods,
      ...layout.helpers,
      braced("protected override void ClearFields()", clear),
      takeBack.length > 0 ? braced("protected override void TakeListsBack()", takeBack) : [],
      slowCalls(layout),
      fieldAccess(layout, fields),
      [`protected override Statewood.Internal.Tables GraphTables => graph_tables;`],
      [
        `private static readonly Statewood.Internal.Tables graph_tables = new Statewood.Internal.Tables(`,
        ...indent(tables),
      ],
    ),
  );
}
