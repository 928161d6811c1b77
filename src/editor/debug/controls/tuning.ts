import { mapGraphs } from "../../../analysis/editing/graphs.ts";
import { patch } from "../../../analysis/editing/records.ts";
import type { Declared } from "../../../analysis/names/declared.ts";
import type { Graph, Literal, VariableDeclaration } from "../../../compiler/graph/types.ts";
import { own } from "../../../compiler/graph/values.ts";

/** Changes a value where the run takes it from: the variant if that sets it, else the declaration. */
export function tune(
  file: Graph,
  variantName: string | undefined,
  { name, declaration, carrier }: Declared<VariableDeclaration>,
  value: Literal,
): Graph {
  const variant = variantName === undefined ? undefined : own(file.variants, variantName);
  if (own(variant?.values, name) !== undefined) {
    const values = { ...variant!.values, [name]: value };
    return { ...file, variants: { ...file.variants, [variantName!]: { ...variant, values } } };
  }
  const tuned = patch(declaration, { default: value });
  return mapGraphs(file, (graph, path) =>
    path === carrier ? { ...graph, blackboard: { ...graph.blackboard, [name]: tuned } } : graph,
  );
}
