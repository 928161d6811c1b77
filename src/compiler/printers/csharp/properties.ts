// The blackboard as properties.
import { isCollection, sameType } from "../../graph/value-types.ts";
import type { Variable } from "../../language/code.ts";
import { readShared, writeShared } from "./expressions.ts";
import type { Layout } from "./layout.ts";
import type { Member, Surface } from "./surface.ts";
import { braced, type Lines, summary, textLiteral } from "./syntax.ts";

/** Whether each variant can read and write it in its own fields. The library does the rest, by name. */
function isDirect({ plans }: Surface, { name, type }: Variable): boolean {
  return plans.every(({ blackboard }) => {
    const own = blackboard.get(name);
    return own && sameType(own.type, type) && !isCollection(type) && !(type.kind === "flag" && own.shared >= 0);
  });
}

function assignByName(surface: Surface, { name, type }: Variable): string {
  return `AssignVariable(${textLiteral(name)}, ${surface.inward(type, "value")});`;
}

export function declareProperty(surface: Surface, { identifier, declared }: Member<Variable>, note?: string): Lines {
  const { name, type, isConst } = declared;
  const head = `${surface.typeName(type)} ${identifier}`;
  const comment = summary(note, isConst ? "A const: it can be set only before the agent starts." : undefined);
  if (isDirect(surface, declared)) return [...comment, `public abstract ${head} { get; set; }`];
  return [
    ...comment,
    ...braced(`public ${head}`, [
      `get => ${surface.outwardBoxed(type, `FetchVariable(${textLiteral(name)})`)};`,
      `set => ${assignByName(surface, declared)}`,
    ]),
  ];
}

function access(layout: Layout, variable: Variable, fields: readonly string[]): [read: string, write: string] {
  const { type, shared } = variable;
  const value = type.kind === "string" ? layout.surface.inward(type, "value") : "value";
  if (shared >= 0) return [readShared(variable), writeShared(variable, value, "null")];
  if (type.kind === "vector")
    return [`new Statewood.Vector(${fields.join(", ")})`, `(${fields.join(", ")}) = (value.X, value.Y, value.Z)`];
  if (type.kind === "flag") return [`${fields[0]} != 0`, `${fields[0]} = value ? 1 : 0`];
  return [fields[0]!, `${fields[0]} = ${value}`];
}

export function overrideProperty(layout: Layout, { identifier, declared }: Member<Variable>): Lines {
  const { surface, plan, module } = layout;
  if (!isDirect(surface, declared)) return [];
  const variable = plan.blackboard.get(declared.name)!;
  const { type, isConst } = variable;
  const { fields } = module.tables.variables[plan.variables.indexOf(variable)]!;
  const [read, write] = access(
    layout,
    variable,
    fields.map((id) => layout.fieldName(id)),
  );
  const byName = assignByName(surface, variable);
  return braced(`public override ${surface.typeName(type)} ${identifier}`, [
    `get => ${type.kind === "ref" ? surface.outward(type, `UnlessDestroyed(${read})`) : read};`,
    isConst ? `set => ${byName}` : `set { if (WritesDirectly) ${write}; else ${byName} }`,
  ]);
}
