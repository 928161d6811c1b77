import { defaultValue, type Type } from "../../graph/value-types.ts";
import type { IrType } from "../../ir/ir.ts";
import type { Layout } from "./layout.ts";
import { numberLiteral, textLiteral, typeName } from "./syntax.ts";

function collection(layout: Layout, type: Extract<Type, { kind: "list" | "map" }>, parts: readonly unknown[]): string {
  const name = typeName(type);
  if (parts.length === 0) return `${name}.Empty`;
  const spell = (part: unknown): string => {
    if (type.kind === "list") return part === null ? "(object?)null" : constant(layout, type.element, part);
    const [key, value] = part as unknown[];
    return `(${constant(layout, type.key, key)}, ${constant(layout, type.value, value)})`;
  };
  return layout.constant(name, `new ${name}(${parts.map(spell).join(", ")})`);
}

/** `undefined` is none, or else the type's default. */
export function constant(layout: Layout, type: IrType, value: unknown): string {
  switch (type.kind) {
    case "int":
    case "task":
      return String(value ?? 0);
    case "number":
      return numberLiteral((value ?? 0) as number);
    case "boolean":
    case "flag":
      return String(value ?? false);
    case "string":
      return textLiteral((value ?? "") as string);
    case "vector":
      return `new Statewood.Vector(${((value ?? defaultValue(type)) as number[]).map(numberLiteral).join(", ")})`;
    case "ref":
    case "unknown":
    case "event":
      return typeof value === "string" ? `(object)${textLiteral(value)}` : "null";
    case "key":
      return "default(Statewood.Internal.Key)";
    case "list":
    case "map":
      return value === undefined ? "null!" : collection(layout, type, value as unknown[]);
    case "draft":
      return constant(layout, type.of, value ?? []);
  }
}
