import { contextDeclaration, fitsOutput } from "../../compiler/graph/context.ts";
import { namesBoundBy } from "../../compiler/graph/nodes.ts";
import type { ContextEntry, Graph } from "../../compiler/graph/types.ts";
import { parseType, type Type } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import { lineage } from "../editing/address.ts";
import { declaredIn } from "./declared.ts";

/** The variables that an entry of a linked root could stand for at a link, the nearest first. */
export function outputChoices(file: Graph, graph: Graph, link: string, entry: ContextEntry | undefined): string[] {
  // What has no type here cannot be assigned, but still hides its namesakes further out.
  const seen = new Map<string, Type | undefined>();
  for (const node of lineage(graph, link)) {
    for (const name of namesBoundBy(node).filter((each) => !seen.has(each))) {
      const written = own(node.context, name);
      seen.set(name, written === undefined ? undefined : contextDeclaration(written).type);
    }
  }
  for (const { name, declaration } of declaredIn(file, "blackboard"))
    if (!seen.has(name) && !declaration.const) seen.set(name, parseType(declaration.type));
  return [...seen].flatMap(([name, type]) => (type && (entry === undefined || fitsOutput(entry, type)) ? name : []));
}
