import { type AnyNode, type Expression, parse } from "acorn";
import { LIMITS } from "../../compiler/graph/limits.ts";
import { Invalid, Unsupported } from "./values.ts";

/** An ECMAScript expression. Nothing is ever run. */
export function parseExpression(source: string): Expression {
  if (source.length > LIMITS.expressionLength) throw new Unsupported();
  let statements: AnyNode[];
  try {
    statements = parse(`(${source.trim().replace(/;$/, "")}\n)`, { ecmaVersion: "latest" }).body;
  } catch {
    throw new Invalid();
  }
  const [statement] = statements;
  if (statements.length !== 1 || statement!.type !== "ExpressionStatement") throw new Invalid();
  return statement!.expression as Expression;
}

/** `["a", "b", "c"]` for `a.b["c"]`. */
export function pathOf(node: AnyNode): string[] | undefined {
  const keys: string[] = [];
  let at = node;
  for (; at.type === "MemberExpression"; at = at.object) {
    const key = keyOf(at.property, at.computed);
    if (key === undefined) return undefined;
    keys.unshift(key);
  }
  return at.type === "Identifier" ? [at.name, ...keys] : undefined;
}

function keyOf(node: AnyNode, isComputed: boolean): string | undefined {
  if (node.type === "Identifier" && !isComputed) return node.name;
  return node.type === "Literal" && typeof node.value === "string" ? node.value : undefined;
}

/** The fields of an object literal, by their paths below `path`. Anything else is one field. */
export function flatten(node: AnyNode, path: string): [path: string, value: AnyNode][] {
  if (node.type !== "ObjectExpression") return [[path, node]];
  return node.properties.flatMap((property) => {
    const key = property.type === "Property" ? keyOf(property.key, property.computed) : undefined;
    if (key === undefined || property.type !== "Property") throw new Unsupported();
    return flatten(property.value, `${path}.${key}`);
  });
}

/** What a literal spells, or a list of them; otherwise `undefined`. */
export function literalOf(node: AnyNode | null): unknown {
  if (node?.type === "Literal") return node.regex || node.bigint ? undefined : node.value;
  if (node?.type === "UnaryExpression" && node.operator === "-" && node.argument.type === "Literal") {
    return typeof node.argument.value === "number" ? -node.argument.value : undefined;
  }
  const items = node?.type === "ArrayExpression" ? node.elements.map(literalOf) : undefined;
  return items?.includes(undefined) ? undefined : items;
}

/** The text inside an element as an expression: JSON as it is, and anything else as a string. */
export function inlineExpression(text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch {
    return JSON.stringify(text.trim().replace(/\s+/g, " "));
  }
}
