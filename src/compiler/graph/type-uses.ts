// Where a file writes a type. The schema says where one may stand, so a new kind of declaration needs nothing here.
import { formOf, type Shape, shapeInside } from "./basic-shapes.ts";
import { walkNodes } from "./nodes.ts";
import type { Path } from "./problem.ts";
import { CONTEXT_SHAPE, declaredType, GRAPH_SHAPE } from "./schema.ts";
import type { Graph } from "./types.ts";
import { declaredName, parseType } from "./value-types.ts";

/** A type as it is written, with the name of the declared type in it. */
export interface TypeUse {
  node?: string;
  path: Path;
  written: string;
  name: string;
}

/** Each mention of a declared type, or of a name that passes for one. The graph may have errors. */
export function typeUses(graph: Graph): TypeUse[] {
  const uses: TypeUse[] = [];
  const note = (written: string, path: Path, node?: string): void => {
    const name = declaredName(parseType(written));
    if (name !== undefined) uses.push({ ...(node !== undefined && { node }), path, written, name });
  };
  const visit = (value: unknown, given: Shape, path: Path, node?: string): void => {
    const shape = formOf("short" in given && typeof value === "string" ? given.short! : given, value);
    if (shape === declaredType) note(value as string, path, node);
    if (typeof value !== "object" || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      const inner = shapeInside(shape, key);
      if (inner) visit(item, inner, [...path, Array.isArray(value) ? Number(key) : key], node);
    }
  };
  // Scenarios are long, and write no types.
  visit({ ...graph, scenarios: undefined }, GRAPH_SHAPE, []);
  if (typeof graph.owner === "string") note(graph.owner, ["owner"]);
  for (const { node } of graph.root ? walkNodes(graph.root) : [])
    if (node.context) visit(node.context, CONTEXT_SHAPE, ["context"], node.id);
  return uses;
}
